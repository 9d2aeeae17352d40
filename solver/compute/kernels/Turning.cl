// A field turned about the axis, on equal sectors.

typedef struct {
    real of[TurningPoints];
} TurningWeights;

/// Lagrange's, for a place `fraction` of the way between the middle two points.
INLINE TurningWeights turningWeights(real factor, real fraction)
{
    TurningWeights weights;
    const int middle = TurningPoints / 2 - 1;
    for (int point = 0; point < TurningPoints; ++point) {
        weights.of[point] = factor;
        for (int other = 0; other < TurningPoints; ++other)
            if (other != point)
                weights.of[point] *= (fraction + (real)(middle - other)) / (real)(point - other);
    }
    return weights;
}

/// out = base + factor · x, where each sector reads x by the polynomial through the sectors from
/// `first` after it, at `fraction` of the way between the middle two.
KERNEL(addTurned,
       (Shape shape, Index first, real fraction, Input base, real factor, Input x, Output out))
{
    const TurningWeights weights = turningWeights(factor, fraction);
    const Index slices = shape.slices;
    const Index ringSize = shape.sectors * slices;
    const Index runs = (ringSize + TurningRun - 1) / TurningRun;
    FOR_ROWS (run, shape.rings * runs) {
        const Index ring = (run / runs + 1) * ringSize;
        const Index start = run % runs * TurningRun;
        const int lanes = ringSize - start < TurningRun ? (int)(ringSize - start) : TurningRun;
        const Index source = (start + first * slices) % ringSize;
        if (source + lanes + (TurningPoints - 1) * slices <= ringSize) {
            FOR_LANES (k, lanes) {
                real sum = base[ring + start + k];
                UNROLLED
                for (int point = 0; point < TurningPoints; ++point)
                    sum += weights.of[point] * x[ring + source + point * slices + k];
                out[ring + start + k] = sum;
            }
            continue;
        }
        FOR_LANES_IN_ORDER (k, lanes) { // This run reads across the ring's seam.
            real sum = base[ring + start + k];
            Index at = source + k;
            for (int point = 0; point < TurningPoints; ++point, at += slices) {
                at -= at >= ringSize ? ringSize : 0;
                sum += weights.of[point] * x[ring + at];
            }
            out[ring + start + k] = sum;
        }
    }
}
