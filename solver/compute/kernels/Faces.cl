// The heat balance of the sample's faces and contacts.

typedef struct {
    real rise;  ///< Of the face.
    real flux;  ///< Into the cell, W/m².
    real slope; ///< -d flux / d (cell's rise).
    real loss;  ///< To the surroundings, W/m².
} FaceBalance;

/// εσ((T₀ + rise)⁴ - T₀⁴), factored so that a rise of millikelvin keeps its digits.
INLINE real radiatedExcess(real radiation, real initial, real rise)
{
    const real above = larger(rise, -initial);
    const real absolute = initial + above;
    return radiation * above * (absolute + initial) * (absolute * absolute + initial * initial);
}

/// A face's balance, g (face - cell) = light + inflow - h face - radiated, on the way to its root.
/// g is the half cell's conductance.
typedef struct {
    real jump; ///< From the cell to the face.
    real radiated;
    real transfer;
    real inverse;
    real doubt; ///< Above zero while the radiation's bend would move the face by 10⁻¹⁰ of its rise.
} FaceGuess;

/// The balance is convex, so Newton's method falls to the root from its second step on.
INLINE FaceGuess stepFace(Input condition, real conductance, real cell, real heating, real initial,
                          real jump)
{
    const real convection = condition[ConditionConvection];
    const real radiation = condition[ConditionRadiation];
    const real absolute = larger(0, initial + cell + jump);
    const real stiffness = 4 * radiation * absolute * absolute * absolute;
    const real radiated = radiatedExcess(radiation, initial, cell + jump);
    const real transfer = convection + stiffness;
    const real inverse = 1 / (conductance + transfer);
    const real change =
        (heating - convection * (cell + jump) - radiated - conductance * jump) * inverse;
    const real reach = absolute + fabs(change);
    const FaceGuess guess = {jump + change, radiated + stiffness * change, transfer, inverse,
                             radiation * reach * reach * change * change -
                                 1e-11f * (conductance + transfer) * fabs(cell + jump + change)};
    return guess;
}

/// `drive` scales what the surroundings impose.
INLINE FaceBalance settleFace(Input condition, real conductance, real cell, real light, real drive,
                              FaceGuess guess)
{
    const real held = condition[ConditionHeldShare];
    const real heldRise = drive * condition[ConditionHeldRise];
    const real heldFlux = conductance * (heldRise - cell);
    const real shed = condition[ConditionConvection] * (cell + guess.jump) + guess.radiated -
                      drive * condition[ConditionInflow];
    const FaceBalance balance = {held * heldRise + (1 - held) * (cell + guess.jump),
                                 held * heldFlux + (1 - held) * conductance * guess.jump,
                                 conductance * (held + (1 - held) * guess.transfer * guess.inverse),
                                 held * (light - heldFlux) + (1 - held) * shed};
    return balance;
}

INLINE FaceBalance balanceFace(Input condition, real conductance, real cell, real light, real drive,
                               real initial)
{
    const real heating = light + drive * condition[ConditionInflow];
    FaceGuess guess = stepFace(condition, conductance, cell, heating, initial, 0);
    for (int step = 0; step < 200 && guess.doubt > 0; ++step)
        guess = stepFace(condition, conductance, cell, heating, initial, guess.jump);
    return settleFace(condition, conductance, cell, light, drive, guess);
}

/// The face's rise where the half cell carries `conductance` times ∫ `curve` dT from cell to face.
/// Newton's method would swing about a steep stretch of the curve, so it is kept within a bracket.
INLINE real faceOnCurve(Input condition, real conductance, Input curve, Input knots, real cell,
                        real light, real drive, real initial)
{
    real face = cell;
    real below = cell; // The latest guesses that were too low and too high.
    real above = cell;
    int sides = 0;
    for (int step = 0; step < 60; ++step) {
        // The tangent at `face` is a half cell of constant conductivity, behind another rise.
        const real tangent = curveAt(curve, knots, face);
        const real behind = face - (face - cell) * curveMean(curve, knots, cell, face) / tangent;
        const real next =
            balanceFace(condition, conductance * tangent, behind, light, drive, initial).rise;
        // What a Newton step of this size leaves is of its square.
        if (fabs(next - face) <= 1e-6f * fabs(next - cell) + 4 * REAL_EPSILON * fabs(next))
            return next;
        below = next > face ? face : below;
        above = next > face ? above : face;
        sides |= next > face ? 1 : 2;
        face = sides == 3 && (next <= below || next >= above) ? (below + above) / 2 : next;
    }
    return face;
}

