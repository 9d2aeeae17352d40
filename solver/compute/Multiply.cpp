#include "compute/Multiply.h"

#include <algorithm>

namespace beamheat {
namespace {

struct Product {
    std::int64_t rows;
    std::int64_t inWidth;
    std::int64_t outWidth;
    const double *in;
    const double *matrix;
    double *out;
    Upcoming upcoming;
};

/// Sums that stay in registers: `Height` rows by `Vectors` vectors of `Lanes`.
template <int Height, int Lanes, int Vectors>
[[gnu::always_inline]] inline void multiplyTile(const Product &product, std::int64_t top,
                                                int column)
{
    using Vector [[gnu::vector_size(Lanes * sizeof(double)), gnu::aligned(8)]] = double;
    const double *in = product.in + top * product.inWidth;
    Vector sums[Height][Vectors] = {};
#pragma GCC unroll 4
    for (std::int64_t n = 0; n < product.inWidth; ++n) {
        Vector parts[Vectors];
#pragma GCC unroll 4
        for (int v = 0; v < Vectors; ++v)
            parts[v] = *reinterpret_cast<const Vector *>(product.matrix + n * product.outWidth +
                                                         column + v * Lanes);
#pragma GCC unroll 6
        for (int i = 0; i < Height; ++i) {
#pragma GCC unroll 4
            for (int v = 0; v < Vectors; ++v)
                sums[i][v] += in[i * product.inWidth + n] * parts[v];
        }
    }
    double *out = product.out + top * product.outWidth + column;
#pragma GCC unroll 6
    for (int i = 0; i < Height; ++i) {
#pragma GCC unroll 4
        for (int v = 0; v < Vectors; ++v)
            *reinterpret_cast<Vector *>(out + i * product.outWidth + v * Lanes) = sums[i][v];
    }
}

/// Fills rows [first, end) from `column` on. Narrower tiles take the columns that are left, and the
/// last tile of all overlaps the one before.
template <int Height, int Lanes, int Vectors>
[[gnu::always_inline]] inline void multiplyInTiles(Product &product, std::int64_t first,
                                                   std::int64_t end, int column)
{
    constexpr int valuesInLine = 8;
    constexpr int inTile = Height * Lanes * Vectors;
    for (; column + Lanes * Vectors <= product.outWidth; column += Lanes * Vectors) {
        for (std::int64_t top = first; top < end; top += Height) {
            for (int n = 0; n < 2 && product.upcoming[0]; ++n) {
#pragma GCC unroll 6
                for (int k = 0; k < inTile; k += valuesInLine)
                    __builtin_prefetch(product.upcoming[n] + k, 0, 2);
                product.upcoming[n] += inTile;
            }
            multiplyTile<Height, Lanes, Vectors>(product, std::min(top, product.rows - Height),
                                                 column);
        }
    }
    if constexpr (Vectors > 1)
        multiplyInTiles<Height, Lanes, Vectors / 2>(product, first, end, column);
    else if constexpr (Lanes > 1)
        multiplyInTiles<Height, Lanes / 2, 1>(product, first, end, column);
}

template <int Lanes, int Vectors>
[[gnu::always_inline]] inline void multiplyInBlocks(Product product)
{
    constexpr int height = 6;
    if (product.rows < height)
        return multiplyInTiles<1, Lanes, 4>(product, 0, product.rows, 0);
    if (product.inWidth == 4 && product.outWidth == 4) // A wafer's: its loops unroll.
        return multiplyInTiles<height, std::min(Lanes, 4), 2>(product, 0, product.rows, 0);
    // A matrix that is not in the first cache serves more rows each time that it is read.
    constexpr std::int64_t valuesInCache = 4096;
    const int block = product.inWidth * product.outWidth <= valuesInCache ? height : 8 * height;
    for (std::int64_t first = 0; first < product.rows; first += block)
        multiplyInTiles<height, Lanes, Vectors>(product, first,
                                                std::min(first + block, product.rows), 0);
}

#ifdef __x86_64__
[[gnu::target("avx512f,fma")]] void multiplyWithAvx512(const Product &product)
{
    multiplyInBlocks<8, 4>(product);
}

[[gnu::target("avx2,fma")]] void multiplyWithAvx2(const Product &product)
{
    multiplyInBlocks<4, 2>(product);
}
#endif

} // namespace

void multiplyRows(std::int64_t rows, int inWidth, int outWidth, const double *in,
                  const double *matrix, double *out, Upcoming upcoming)
{
    const Product product{rows, inWidth, outWidth, in, matrix, out, upcoming};
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return multiplyWithAvx512(product);
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return multiplyWithAvx2(product);
#endif
    multiplyInBlocks<2, 2>(product);
}

} // namespace beamheat
