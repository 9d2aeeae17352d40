// The heat balance of many face cells at once.

/// The faces of a run on their way to their balance, in arrays that vector loops can take.
typedef struct {
    real cells[SectorRun];
    real lights[SectorRun];
    real values[SectorRun]; ///< These four of the conductivity's piece that each cell is on.
    real slopes[SectorRun];
    real below[SectorRun];
    real above[SectorRun];
    real jumps[SectorRun];
    real rises[SectorRun]; ///< These four are those of FaceBalance, for each area.
    real fluxes[SectorRun];
    real fluxSlopes[SectorRun];
    real losses[SectorRun];
} FaceLanes;

/// A lane that is left with no piece has `below` over `above`.
INLINE void findPieces(FaceLanes *faces, int lanes, Input curve, Input knots)
{
    real lowest = REAL_MAX;
    real highest = -REAL_MAX;
    FOR_LANES (lane, lanes, reduction(min : lowest) reduction(max : highest)) {
        faces->below[lane] = REAL_MAX;
        faces->above[lane] = -REAL_MAX;
        lowest = smaller(faces->cells[lane], lowest);
        highest = larger(faces->cells[lane], highest);
    }
    const Pieces pieces = piecesBetween(curve, knots, KnotRise, lowest, highest);
    for (Input knot = pieces.first; !pieces.areMany && knot <= pieces.last; knot += KnotRecord) {
        const Piece piece = pieceFrom(knot);
        FOR_LANES (lane, lanes) {
            const int isOn = (faces->cells[lane] >= piece.from) & (faces->cells[lane] <= piece.to);
            const real value = valueOn(piece, faces->cells[lane]);
            const real wasValue = faces->values[lane];
            const real wasSlope = faces->slopes[lane];
            const real wasBelow = faces->below[lane];
            const real wasAbove = faces->above[lane];
            faces->values[lane] = isOn ? value : wasValue;
            faces->slopes[lane] = isOn ? piece.slope : wasSlope;
            faces->below[lane] = isOn ? piece.from : wasBelow;
            faces->above[lane] = isOn ? piece.to : wasAbove;
        }
    }
}

INLINE void keepInLane(FaceLanes *faces, int lane, FaceBalance balance)
{
    faces->rises[lane] = balance.rise;
    faces->fluxes[lane] = balance.flux;
    faces->fluxSlopes[lane] = balance.slope;
    faces->losses[lane] = balance.loss;
}

/// Takes a Newton step and keeps its balance. Returns what is above zero if another is needed.
INLINE real improveLane(FaceLanes *faces, int lane, Condition condition, real conductance,
                        real drive, real initial)
{
    const real value = faces->values[lane];
    const real slope = faces->slopes[lane];
    const FaceGuess guess =
        stepOnLine(condition, conductance, value, slope, faces->cells[lane],
                   faces->lights[lane] + drive * condition.inflow, initial, faces->jumps[lane]);
    faces->jumps[lane] = guess.jump;
    keepInLane(faces, lane,
               settleFace(condition, conductance * (value + slope * guess.jump / 2),
                          faces->cells[lane], faces->lights[lane], drive, guess));
    return larger(0, guess.unconverged);
}
