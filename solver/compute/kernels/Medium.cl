// Properties against temperature, and the relation between enthalpy and temperature.

INLINE Index rowCount(Shape shape)
{
    return (Index)shape.rings * shape.sectors;
}

/// Where a row begins in a field.
INLINE Index rowStart(Shape shape, Index row)
{
    return (row + shape.sectors) * shape.slices;
}

/// The size of a field without its planes.
INLINE Index ringsSize(Shape shape)
{
    return rowStart(shape, rowCount(shape) + shape.sectors);
}

/// GPUs and older processors divide 32 bits several times faster than 64.
INLINE Index ringNumber(Shape shape, Index row)
{
    return row >> 32 ? row / shape.sectors : (unsigned)row / (unsigned)shape.sectors;
}

INLINE Index sectorOfRow(Shape shape, Index row)
{
    return row - ringNumber(shape, row) * shape.sectors;
}

INLINE Input ringOfRow(Shape shape, Input rings, Index row)
{
    return rings + ringNumber(shape, row) * RingRecord;
}

INLINE Input sectorArray(Shape shape, Input rings, int array)
{
    return rings + shape.rings * RingRecord + array * (shape.sectors + (Index)1);
}

/// Of its sector, over the mean width.
INLINE real widthOfRow(Shape shape, Input rings, Index row)
{
    return sectorArray(shape, rings, SectorWidth)[sectorOfRow(shape, row)];
}

/// Seen along the axis, m².
INLINE real areaOfRow(Shape shape, Input rings, Index row)
{
    return ringOfRow(shape, rings, row)[RingArea] * widthOfRow(shape, rings, row);
}

/// How often a sector counts in a sum over the sample. Of θ modes, only the mean adds up.
INLINE real timesCounted(Shape shape, Index sector)
{
    return (real)(!shape.inModes ? 1 : sector == 0 ? shape.sectors : 0);
}

INLINE Input sliceArray(Shape shape, Input slices, int array)
{
    return slices + array * (shape.slices + 1);
}

INLINE Input mediumOf(Shape shape, Input slices, Input media, int slice)
{
    return media + (int)sliceArray(shape, slices, SliceLayer)[slice] * MediumRecord;
}

/// The knot that begins the piece holding `value` of `column`. A curve has two knots at least.
INLINE Input pieceOf(Input curve, Input knots, int column, real value)
{
    int low = (int)curve[0];
    int high = low + (int)curve[1] - 1;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (knots[middle * KnotRecord + column] <= value)
            low = middle;
        else
            high = middle;
    }
    return knots + low * KnotRecord;
}

/// Whether `value` of `column` lies on the piece that `knot` begins.
INLINE int isOnPiece(Input knot, int column, real value)
{
    return value >= knot[column] && value <= knot[KnotRecord + column];
}

/// As `pieceOf`. Neighbouring cells are mostly on one piece, so that of the `last` is tried first.
INLINE Input pieceAfter(Input last, Input curve, Input knots, int column, real value)
{
    return last && isOnPiece(last, column, value) ? last : pieceOf(curve, knots, column, value);
}

/// The property at `rise`, whose piece `knot` begins.
INLINE real valueOnPiece(Input knot, real rise)
{
    const real within = larger(knot[KnotRise], smaller(rise, knot[KnotRecord + KnotRise]));
    return knot[KnotValue] + knot[KnotSlope] * (within - knot[KnotRise]);
}

/// A property over its value at the initial temperature.
INLINE real curveAt(Input curve, Input knots, real rise)
{
    return valueOnPiece(pieceOf(curve, knots, KnotRise, rise), rise);
}

