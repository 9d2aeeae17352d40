// The heat balance of many face cells at once, in a processor's vector loops. A GPU's work item has
// one face, and no room for these arrays.
#ifndef WIDE

/// The faces of a run on their way to their balance.
typedef struct {
    real cells[SectorRun];
    real lights[SectorRun];
    real values[SectorRun]; ///< These two of the conductivity, at each cell.
    real slopes[SectorRun];
    real jumps[SectorRun];
    real losses[SectorRun]; ///< W
} FaceLanes;

/// What they share.
typedef struct {
    int count;
    Condition condition;
    Input curve; ///< Of the conductivity, if it varies.
    Input knots;
    real drive;
    real initial;
} LaneSetting;

/// Reads the cells, and finds the pieces of the curve that they lie on.
INLINE Pieces findPieces(FaceLanes *faces, LaneSetting setting, FaceRun run)
{
    real lowest = REAL_MAX;
    real highest = -REAL_MAX;
    FOR_LANES_REDUCING (lane, setting.count, reduction(min : lowest) reduction(max : highest)) {
        const real cell = run.cells[lane * run.cellStride];
        faces->cells[lane] = cell;
        faces->lights[lane] = run.flux[lane];
        lowest = smaller(cell, lowest);
        highest = larger(cell, highest);
    }
    return piecesBetween(setting.curve, setting.knots, KnotRise, lowest, highest);
}

/// Each piece adds its part to all cells, since a store that depends on a condition is slow.
INLINE void readPieces(FaceLanes *faces, int count, Pieces pieces)
{
    const real start = pieces.first[KnotValue];
    FOR_LANES (lane, count) {
        faces->values[lane] = start;
        faces->slopes[lane] = 0;
    }
    for (Input knot = pieces.first; knot <= pieces.last; knot += KnotRecord) {
        const Piece piece = pieceFrom(knot);
        FOR_LANES (lane, count) {
            const real cell = faces->cells[lane];
            faces->values[lane] +=
                piece.slope * (larger(piece.from, smaller(cell, piece.to)) - piece.from);
            faces->slopes[lane] += piece.slope * (real)((cell >= piece.from) & (cell < piece.to));
        }
    }
}

/// A kind of step is always a constant, so that each is a loop with nothing to spare.
enum {
    StepWithoutRadiation, ///< The first is the root. It alone takes a face that is partly held.
    StepWithRadiation,
    StepOnCurve
};

/// Takes a Newton step and keeps its balance. Returns what is above zero if another is needed.
INLINE real stepLane(FaceLanes *faces, LaneSetting setting, FaceRun run, int kind, int isFirst,
                     int lane)
{
    const Condition condition = setting.condition;
    if (isFirst && kind != StepOnCurve) {
        faces->cells[lane] = run.cells[lane * run.cellStride];
        faces->lights[lane] = run.flux[lane];
    }
    const real cell = faces->cells[lane];
    const real light = faces->lights[lane];
    const real heating = light + setting.drive * condition.inflow;
    if (kind == StepWithoutRadiation) {
        const real inverse = 1 / (run.conductance + condition.convection);
        const real jump = (heating - condition.convection * cell) * inverse;
        const FaceGuess root = {jump, run.conductance * jump, 0, condition.convection, inverse, 0};
        faces->losses[lane] = keepBalance(
            run, lane, settleFace(condition, run.conductance, cell, light, setting.drive, root));
        return 0;
    }
    const real jump = isFirst ? 0 : faces->jumps[lane];
    const FaceGuess guess =
        kind == StepOnCurve
            ? stepOnLine(condition, run.conductance, faces->values[lane], faces->slopes[lane], cell,
                         heating, setting.initial, jump)
            : stepFace(condition, run.conductance, cell, heating, setting.initial, jump);
    const real relative =
        kind == StepOnCurve ? faces->values[lane] + faces->slopes[lane] * guess.jump / 2 : 1;
    faces->jumps[lane] = guess.jump;
    faces->losses[lane] = keepBalance(
        run, lane,
        settleFreeFace(condition, run.conductance * relative, cell, setting.drive, guess));
    return larger(0, guess.unconverged);
}