/// A half cell's balance. `conductance` is at the initial temperature, and follows any `curve`.
INLINE FaceBalance balanceHalfCell(Input condition, real conductance, Input curve, Input knots,
                                   real cell, real light, real drive, real initial)
{
    if (!curve)
        return balanceFace(condition, conductance, cell, light, drive, initial);
    const real face =
        faceOnCurve(condition, conductance, curve, knots, cell, light, drive, initial);
    return balanceFace(condition, conductance * curveMean(curve, knots, cell, face), cell, light,
                       drive, initial);
}

/// The face cell of slice 0 of a row in a wall: 0 is the bore, 1 the rim.
INLINE Index wallStart(Shape shape, Index row, int wall)
{
    return 2 * rowCount(shape) +
           ((Index)wall * shape.sectors + sectorOfRow(shape, row)) * shape.slices;
}

INLINE int touchesWall(Shape shape, Index row, int wall)
{
    return wall == 0 ? shape.hasBore && row < shape.sectors
                     : shape.hasRim && row >= rowCount(shape) - shape.sectors;
}

/// Writes the rise on both sides of the contact in front of slice k.
INLINE void balanceContact(Shape shape, Input slices, Input media, Input knots, Input cells, int k,
                           Output sides)
{
    const HalfResistances halves =
        halvesAtContact(shape, slices, media, knots, k, cells[k - 1], cells[k]);
    const real flux = (cells[k - 1] - cells[k]) /
                      (halves.front + sliceArray(shape, slices, SliceContact)[k] + halves.back);
    sides[0] = cells[k - 1] - flux * halves.front;
    sides[1] = cells[k] + flux * halves.back;
}

/// What the face cells of one side of a run of sectors share. The arrays begin at its first.
typedef struct {
    Input cells;
    Output planes;
    Output flux; ///< Holds the light, W/m², until the face is balanced.
    Output slope;
    Index cellStride;
    Index planeStride;
    real area;
    real conductance;
} FaceRun;

/// Returns the loss, W.
INLINE real keepBalance(FaceRun run, int lane, FaceBalance balance)
{
    run.planes[lane * run.planeStride] = balance.rise;
    run.flux[lane] = run.area * balance.flux;
    run.slope[lane] = run.area * balance.slope;
    return run.area * balance.loss;
}

/// Takes a Newton step from the jump in `slope`, and leaves the new jump there.
INLINE real improveJump(FaceRun run, int lane, Input condition, real drive, real initial)
{
    const FaceGuess guess =
        stepFace(condition, run.conductance, run.cells[lane * run.cellStride],
                 run.flux[lane] + drive * condition[ConditionInflow], initial, run.slope[lane]);
    run.slope[lane] = guess.jump;
    return guess.doubt;
}

/// Takes a last Newton step, and returns the loss.
INLINE real finishFace(FaceRun run, int lane, Input condition, real drive, real initial)
{
    const real cell = run.cells[lane * run.cellStride];
    const real light = run.flux[lane];
    const FaceGuess guess =
        stepFace(condition, run.conductance, cell, light + drive * condition[ConditionInflow],
                 initial, run.slope[lane]);
    return keepBalance(run, lane,
                       settleFace(condition, run.conductance, cell, light, drive, guess));
}