/// The mean of a property between two rises. With it a conductance carries the exact steady flux,
/// so a corner in the table does not spoil the order of the error.
INLINE real curveMean(Input curve, Input knots, real a, real b)
{
    const real low = smaller(a, b);
    const real high = larger(a, b);
    Input knot = pieceOf(curve, knots, KnotRise, low);
    if (low >= knot[KnotRise] && high <= knot[KnotRecord + KnotRise])
        return knot[KnotValue] + knot[KnotSlope] * ((low + high) / 2 - knot[KnotRise]);
    // The first knot at or above `low`, and the last at or below `high`.
    Input above = low <= knot[KnotRise] ? knot : knot + KnotRecord;
    Input below = pieceOf(curve, knots, KnotRise, high);
    below += high >= below[KnotRecord + KnotRise] ? KnotRecord : 0;
    if (above[KnotRise] <= low && above != knot)
        return above[KnotValue];
    if (below[KnotRise] >= high && below == knot)
        return below[KnotValue];
    return ((above[KnotRise] - low) * (curveAt(curve, knots, low) + above[KnotValue]) / 2 +
            (below[KnotIntegral] - above[KnotIntegral]) +
            (high - below[KnotRise]) * (below[KnotValue] + curveAt(curve, knots, high)) / 2) /
           (high - low);
}

/// As `curveMean`, where `knot` begins the piece of `a`.
INLINE real meanFromPiece(Input knot, Input curve, Input knots, real a, real b)
{
    return isOnPiece(knot, KnotRise, a) && isOnPiece(knot, KnotRise, b)
               ? knot[KnotValue] + knot[KnotSlope] * ((a + b) / 2 - knot[KnotRise])
               : curveMean(curve, knots, a, b);
}

/// The layer of the cell last visited, and its pieces of the layer's curves, if any is known.
typedef struct {
    Input medium;
    Input axial;
    Input planar;
    Input heat;
} Pieces;

INLINE Pieces piecesIn(Input medium, Pieces last)
{
    const Pieces none = {medium, NONE, NONE, NONE};
    return medium == last.medium ? last : none;
}

/// Inverts enthalpy = ∫ c dT + latent heat.
INLINE real riseOf(Pieces *pieces, Input knots, real enthalpy)
{
    Input medium = pieces->medium;
    const real latent = larger(medium[MediumSolidus], smaller(enthalpy, medium[MediumLiquidus]));
    const real sensible = enthalpy + (medium[MediumSensible] - latent);
    Input knot = pieces->heat =
        pieceAfter(pieces->heat, medium + MediumHeat, knots, KnotIntegral, sensible);
    const int beyond = sensible > knot[KnotRecord + KnotIntegral];
    const int below = sensible < knot[KnotIntegral];
    const real slope = beyond || below ? 0 : knot[KnotSlope];
    // Start from the end nearer zero, which is a knot, so that a tiny rise keeps its digits.
    if (beyond || (!below && sensible < 0))
        knot += KnotRecord;
    const real heat = sensible - knot[KnotIntegral];
    const real value = knot[KnotValue];
    if (slope == 0)
        return knot[KnotRise] + heat / value;
    return knot[KnotRise] + 2 * heat / (value + sqrt(larger(0, value * value + 2 * slope * heat)));
}

INLINE int isMelting(Input medium, real enthalpy)
{
    return enthalpy > medium[MediumSolidus] && enthalpy < medium[MediumLiquidus];
}

/// Of the half cells in front of a contact and behind it, m² K/W.
typedef struct {
    real front;
    real back;
} HalfResistances;

