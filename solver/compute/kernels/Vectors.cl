// Operations on the range [first, first + count) of fields.

INLINE Index flatRows(Index count)
{
    return (count + FlatRow - 1) / FlatRow;
}

INLINE int flatLanes(Index count, Index row)
{
    const Index left = count - row * FlatRow;
    return left < FlatRow ? (int)left : FlatRow;
}

/// out = a x + b y; `out` may be either.
KERNEL(combine, (Index first, Index count, real a, Input x, real b, Input y, Output out))
{
    FOR_ROWS (row, flatRows(count)) {
        const Index at = first + row * FlatRow;
        const int lanes = flatLanes(count, row);
        FOR_LANES (k, lanes)
            out[at + k] = a * x[at + k] + b * y[at + k];
    }
}

/// Partials: x·y, the sum of x, the largest |y|.
KERNEL(dotProduct, (Index first, Index count, Input x, Input y, Output partials))
{
    real dot = 0;
    real total = 0;
    real largest = 0;
    FOR_ROWS (row, flatRows(count)) {
        const Index at = first + row * FlatRow;
        const int lanes = flatLanes(count, row);
        real product = 0;
        real sum = 0;
        FOR_LANES_REDUCING (k, lanes, reduction(+ : product, sum) reduction(max : largest)) {
            product += x[at + k] * y[at + k];
            sum += x[at + k];
            largest = larger(largest, fabs(y[at + k]));
        }
        dot += product;
        total += sum;
    }
    KEEP_RECORD(partials, RecordOfSums, sumsRecord(dot, total, largest));
}

INLINE int liesWithin(Input x, int count, real lowest, real highest)
{
    real beyond = 0;
    FOR_LANES_REDUCING (k, count, reduction(+ : beyond))
        beyond += ((x[k] < lowest) | (x[k] > highest)) ? 1 : 0;
    return beyond == 0;
}

/// Over a range that leaves out `gap` values after its first `head`.
/// Partials: the highest value and its index, the lowest value and its index.
KERNEL(findExtremes, (Index first, Index count, Index head, Index gap, Input x, Output partials))
{
    real highest = -REAL_MAX;
    real lowest = REAL_MAX;
    Index highestAt = 0;
    Index lowestAt = 0;
    FOR_ROWS (row, flatRows(count)) {
        const int lanes = flatLanes(count, row);
        const Index start = row * FlatRow;
        // A vector loop finds sooner that a row has nothing new.
        if ((start >= head || start + lanes <= head) &&
            liesWithin(x + first + start + (start < head ? 0 : gap), lanes, lowest, highest))
            continue;
        FOR_LANES_IN_ORDER (k, lanes) {
            const Index n = start + k;
            const Index at = first + n + (n < head ? 0 : gap);
            if (x[at] > highest) {
                highest = x[at];
                highestAt = at;
            }
            if (x[at] < lowest) {
                lowest = x[at];
                lowestAt = at;
            }
        }
    }
    KEEP_RECORD(partials, RecordOfExtremes, extremesRecord(highest, highestAt, lowest, lowestAt));
}

/// Over `count` slices from `firstSlice`, with their walls, and the planes `front` and `back`.
/// Partials: the highest value and its index.
KERNEL(findLayerMaximum, (Shape shape, Index firstSlice, Index count, Index front, Index back,
                          Input x, Output partials))
{
    const Index sectors = shape.sectors;
    const Index planesStart = (shape.rings + 2) * sectors * shape.slices;
    real highest = -REAL_MAX;
    Index highestAt = 0;
    FOR_ROWS (owned, (shape.rings + shape.hasBore + shape.hasRim) * sectors) {
        const Index row = owned - shape.hasBore * sectors;
        const Index planes = planesStart + row * 2 * shape.layers;
        const int lanes = (int)count + (row >= 0 && row < shape.rings * sectors ? 2 : 0);
        FOR_LANES_IN_ORDER (k, lanes) {
            const Index at = k < count ? (row + sectors) * shape.slices + firstSlice + k
                                       : planes + (k == count ? front : back);
            if (x[at] > highest) {
                highest = x[at];
                highestAt = at;
            }
        }
    }
    KEEP_RECORD(partials, RecordOfExtremes, extremesRecord(highest, highestAt, 0, 0));
}

/// See IndexBase.
INLINE Index storedIndex(Input indices, Index n)
{
    return (Index)indices[2 * n] * IndexBase + (Index)indices[2 * n + 1];
}

KERNEL(gather, (Index count, Input indices, Input x, Output out))
{
    FOR_ROWS (row, flatRows(count)) {
        const int lanes = flatLanes(count, row);
        FOR_LANES_IN_ORDER (k, lanes) {
            const Index n = row * FlatRow + k;
            out[n] = x[storedIndex(indices, n)];
        }
    }
}

/// The indices are those of `gather`, and all differ.
KERNEL(addAtNodes, (Index count, Input indices, Input values, Output x))
{
    FOR_ROWS (row, flatRows(count)) {
        const int lanes = flatLanes(count, row);
        FOR_LANES_IN_ORDER (k, lanes) {
            const Index n = row * FlatRow + k;
            x[storedIndex(indices, n)] += values[n];
        }
    }
}
