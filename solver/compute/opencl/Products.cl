// The matrix products of the direct solve: out[batch] = in · matrix[batch], with `in` of
// [rows][inWidth] and each matrix of [inWidth][outWidth]. They take their sizes as arguments, so
// one compiled program serves every mesh of a run.

typedef struct {
    Index rows;
    int inWidth;
    int outWidth;
    Input in;
    Input matrix;
    Output out;
} Product;

INLINE Product batchOf(Product product, Index batch)
{
    product.matrix += batch * product.inWidth * product.outWidth;
    product.out += batch * product.rows * product.outWidth;
    return product;
}

#define PRODUCT_KERNEL(name)                                                                       \
    KERNEL(name, (Index batches, Index rows, Index inWidth, Index outWidth, Input in,              \
                  Index inFirst, Input matrix, Output out, Index outFirst))
#define PRODUCT {rows, (int)inWidth, (int)outWidth, in + inFirst, matrix, out + outFirst}

#ifdef WIDE

enum {
    MostTileDepth = 16,
    TileValues =
        PRODUCT_BLOCK * GROUP, ///< So the longest side of a tile has room for a depth of 1.
    PaddedTileValues = TileValues + MostTileDepth
};

/// A group fills the tile of `out` from (top, left), each item `block` by `block` of its values.
/// Both factors pass through local memory in strips, so that the group reads each value once.
INLINE void multiplyTile(Product product, int block, Index top, int left, __local real *inStrip,
                         __local real *matrixStrip)
{
    const int height = block * TIERS;
    const int width = block * LANES;
    const int pitch = height + 1; // Puts the values that neighbours write in different banks.
    const int mostDepth = min((int)MostTileDepth, TileValues / max(height, width));
    real sums[PRODUCT_BLOCK][PRODUCT_BLOCK] = {{0}};
    for (int first = 0; first < product.inWidth; first += mostDepth) {
        const int depth = min(mostDepth, product.inWidth - first);
        for (int i = TIER; i < height; i += TIERS) {
            Input row = product.in + min(top + i, product.rows - 1) * product.inWidth + first;
            for (int n = LANE; n < depth; n += LANES)
                inStrip[n * pitch + i] = row[n];
        }
        for (int n = TIER; n < depth; n += TIERS) {
            Input row = product.matrix + (Index)(first + n) * product.outWidth;
            for (int k = LANE; k < width; k += LANES)
                matrixStrip[n * width + k] = row[min(left + k, product.outWidth - 1)];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int n = 0; n < depth; ++n) {
#pragma unroll // Here and below, or the sums could not stay in registers.
            for (int i = 0; i < PRODUCT_BLOCK; ++i) {
#pragma unroll
                for (int k = 0; k < PRODUCT_BLOCK; ++k)
                    if (i < block && k < block)
                        sums[i][k] += inStrip[n * pitch + i * TIERS + TIER] *
                                      matrixStrip[n * width + k * LANES + LANE];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#pragma unroll
    for (int i = 0; i < PRODUCT_BLOCK; ++i) {
#pragma unroll
        for (int k = 0; k < PRODUCT_BLOCK; ++k) {
            const Index row = top + i * TIERS + TIER;
            const int column = left + k * LANES + LANE;
            if (i < block && k < block && row < product.rows && column < product.outWidth)
                product.out[row * product.outWidth + column] = sums[i][k];
        }
    }
}

INLINE void multiplyTiles(Product product, Index batches, int block, __local real *inStrip,
                          __local real *matrixStrip)
{
    const int across = (product.outWidth - 1) / (block * LANES) + 1;
    const int down = (int)((product.rows - 1) / (block * TIERS) + 1);
    FOR_GROUPS (tile, batches * down * across) {
        const Index band = quotient(tile, across);
        const Index batch = quotient(band, down);
        multiplyTile(batchOf(product, batch), block, (band - batch * down) * block * TIERS,
                     (int)(tile - band * across) * block * LANES, inStrip, matrixStrip);
    }
}

/// A work item for each value, so that a small product fills the device.
PRODUCT_KERNEL(multiplyEach)
{
    __local real inStrip[PaddedTileValues];
    __local real matrixStrip[TileValues];
    const Product product = PRODUCT;
    multiplyTiles(product, batches, 1, inStrip, matrixStrip);
}

PRODUCT_KERNEL(multiplyInBlocks)
{
    __local real inStrip[PaddedTileValues];
    __local real matrixStrip[TileValues];
    const Product product = PRODUCT;
    multiplyTiles(product, batches, PRODUCT_BLOCK, inStrip, matrixStrip);
}

#else

/// In four rows from `row` on, so that each matrix element is read once for all.
INLINE void multiplyFourRows(Product product, Index row)
{
    const Index last = product.rows - 1;
    const Index inWidth = product.inWidth;
    const Index outWidth = product.outWidth;
    Input a = product.in + row * inWidth;
    Input b = product.in + min(row + 1, last) * inWidth;
    Input c = product.in + min(row + 2, last) * inWidth;
    Input d = product.in + min(row + 3, last) * inWidth;
    Output to = product.out + row * outWidth;
    const int taken = (int)min((Index)4, product.rows - row);
    int k = 0;
    for (; k + 8 <= outWidth; k += 8) {
        real8 sums[4] = {0, 0, 0, 0};
        for (Index n = 0; n < inWidth; ++n) {
            const real8 column = vload8(0, product.matrix + n * outWidth + k);
            sums[0] += a[n] * column;
            sums[1] += b[n] * column;
            sums[2] += c[n] * column;
            sums[3] += d[n] * column;
        }
        for (int n = 0; n < taken; ++n)
            vstore8(sums[n], 0, to + n * outWidth + k);
    }
    for (; k < outWidth; ++k) {
        real sums[4] = {0, 0, 0, 0};
        for (Index n = 0; n < inWidth; ++n) {
            const real element = product.matrix[n * outWidth + k];
            sums[0] += a[n] * element;
            sums[1] += b[n] * element;
            sums[2] += c[n] * element;
            sums[3] += d[n] * element;
        }
        for (int n = 0; n < taken; ++n)
            to[n * outWidth + k] = sums[n];
    }
}

PRODUCT_KERNEL(multiplyEach)
{
    const Product product = PRODUCT;
    const Index fours = (rows + 3) / 4;
    FOR_ROWS (number, batches * fours)
        multiplyFourRows(batchOf(product, number / fours), 4 * (number % fours));
}

#endif