/// At the contact in front of slice k, between cells at rises `a` and `b`. Each half cell has the
/// mean conductivity between its ends, so the front side's rise is sought: by Newton's method,
/// within a bracket.
INLINE HalfResistances halvesAtContact(Shape shape, Input slices, Input media, Input knots, int k,
                                       real a, real b)
{
    Input halves = sliceArray(shape, slices, SliceHalf);
    HalfResistances found = {halves[k - 1], halves[k]};
    if (!shape.varies)
        return found;
    Input front = mediumOf(shape, slices, media, k - 1) + MediumAxial;
    Input back = mediumOf(shape, slices, media, k) + MediumAxial;
    const real contact = sliceArray(shape, slices, SliceContact)[k];
    real low = smaller(a, b);
    real high = larger(a, b);
    real side = a;
    for (int step = 0; step < 60; ++step) {
        found.front = halves[k - 1] / curveMean(front, knots, a, side);
        const real flux = (a - side) / found.front;
        const real behind = side - flux * contact;
        found.back = halves[k] / curveMean(back, knots, behind, b);
        const real stiffness = curveAt(front, knots, side) / halves[k - 1];
        const real change =
            (flux - (behind - b) / found.back) /
            (stiffness + (1 + stiffness * contact) * curveAt(back, knots, behind) / halves[k]);
        if (fabs(change) <= 4 * REAL_EPSILON * (fabs(a) + fabs(b)))
            break;
        low = change > 0 ? side : low;
        high = change > 0 ? high : side;
        side = side + change > low && side + change < high ? side + change : (low + high) / 2;
    }
    return found;
}

/// Freezes the properties at `rise`. `planar` is two fields without planes, holding the
/// conductivity towards the ring inside and towards the sector before, over its initial value; so
/// is `capacity`, which is negative in a melting cell. `axial` is as SliceAxial. A steady run has
/// no `capacity`.
KERNEL(freezeProperties, Shape shape, Input slices, Input media, Input knots, Input rise,
       Input enthalpy, Output planar, Output axial, Output capacity)
{
    Input layers = sliceArray(shape, slices, SliceLayer);
    const Index ringSize = (Index)shape.sectors * shape.slices;
    Pieces on = {NONE, NONE, NONE, NONE};
    FOR_ROWS (row, rowCount(shape) + shape.sectors) { // The extra ring outside too.
        const Index before = (sectorOfRow(shape, row) == 0 ? ringSize : 0) - shape.slices;
        FOR_LANES_IN_ORDER (k, shape.slices) {
            const Index n = rowStart(shape, row) + k;
            Input medium = mediumOf(shape, slices, media, k);
            const real here = rise[n];
            on = piecesIn(medium, on);
            if (capacity) {
                on.heat = pieceAfter(on.heat, medium + MediumHeat, knots, KnotRise, here);
                capacity[n] = isMelting(medium, enthalpy[n]) ? -1 : valueOnPiece(on.heat, here);
            }
            if (!shape.varies)
                continue;
            on.planar = pieceAfter(on.planar, medium + MediumPlanar, knots, KnotRise, here);
            planar[n] =
                meanFromPiece(on.planar, medium + MediumPlanar, knots, here, rise[n - ringSize]);
            if (shape.sectors > 1)
                planar[ringsSize(shape) + n] =
                    meanFromPiece(on.planar, medium + MediumPlanar, knots, here, rise[n + before]);

            if (k == 0)
                continue;
            if (layers[k] == layers[k - 1]) {
                on.axial = pieceAfter(on.axial, medium + MediumAxial, knots, KnotRise, here);
                axial[n] = sliceArray(shape, slices, SliceAxial)[k] *
                           meanFromPiece(on.axial, medium + MediumAxial, knots, here, rise[n - 1]);
                continue;
            }
            const HalfResistances halves =
                halvesAtContact(shape, slices, media, knots, k, rise[n - 1], rise[n]);
            axial[n] =
                1 / (halves.front + halves.back + sliceArray(shape, slices, SliceContact)[k]);
        }
    }
}

KERNEL(riseFromEnthalpy, Shape shape, Input slices, Input media, Input knots, Input enthalpy,
       Output rise)
{
    Pieces on = {NONE, NONE, NONE, NONE};
    FOR_ROWS (row, rowCount(shape)) {
        FOR_LANES_IN_ORDER (k, shape.slices) {
            const Index n = rowStart(shape, row) + k;
            on = piecesIn(mediumOf(shape, slices, media, k), on);
            rise[n] = riseOf(&on, knots, enthalpy[n]);
        }
    }
}

