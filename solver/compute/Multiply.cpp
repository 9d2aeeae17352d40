#include "compute/Multiply.h"

#include <algorithm>

namespace beamheat {
namespace {

template <typename Real>
struct Product {
    std::int64_t rows;
    std::int64_t inWidth;
    std::int64_t outWidth;
    const Real *in;
    const Real *matrix;
    Real *out;
    Upcoming upcoming;
};

/// Sums that stay in registers: `Height` rows by `Vectors` vectors of `Lanes`. At the end of a row
/// the last vector overlaps the one before.
template <int Height, int Lanes, int Vectors, typename Real>
[[gnu::always_inline]] inline void multiplyTile(const Product<Real> &product, std::int64_t top,
                                                int column)
{
    using Vector [[gnu::vector_size(Lanes * sizeof(Real)), gnu::aligned(sizeof(Real))]] = Real;
    const std::int64_t last =
        std::min<std::int64_t>((Vectors - 1) * Lanes, product.outWidth - Lanes - column);
    const Real *in = product.in + top * product.inWidth;
    Vector sums[Height][Vectors] = {};
#pragma GCC unroll 4
    for (std::int64_t n = 0; n < product.inWidth; ++n) {
        Vector parts[Vectors];
#pragma GCC unroll 4
        for (int v = 0; v < Vectors; ++v)
            parts[v] =
                *reinterpret_cast<const Vector *>(product.matrix + n * product.outWidth + column +
                                                  (v + 1 < Vectors ? v * Lanes : last));
#pragma GCC unroll 6
        for (int i = 0; i < Height; ++i) {
#pragma GCC unroll 4
            for (int v = 0; v < Vectors; ++v)
                sums[i][v] += in[i * product.inWidth + n] * parts[v];
        }
    }
    Real *out = product.out + top * product.outWidth + column;
#pragma GCC unroll 6
    for (int i = 0; i < Height; ++i) {
#pragma GCC unroll 4
        for (int v = 0; v < Vectors; ++v)
            *reinterpret_cast<Vector *>(out + i * product.outWidth +
                                        (v + 1 < Vectors ? v * Lanes : last)) = sums[i][v];
    }
}

/// Fills rows [first, end) from `column` on. A narrower tile takes the columns that are left, and
/// the lowest tile overlaps the one above.
template <int Height, int Lanes, int Vectors, typename Real>
[[gnu::always_inline]] inline void multiplyInTiles(Product<Real> &product, std::int64_t first,
                                                   std::int64_t end, int column)
{
    constexpr int valuesInLine = 8;
    constexpr int inTile = Height * Lanes * Vectors;
    for (; column + Lanes * (Vectors - 1) < product.outWidth; column += Lanes * Vectors) {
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
        multiplyInTiles<Height, Lanes, Vectors - 1>(product, first, end, column);
}

/// Tiles run along the rows that they write, which one column would leave without vectors.
template <typename Real>
[[gnu::always_inline]] inline void multiplyByColumn(const Product<Real> &product)
{
    for (std::int64_t row = 0; row < product.rows; ++row) {
        const Real *in = product.in + row * product.inWidth;
        Real sum = 0;
#pragma omp simd reduction(+ : sum)
        for (std::int64_t n = 0; n < product.inWidth; ++n)
            sum += in[n] * product.matrix[n];
        product.out[row] = sum;
    }
}

template <int Lanes, int Vectors, typename Real>
[[gnu::always_inline]] inline void multiplyInBlocks(Product<Real> product)
{
    constexpr int worthFolding = 32; // A shorter sum gains less than folding its vector takes.
    if (product.outWidth == 1 && product.inWidth >= worthFolding)
        return multiplyByColumn(product);
    if constexpr (Lanes > 1)
        if (product.outWidth < Lanes)
            return multiplyInBlocks<Lanes / 2, 2>(product);
    constexpr int height = 6;
    if (product.rows < height)
        return multiplyInTiles<1, Lanes, Vectors>(product, 0, product.rows, 0);
    if constexpr (Lanes <= 4)
        if (product.inWidth == 4 && product.outWidth == 4) // A wafer's: its loops unroll.
            return multiplyInTiles<height, Lanes, 4 / Lanes>(product, 0, product.rows, 0);
    // A matrix that is not in the first cache serves more rows each time that it is read.
    constexpr std::int64_t valuesInCache = 32768 / sizeof(Real);
    const int block = product.inWidth * product.outWidth <= valuesInCache ? height : 8 * height;
    for (std::int64_t first = 0; first < product.rows; first += block)
        multiplyInTiles<height, Lanes, Vectors>(product, first,
                                                std::min(first + block, product.rows), 0);
}

#ifdef __x86_64__
template <typename Real>
[[gnu::target("avx512f,fma")]] void multiplyWithAvx512(const Product<Real> &product)
{
    multiplyInBlocks<64 / sizeof(Real), 4>(product);
}

template <typename Real>
[[gnu::target("avx2,fma")]] void multiplyWithAvx2(const Product<Real> &product)
{
    multiplyInBlocks<32 / sizeof(Real), 2>(product);
}
#endif

template <typename Real>
void multiplyOnProcessor(const Product<Real> &product)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return multiplyWithAvx512(product);
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return multiplyWithAvx2(product);
#endif
    multiplyInBlocks<16 / sizeof(Real), 2>(product);
}

} // namespace

void multiplyRows(std::int64_t rows, int inWidth, int outWidth, const double *in,
                  const double *matrix, double *out, Upcoming upcoming)
{
    multiplyOnProcessor<double>({rows, inWidth, outWidth, in, matrix, out, upcoming});
}

void multiplyRows(std::int64_t rows, int inWidth, int outWidth, const float *in,
                  const float *matrix, float *out)
{
    multiplyOnProcessor<float>({rows, inWidth, outWidth, in, matrix, out, {}});
}

} // namespace beamheat
