// The heat balance of one face cell.

enum {
    MostFaceSteps = 200 ///< A guard alone: each Newton step on T⁴ takes a quarter off the excess.
};

/// A copy of a condition's record, which a loop can keep in registers.
typedef struct {
    real heldShare;
    real heldRise;
    real convection;
    real inflow;
    real radiation;
} Condition;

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
    real jump;    ///< From the cell to the face.
    real carried; ///< By the half cell, W/m².
    real radiated;
    real transfer;
    real inverse;
    real unconverged; ///< Above zero while the next step would be over 10⁻¹⁰ of the rise.
} FaceGuess;

/// The balance is convex, so Newton's method falls to the root from its second step on.
INLINE FaceGuess stepFace(Condition condition, real conductance, real cell, real heating,
                          real initial, real jump)
{
    const real convection = condition.convection;
    const real radiation = condition.radiation;
    const real absolute = larger(0, initial + cell + jump);
    const real stiffness = 4 * radiation * absolute * absolute * absolute;
    const real radiated = radiatedExcess(radiation, initial, cell + jump);
    const real transfer = convection + stiffness;
    const real inverse = 1 / (conductance + transfer);
    const real change =
        (heating - convection * (cell + jump) - radiated - conductance * jump) * inverse;
    const real reach = absolute + fabs(change);
    const FaceGuess guess = {jump + change,
                             conductance * (jump + change),
                             radiated + stiffness * change,
                             transfer,
                             inverse,
                             radiation * reach * reach * change * change -
                                 1e-11f * (conductance + transfer) * fabs(cell + jump + change)};
    return guess;
}

/// Where no part of the face is held. `drive` scales what the surroundings impose.
INLINE FaceBalance settleFreeFace(Condition condition, real conductance, real cell, real drive,
                                  FaceGuess guess)
{
    const FaceBalance balance = {
        cell + guess.jump, guess.carried, conductance * guess.transfer * guess.inverse,
        condition.convection * (cell + guess.jump) + guess.radiated - drive * condition.inflow};
    return balance;
}

INLINE FaceBalance settleFace(Condition condition, real conductance, real cell, real light,
                              real drive, FaceGuess guess)
{
    const FaceBalance rest = settleFreeFace(condition, conductance, cell, drive, guess);
    const real held = condition.heldShare;
    const real heldRise = drive * condition.heldRise;
    const real heldFlux = conductance * (heldRise - cell);
    const FaceBalance balance = {held * heldRise + (1 - held) * rest.rise,
                                 held * heldFlux + (1 - held) * rest.flux,
                                 held * conductance + (1 - held) * rest.slope,
                                 held * (light - heldFlux) + (1 - held) * rest.loss};
    return balance;
}

INLINE FaceBalance balanceFace(Condition condition, real conductance, real cell, real light,
                               real drive, real initial)
{
    const real heating = light + drive * condition.inflow;
    FaceGuess guess = stepFace(condition, conductance, cell, heating, initial, 0);
    for (int step = 0; step < MostFaceSteps && guess.unconverged > 0; ++step)
        guess = stepFace(condition, conductance, cell, heating, initial, guess.jump);
    return settleFace(condition, conductance, cell, light, drive, guess);
}

/// The face's rise where the half cell carries `conductance` times ∫ `curve` dT from cell to face.
/// Newton's method would swing about a steep stretch of the curve, so it is kept within a bracket.
INLINE real faceOnCurve(Condition condition, real conductance, Input curve, Input knots, real cell,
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

/// A Newton step where the conductivity is `value` at the cell and has one `slope` up to the face.
/// The half cell then carries g (value + slope jump / 2) jump.
INLINE FaceGuess stepOnLine(Condition condition, real conductance, real value, real slope,
                            real cell, real heating, real initial, real jump)
{
    FaceGuess guess = stepFace(condition, conductance * (value + slope * jump), cell,
                               heating + conductance * slope * jump * jump / 2, initial, jump);
    const real change = guess.jump - jump;
    guess.carried -= conductance * slope * jump * jump / 2;
    guess.unconverged = larger(guess.unconverged, fabs(slope) * change * change -
                                                      1e-11f * value * fabs(cell + guess.jump));
    return guess;
}

/// A half cell's balance. `conductance` is at the initial temperature, and follows any `curve`.
INLINE FaceBalance balanceHalfCell(Condition condition, real conductance, Input curve, Input knots,
                                   real cell, real light, real drive, real initial)
{
    const FaceBalance insulated = {cell, 0, 0, 0};
    if (light == 0 && condition.heldShare == 0 && condition.convection == 0 &&
        condition.inflow == 0 && condition.radiation == 0)
        return insulated;
    if (!curve)
        return balanceFace(condition, conductance, cell, light, drive, initial);
    if (condition.heldShare == 1) {
        const real heldRise = drive * condition.heldRise;
        const real mean = conductance * curveMean(curve, knots, cell, heldRise);
        const FaceBalance held = {heldRise, mean * (heldRise - cell), mean,
                                  light - mean * (heldRise - cell)};
        return held;
    }
    const Line line = lineAt(curve, knots, cell);
    FaceGuess guess = {0, 0, 0, 0, 0, 1};
    for (int step = 0;
         step < MostLineSteps && condition.heldShare == 0 && isOnLine(line, cell + guess.jump);
         ++step) {
        if (guess.unconverged <= 0)
            return settleFace(condition, conductance * (line.value + line.slope * guess.jump / 2),
                              cell, light, drive, guess);
        guess = stepOnLine(condition, conductance, line.value, line.slope, cell,
                           light + drive * condition.inflow, initial, guess.jump);
    }
    const real face =
        faceOnCurve(condition, conductance, curve, knots, cell, light, drive, initial);
    return balanceFace(condition, conductance * curveMean(curve, knots, cell, face), cell, light,
                       drive, initial);
}

/// What the face cells of one side of a run of sectors share. The arrays begin at its first.
typedef struct {
    Input cells;
    Output planes;
    Output flux; ///< Holds the light, W/m², until the face is balanced.
    Output slope;
    Output loss;
    Input widths;
    Index cellStride;
    Index planeStride;
    real area; ///< Of a sector of the mean width.
    real conductance;
} FaceRun;

/// Returns the loss, W.
INLINE real keepBalance(FaceRun run, int lane, FaceBalance balance)
{
    run.planes[lane * run.planeStride] = balance.rise;
    const real area = run.area * run.widths[lane];
    run.flux[lane] = area * balance.flux;
    run.slope[lane] = area * balance.slope;
    return area * balance.loss;
}

/// In W.
typedef struct {
    real net;
    real gross; ///< The sum of the sizes.
} FaceLoss;