/// Stops a Newton step just past the first change of phase, where its linearisation ends.
INLINE real limitToNextPhase(Input medium, real from, real to)
{
    const real solidus = medium[MediumSolidus];
    const real liquidus = medium[MediumLiquidus];
    const real past = (liquidus - solidus + fabs(solidus)) * 16 * REAL_EPSILON;
    if (liquidus <= solidus)
        return to;
    if (from <= solidus)
        return smaller(to, liquidus - past);
    if (from >= liquidus)
        return larger(to, solidus + past);
    return larger(solidus - past, smaller(to, liquidus + past));
}

/// Ends a Newton step whose linear solve gave `change`. Melting cells were held at their
/// temperature, and take up the `residual` that this left. Partials: the largest change in
/// enthalpy.
KERNEL(applyEnthalpyStep, Shape shape, Input rings, Input slices, Input media, Input knots,
       Input capacity, Input residual, Input change, real sigma, real damping, Output enthalpy,
       Output rise, Output partials)
{
    real largest = 0;
    Pieces on = {NONE, NONE, NONE, NONE};
    FOR_ROWS (row, rowCount(shape)) {
        const real area = areaOfRow(shape, rings, row);
        FOR_LANES_IN_ORDER (k, shape.slices) {
            const Index n = rowStart(shape, row) + k;
            Input medium = mediumOf(shape, slices, media, k);
            const real step =
                capacity[n] < 0
                    ? residual[n] / (sigma * area * sliceArray(shape, slices, SliceCapacity)[k])
                    : capacity[n] * change[n];
            largest = larger(largest, fabs(step));
            enthalpy[n] = limitToNextPhase(medium, enthalpy[n], enthalpy[n] + damping * step);
            on = piecesIn(medium, on);
            rise[n] = riseOf(&on, knots, enthalpy[n]);
        }
    }
    partials[ITEM * PartialRecord] = largest;
}

/// Copies `x` but for the melting cells, which get zero.
KERNEL(maskMelting, Index first, Index count, Input capacity, Input x, Output out)
{
    FOR_ROWS (row, flatRows(count)) {
        const Index at = first + row * FlatRow;
        const int lanes = flatLanes(count, row);
        FOR_LANES (k, lanes) {
            const real value = x[at + k];
            out[at + k] = capacity[at + k] < 0 ? 0 : value;
        }
    }
}

/// out = enthalpy + span · heating / C: a forward Euler step.
KERNEL(stepForward, Shape shape, Input rings, Input slices, Input enthalpy, Input heating,
       real span, Output out)
{
    Input capacity = sliceArray(shape, slices, SliceCapacity);
    FOR_ROWS (row, rowCount(shape)) {
        const Index at = rowStart(shape, row);
        const real scale = span / areaOfRow(shape, rings, row);
        FOR_LANES (k, shape.slices)
            out[at + k] = enthalpy[at + k] + scale * heating[at + k] / capacity[k];
    }
}

/// Partials: the stored heat, ∫ rise dV.
KERNEL(integrateVolume, Shape shape, Input rings, Input slices, Input enthalpy, Input rise,
       Output partials)
{
    Input capacity = sliceArray(shape, slices, SliceCapacity);
    Input thickness = sliceArray(shape, slices, SliceThickness);
    real stored = 0;
    real integral = 0;
    FOR_ROWS (row, rowCount(shape)) {
        const Index at = rowStart(shape, row);
        real heat = 0;
        real sum = 0;
        FOR_LANES_IN_ORDER (k, shape.slices) {
            heat += capacity[k] * enthalpy[at + k];
            sum += thickness[k] * rise[at + k];
        }
        const real area =
            areaOfRow(shape, rings, row) * timesCounted(shape, sectorOfRow(shape, row));
        stored += area * heat;
        integral += area * sum;
    }
    partials[ITEM * PartialRecord] = stored;
    partials[ITEM * PartialRecord + 1] = integral;
}