/// Finds the rise of every face and contact from the cells' in `rise`, and each face cell's `flux`
/// (W) and `slope` (W/K). `footprints` is [beam][row], `deposits` is [beam][front, back, slices].
/// Partials: the net loss, the gross heat through the faces.
KERNEL(balanceFaces, Shape shape, Input rings, Input slices, Input media, Input knots,
       Input conditions, Input conditionOfFace, Input footprints, Input deposits, Input powers,
       real drive, real initial, Output rise, Output flux, Output slope, Output partials)
{
    const Index rows = rowCount(shape);
    real lost = 0;
    real gross = 0;
    const Index runs = (shape.sectors + SectorRun - 1) / SectorRun;
    FOR_ROWS (run, shape.rings * runs) {
        const real area = rings[run / runs * RingRecord + RingArea];
        const int firstSector = (int)(run % runs) * SectorRun;
        const Index firstRow = run / runs * shape.sectors + firstSector;
        const int lanes =
            shape.sectors - firstSector < SectorRun ? shape.sectors - firstSector : SectorRun;
        for (int side = 0; side < 2; ++side) {
            const int k = side * (shape.slices - 1);
            const Index face = side * rows + firstRow;
            const FaceRun faces = {rise + rowStart(shape, firstRow) + k,
                                   rise + ringsSize(shape) + firstRow * 2 * shape.layers + side,
                                   flux + face,
                                   slope + face,
                                   shape.slices,
                                   2 * (Index)shape.layers,
                                   area,
                                   1 / sliceArray(shape, slices, SliceHalf)[k]};
            real mixed = 0;
            FOR_LANES (lane, lanes, reduction(+ : mixed)) {
                flux[face + lane] = 0;
                slope[face + lane] = 0;
                mixed += fabs(conditionOfFace[face + lane] - conditionOfFace[face]);
            }
            for (int beam = 0; beam < shape.beams; ++beam) {
                const real light = powers[beam] * deposits[beam * (shape.slices + 2) + side] / area;
                FOR_LANES (lane, light == 0 ? 0 : lanes)
                    flux[face + lane] += light * footprints[beam * rows + firstRow + lane];
            }
            if (mixed > 0 || shape.varies || shape.inModes || lanes == 1) {
                Input curve = shape.varies ? mediumOf(shape, slices, media, k) + MediumAxial : NONE;
                FOR_LANES_IN_ORDER (lane, lanes) {
                    const real counted = timesCounted(shape, firstSector + lane);
                    const real loss = keepBalance(
                        faces, lane,
                        balanceHalfCell(
                            conditions + (int)conditionOfFace[face + lane] * ConditionRecord,
                            faces.conductance, curve, knots, faces.cells[lane * faces.cellStride],
                            flux[face + lane], counted > 0 ? drive : 0, initial));
                    lost += counted * loss;
                    gross += counted * fabs(loss);
                }
                continue;
            }
            // Faces of one condition take their Newton steps together, in vector loops.
            Input condition = conditions + (int)conditionOfFace[face] * ConditionRecord;
            real doubt = condition[ConditionRadiation];
            for (int step = 0; step < 200 && doubt > 0; ++step) {
                doubt = 0;
                FOR_LANES (lane, lanes, reduction(+ : doubt))
                    doubt += larger(0, improveJump(faces, lane, condition, drive, initial));
            }
            FOR_LANES (lane, lanes, reduction(+ : lost, gross)) {
                const real loss = finishFace(faces, lane, condition, drive, initial);
                lost += loss;
                gross += fabs(loss);
            }
        }
        for (int layer = 1; layer < shape.layers; ++layer)
            FOR_LANES_IN_ORDER (lane, lanes)
                balanceContact(shape, slices, media, knots, rise + rowStart(shape, firstRow + lane),
                               (int)media[layer * MediumRecord + MediumFirstSlice],
                               rise + ringsSize(shape) +
                                   2 * ((firstRow + lane) * shape.layers + layer));
    }
    for (int wall = 0; wall < 2; ++wall) {
        FOR_ROWS (sector, (wall == 0 ? shape.hasBore : shape.hasRim) ? shape.sectors : 0) {
            const Index row = sector + wall * (rows - shape.sectors);
            const real counted = timesCounted(shape, sector);
            Input ring = ringOfRow(shape, rings, row);
            Output cells = rise + rowStart(shape, row);
            FOR_LANES_IN_ORDER (k, shape.slices) {
                const Index face = wallStart(shape, row, wall) + k;
                const real thickness = sliceArray(shape, slices, SliceThickness)[k];
                const real area = ring[RingInnerArc + wall] * thickness;
                const FaceBalance balance = balanceHalfCell(
                    conditions + (int)conditionOfFace[face] * ConditionRecord,
                    sliceArray(shape, slices, SlicePlanar)[k] / thickness / ring[RingHalfWidth],
                    shape.varies ? mediumOf(shape, slices, media, k) + MediumPlanar : NONE, knots,
                    cells[k], 0, counted > 0 ? drive : 0, initial);
                cells[(2 * wall - 1) * (Index)shape.sectors * shape.slices + k] = balance.rise;
                flux[face] = area * balance.flux;
                slope[face] = area * balance.slope;
                lost += counted * area * balance.loss;
                gross += counted * area * fabs(balance.loss);
            }
        }
    }
    partials[ITEM * PartialRecord] = lost;
    partials[ITEM * PartialRecord + 1] = gross;
}
