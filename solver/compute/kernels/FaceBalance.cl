// The heat balance of one face cell.

/// A guard alone: from any start, each Newton step on T⁴ takes a quarter off the excess.
enum { MostFaceSteps = 200 };
/// Nearly all faces need two or three. The rest are left to a search within a bracket.
enum { MostLineSteps = 6 };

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
    real unconverged; ///< Above zero while the next step would be over 10⁻¹⁰ of the rise.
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
    for (int step = 0; step < MostFaceSteps && guess.unconverged > 0; ++step)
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

/// Where the conductivity is `value` at the cell and has one `slope` up to the face, the half cell
/// carries g (value + slope jump / 2) jump. Returns the jump of its balance, or REAL_MAX if a few
/// Newton steps do not find it.
INLINE real jumpOnLine(Input condition, real conductance, real value, real slope, real cell,
                       real heating, real initial)
{
    real jump = 0;
    for (int step = 0; step < MostLineSteps && value + slope * jump > 0; ++step) {
        const FaceGuess guess =
            stepFace(condition, conductance * (value + slope * jump), cell,
                     heating + conductance * slope * jump * jump / 2, initial, jump);
        const real change = guess.jump - jump;
        jump = guess.jump;
        if (guess.unconverged <= 0 && fabs(slope) * change * change <= 1e-11f * value * fabs(jump))
            return jump;
    }
    return REAL_MAX;
}

/// A half cell's balance. `conductance` is at the initial temperature, and follows any `curve`.
INLINE FaceBalance balanceHalfCell(Input condition, real conductance, Input curve, Input knots,
                                   real cell, real light, real drive, real initial)
{
    if (!curve)
        return balanceFace(condition, conductance, cell, light, drive, initial);
    Input knot = pieceOf(curve, knots, KnotRise, cell);
    if (condition[ConditionHeldShare] == 0 && isOnPiece(knot, KnotRise, cell)) {
        const real value = valueOnPiece(knot, cell);
        const real heating = light + drive * condition[ConditionInflow];
        const real jump =
            jumpOnLine(condition, conductance, value, knot[KnotSlope], cell, heating, initial);
        if (isOnPiece(knot, KnotRise, cell + jump)) {
            const real mean = conductance * (value + knot[KnotSlope] * jump / 2);
            return settleFace(condition, mean, cell, light, drive,
                              stepFace(condition, mean, cell, heating, initial, jump));
        }
    }
    const real face =
        faceOnCurve(condition, conductance, curve, knots, cell, light, drive, initial);
    return balanceFace(condition, conductance * curveMean(curve, knots, cell, face), cell, light,
                       drive, initial);
}
