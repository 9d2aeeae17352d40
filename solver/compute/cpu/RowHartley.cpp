#include "compute/cpu/RowHartley.h"

#include "compute/cpu/Processors.h"

#include <cmath>
#include <numbers>

// With z_q = H_q[f] + i H_q[-f] of the transforms that are joined, and m = f + p done,
// H[m] + i H[-m] = Σ_q z_q exp(-2πi q m / length): a butterfly of the complex FFT.
namespace beamheat {
namespace {

template <int Lanes>
struct Columns {
    using Type [[gnu::vector_size(Lanes * sizeof(double)), gnu::aligned(8)]] = double;
    Type of;
};

template <int Radix>
struct Circle {
    Circle()
    {
        for (int n = 0; n < Radix; ++n) {
            cosine[n] = std::cos(2 * std::numbers::pi * n / Radix);
            sine[n] = std::sin(2 * std::numbers::pi * n / Radix);
        }
    }
    double cosine[Radix];
    double sine[Radix];
};

template <int Radix>
const Circle<Radix> circleOf;

/// The discrete Fourier transform, in place.
template <int Radix, int Lanes>
[[gnu::always_inline]] inline void fourier(Columns<Lanes> (&re)[Radix], Columns<Lanes> (&im)[Radix])
{
    using Values = Columns<Lanes>;
    const auto crossed = [](Values &a, Values &b) {
        const Values sum{a.of + b.of};
        b.of = a.of - b.of;
        a = sum;
    };
    if constexpr (Radix == 2) {
        crossed(re[0], re[1]);
        crossed(im[0], im[1]);
    } else if constexpr (Radix == 4) {
        crossed(re[0], re[2]);
        crossed(im[0], im[2]);
        crossed(re[1], re[3]);
        crossed(im[1], im[3]);
        crossed(re[0], re[1]);
        crossed(im[0], im[1]);
        crossed(re[2], im[3]);
        crossed(im[2], re[3]);
        const Values results[] = {re[2], re[3], re[1], im[1], im[3], im[2]};
        re[1] = results[0];
        im[1] = results[1];
        re[2] = results[2];
        im[2] = results[3];
        re[3] = results[4];
        im[3] = results[5];
    } else {
        // Terms q and -q share their cosines, as do results p and -p.
        Values outRe[Radix] = {re[0]};
        Values outIm[Radix] = {im[0]};
#pragma GCC unroll 3
        for (int q = 1; q <= Radix / 2; ++q) {
            crossed(re[q], re[Radix - q]);
            crossed(im[q], im[Radix - q]);
            outRe[0].of += re[q].of;
            outIm[0].of += im[q].of;
        }
#pragma GCC unroll 3
        for (int p = 1; p <= Radix / 2; ++p) {
            const Circle<Radix> &circle = circleOf<Radix>;
            Values evenRe = re[0];
            Values evenIm = im[0];
            Values oddRe{circle.sine[p] * im[Radix - 1].of};
            Values oddIm{circle.sine[p] * re[Radix - 1].of};
#pragma GCC unroll 3
            for (int q = 1; q <= Radix / 2; ++q) {
                evenRe.of += circle.cosine[p * q % Radix] * re[q].of;
                evenIm.of += circle.cosine[p * q % Radix] * im[q].of;
                if (q > 1) {
                    oddRe.of += circle.sine[p * q % Radix] * im[Radix - q].of;
                    oddIm.of += circle.sine[p * q % Radix] * re[Radix - q].of;
                }
            }
            outRe[p].of = evenRe.of + oddRe.of;
            outIm[p].of = evenIm.of - oddIm.of;
            outRe[Radix - p].of = evenRe.of - oddRe.of;
            outIm[Radix - p].of = evenIm.of + oddIm.of;
        }
#pragma GCC unroll 7
        for (int p = 0; p < Radix; ++p) {
            re[p] = outRe[p];
            im[p] = outIm[p];
        }
    }
}

/// Of rows `step` apart. All are their own mirrors, so there is no turning and half the result.
template <int Radix, int Lanes>
[[gnu::always_inline]] inline void plainButterfly(const double *in, std::int64_t inStep,
                                                  double *out, std::int64_t outStep)
{
    using Vector = typename Columns<Lanes>::Type;
    Columns<Lanes> re[Radix];
    Columns<Lanes> im[Radix];
#pragma GCC unroll 7
    for (int q = 0; q < Radix; ++q)
        re[q].of = im[q].of = *reinterpret_cast<const Vector *>(in + q * inStep);
    fourier(re, im);
#pragma GCC unroll 7
    for (int p = 0; p < Radix; ++p)
        *reinterpret_cast<Vector *>(out + p * outStep) = re[p].of;
}

/// `up` is row f of the first transform, and `down` its row -f.
template <int Radix, int Lanes>
[[gnu::always_inline]] inline void turnedButterfly(double *up, double *down, std::int64_t step,
                                                   const double *__restrict turns)
{
    using Vector = typename Columns<Lanes>::Type;
    Columns<Lanes> re[Radix];
    Columns<Lanes> im[Radix];
    re[0].of = *reinterpret_cast<const Vector *>(up);
    im[0].of = *reinterpret_cast<const Vector *>(down);
#pragma GCC unroll 6
    for (int q = 1; q < Radix; ++q, turns += 2) {
        const Vector a = *reinterpret_cast<const Vector *>(up + q * step);
        const Vector b = *reinterpret_cast<const Vector *>(down + q * step);
        re[q].of = turns[0] * a + turns[1] * b;
        im[q].of = turns[0] * b - turns[1] * a;
    }
    fourier(re, im);
#pragma GCC unroll 7
    for (int p = 0; p < Radix; ++p) {
        *reinterpret_cast<Vector *>(up + p * step) = re[p].of;
        *reinterpret_cast<Vector *>(down + (Radix - 1 - p) * step) = im[p].of;
    }
}

/// What one call of a pass works on: `count` rows of `out`. The first pass reads `in`.
struct RowBlock {
    const double *in;
    const int *firsts;
    std::int64_t inStep;
    double *out;
    int count;
};

template <int Radix>
[[gnu::always_inline]] inline void runPass(const RowHartley::Pass &pass, const RowBlock block,
                                           const std::int64_t width)
{
    const int done = pass.done;
    const std::int64_t step = done * width;
    const std::int64_t whole = width / 4 * 4;
    const int *first = block.firsts;
    for (double *out = block.out; out < block.out + block.count * width; out += Radix * step) {
        const double *in = done == 1 ? block.in + *first++ * width : out;
        const std::int64_t inStep = done == 1 ? block.inStep : step;
        for (std::int64_t k = 0; k < whole; k += 4)
            plainButterfly<Radix, 4>(in + k, inStep, out + k, step);
        if (whole < width)
            plainButterfly<Radix, 2>(in + whole, inStep, out + whole, step);
        const double *turns = pass.turns.data();
        for (double *up = out + width, *down = out + step - width; up <= down;
             up += width, down -= width, turns += 2 * (Radix - 1)) {
            for (std::int64_t k = 0; k < whole; k += 4)
                turnedButterfly<Radix, 4>(up + k, down + k, step, turns);
            if (whole < width)
                turnedButterfly<Radix, 2>(up + whole, down + whole, step, turns);
        }
    }
}

template <int Radix>
[[gnu::always_inline]] inline void runPassOfWidth(const RowHartley::Pass &pass, RowBlock block,
                                                  int width)
{
    if (width == 4) // A wafer's rows are so short that a loop's set-up outweighs them.
        runPass<Radix>(pass, block, 4);
    else
        runPass<Radix>(pass, block, width);
}

FOR_EACH_PROCESSOR void runAnyPass(const RowHartley::Pass &pass, const RowBlock &block, int width)
{
    switch (pass.radix) {
    case 2:
        return runPassOfWidth<2>(pass, block, width);
    case 3:
        return runPassOfWidth<3>(pass, block, width);
    case 4:
        return runPassOfWidth<4>(pass, block, width);
    case 5:
        return runPassOfWidth<5>(pass, block, width);
    default:
        return runPassOfWidth<7>(pass, block, width);
    }
}

/// The dearest come first, where they need no turning.
std::vector<int> radicesOf(int sectors)
{
    std::vector<int> radices;
    for (const int radix : {7, 5, 4, 3, 2})
        for (; sectors % radix == 0; sectors /= radix)
            radices.push_back(radix);
    return sectors == 1 ? radices : std::vector<int>();
}

} // namespace

bool RowHartley::suits(int sectors)
{
    return !radicesOf(sectors).empty();
}

RowHartley::RowHartley(int sectors, int width) : m_sectors(sectors), m_width(width), m_firsts{0}
{
    constexpr std::int64_t valuesInCache = 4096; // The first level's, on any processor.
    int done = 1;
    for (const int radix : radicesOf(sectors)) {
        Pass &pass = m_passes.emplace_back(Pass{radix, done});
        for (int f = 1; f <= done / 2; ++f) {
            for (int q = 1; q < radix; ++q) {
                const double angle = 2 * std::numbers::pi * q * f / (radix * done);
                pass.turns.insert(pass.turns.end(), {std::cos(angle), std::sin(angle)});
            }
        }
        const std::size_t known = m_firsts.size();
        for (int q = 1; q < radix && done > 1; ++q)
            for (std::size_t n = 0; n < known; ++n)
                m_firsts.push_back(m_firsts[n] + q * (sectors / done / radix));
        done *= radix;
        if (std::int64_t{done} * width <= valuesInCache)
            m_passesInCache = m_passes.size();
    }
}

void RowHartley::operator()(const double *in, double *out) const
{
    const int firstRadix = m_passes[0].radix;
    const std::int64_t inStep = std::int64_t{m_sectors} / firstRadix * m_width;
    const Pass &lastInCache = m_passes[m_passesInCache - 1];
    const int rows = lastInCache.radix * lastInCache.done;
    for (int end = rows; end <= m_sectors; end += rows) {
        // Each pass is taken as soon as its rows are ready, while they are still in a cache.
        for (const Pass &pass : m_passes) {
            const int count = std::max(rows, pass.radix * pass.done);
            if (end % count != 0)
                break;
            const std::int64_t first = end - count;
            runAnyPass(pass,
                       {in, &m_firsts[first / firstRadix], inStep, out + first * m_width, count},
                       m_width);
        }
    }
}

} // namespace beamheat
