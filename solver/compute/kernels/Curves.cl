// Tables of a property against temperature.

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

/// A copy of a piece, which a loop can keep in registers.
typedef struct {
    real from;
    real to;
    real value;
    real slope;
} Piece;

INLINE Piece pieceFrom(Input knot)
{
    const Piece piece = {knot[KnotRise], knot[KnotRecord + KnotRise], knot[KnotValue],
                         knot[KnotSlope]};
    return piece;
}

INLINE real valueOn(Piece piece, real rise)
{
    return piece.value + piece.slope * (larger(piece.from, smaller(rise, piece.to)) - piece.from);
}

/// A property over its value at the initial temperature.
INLINE real curveAt(Input curve, Input knots, real rise)
{
    return valueOn(pieceFrom(pieceOf(curve, knots, KnotRise, rise)), rise);
}

/// The straight stretch of a curve about a rise. Beyond its ends a curve is level.
typedef struct {
    real from;
    real to;
    real value; ///< At that rise.
    real slope;
} Line;

enum {
    /// Of Newton's method on a line. Nearly all need two or three; the rest are left to a bracket.
    MostLineSteps = 6
};

INLINE Line lineAt(Input curve, Input knots, real rise)
{
    const Piece piece = pieceFrom(pieceOf(curve, knots, KnotRise, rise));
    const int isBelow = rise < piece.from;
    const int isAbove = rise > piece.to;
    const Line line = {isBelow   ? -REAL_MAX
                       : isAbove ? piece.to
                                 : piece.from,
                       isBelow   ? piece.from
                       : isAbove ? REAL_MAX
                                 : piece.to,
                       valueOn(piece, rise), isBelow || isAbove ? 0 : piece.slope};
    return line;
}

INLINE int isOnLine(Line line, real rise)
{
    return rise >= line.from && rise <= line.to;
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

/// The pieces of a curve that a run of cells lies on. Vector loops take them one after another,
/// each keeping its own cells. With more than a few, it is quicker to search for each cell's.
typedef struct {
    Input first;
    Input last;
    int areMany;
} Pieces;

INLINE Pieces piecesBetween(Input curve, Input knots, int column, real lowest, real highest)
{
    Input first = pieceOf(curve, knots, column, lowest);
    Input last = pieceOf(curve, knots, column, highest);
    const Pieces pieces = {first, last, last - first > MostPiecesInTurn * (Index)KnotRecord};
    return pieces;
}

/// `curveAt` for each of `rises`, which lie from `lowest` to `highest`.
INLINE void curveAtEach(Input curve, Input knots, real lowest, real highest, int count, Input rises,
                        Output out)
{
    const Pieces pieces = piecesBetween(curve, knots, KnotRise, lowest, highest);
    if (pieces.areMany) {
        FOR_LANES_IN_ORDER (k, count)
            out[k] = curveAt(curve, knots, rises[k]);
        return;
    }
    for (Input knot = pieces.first; knot <= pieces.last; knot += KnotRecord) {
        const Piece piece = pieceFrom(knot);
        const real from = knot == pieces.first ? -REAL_MAX : piece.from;
        FOR_LANES (k, count) {
            const real value = valueOn(piece, rises[k]);
            const real known = out[k];
            out[k] = rises[k] < from ? known : value;
        }
    }
}

/// `curveMean` for each pair of `a` and `b`, which lie from `lowest` to `highest`.
INLINE void curveMeanOfEach(Input curve, Input knots, real lowest, real highest, int count, Input a,
                            Input b, Output out)
{
    const Pieces pieces = piecesBetween(curve, knots, KnotRise, lowest, highest);
    if (pieces.areMany) {
        FOR_LANES_IN_ORDER (k, count)
            out[k] = curveMean(curve, knots, a[k], b[k]);
        return;
    }
    if (pieces.first == pieces.last) {
        const Piece piece = pieceFrom(pieces.first);
        FOR_LANES (k, count)
            out[k] = valueOn(piece, (a[k] + b[k]) / 2);
        return;
    }
    FOR_LANES (k, count)
        out[k] = 0;
    for (Input knot = pieces.first; knot <= pieces.last; knot += KnotRecord) {
        const Piece piece = pieceFrom(knot);
        const real from = knot == pieces.first ? -REAL_MAX : piece.from;
        const real to = knot == pieces.last ? REAL_MAX : piece.to;
        FOR_LANES (k, count) {
            const real low = smaller(a[k], b[k]);
            const real high = larger(a[k], b[k]);
            const real begin = larger(low, from);
            const real end = smaller(high, to);
            const real part = larger(end - begin, 0) / larger(high - low, REAL_MIN);
            const real share = ((low >= from) & (high < to)) ? 1 : part;
            out[k] += share * valueOn(piece, (begin + end) / 2);
        }
    }
}