INLINE real stepLanes(FaceLanes *faces, LaneSetting setting, FaceRun run, int kind, int isFirst)
{
    real unconverged = 0;
    FOR_LANES_REDUCING (lane, setting.count, reduction(+ : unconverged))
        unconverged += stepLane(faces, setting, run, kind, isFirst, lane);
    return unconverged;
}

/// Returns whether all have converged.
INLINE int iterateLanes(FaceLanes *faces, LaneSetting setting, FaceRun run, int kind)
{
    const int mostSteps = kind == StepOnCurve ? (int)MostLineSteps : (int)MostFaceSteps;
    real unconverged = stepLanes(faces, setting, run, kind, 1);
    for (int step = 1; step < mostSteps && unconverged > 0; ++step)
        unconverged = stepLanes(faces, setting, run, kind, 0);
    return unconverged == 0;
}

INLINE int crossesKnot(const FaceLanes *faces, int lane, real knot)
{
    const real cell = faces->cells[lane];
    const real face = cell + faces->jumps[lane];
    return (smaller(cell, face) < knot) & (larger(cell, face) >= knot);
}

INLINE void balanceLaneAlone(FaceLanes *faces, LaneSetting setting, FaceRun run, int lane)
{
    faces->losses[lane] = keepBalance(
        run, lane,
        balanceHalfCell(setting.condition, run.conductance, setting.curve, setting.knots,
                        faces->cells[lane], faces->lights[lane], setting.drive, setting.initial));
}

/// Each face steps on the piece of the curve that its cell is on. Those few that leave the piece
/// are then balanced by themselves.
INLINE void balanceOnPieces(FaceLanes *faces, LaneSetting setting, FaceRun run)
{
    const Pieces pieces = findPieces(faces, setting, run);
    if (!pieces.areMany)
        readPieces(faces, setting.count, pieces);
    if (pieces.areMany || !iterateLanes(faces, setting, run, StepOnCurve)) {
        FOR_LANES_IN_ORDER (lane, setting.count)
            balanceLaneAlone(faces, setting, run, lane);
        return;
    }
    for (Input knot = pieces.first; knot <= pieces.last + KnotRecord; knot += KnotRecord) {
        const real rise = knot[KnotRise];
        real crossing = 0;
        FOR_LANES_REDUCING (lane, setting.count, reduction(+ : crossing))
            crossing += crossesKnot(faces, lane, rise) ? 1 : 0;
        FOR_LANES_IN_ORDER (lane, crossing > 0 ? setting.count : 0)
            if (crossesKnot(faces, lane, rise))
                balanceLaneAlone(faces, setting, run, lane);
    }
}

INLINE int canBalanceTogether(LaneSetting setting)
{
    return setting.condition.heldShare == 0 || (!setting.curve && setting.condition.radiation == 0);
}

/// For faces of one condition.
INLINE FaceLoss balanceTogether(LaneSetting setting, FaceRun run)
{
    FaceLanes faces;
    if (setting.curve)
        balanceOnPieces(&faces, setting, run);
    else if (setting.condition.radiation == 0)
        stepLanes(&faces, setting, run, StepWithoutRadiation, 1);
    else
        iterateLanes(&faces, setting, run, StepWithRadiation);
    real net = 0;
    real gross = 0;
    FOR_LANES_REDUCING (lane, setting.count, reduction(+ : net, gross)) {
        net += faces.losses[lane];
        gross += fabs(faces.losses[lane]);
    }
    FOR_LANES (lane, run.loss ? setting.count : 0)
        run.loss[lane] = faces.losses[lane];
    const FaceLoss total = {net, gross};
    return total;
}

#endif
