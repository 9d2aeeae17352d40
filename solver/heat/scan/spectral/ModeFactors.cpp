#include "heat/scan/spectral/ModeFactors.h"

#include "compute/cpu/Processors.h"

namespace beamheat {
namespace {

/// std::complex checks its products for infinities, which keeps loops from vectors.
struct Amplitude {
    double real = 0;
    double imaginary = 0;
};

[[gnu::always_inline]] inline Amplitude operator+(Amplitude a, Amplitude b)
{
    return {a.real + b.real, a.imaginary + b.imaginary};
}

[[gnu::always_inline]] inline Amplitude operator+(Amplitude a, double b)
{
    return {a.real + b, a.imaginary};
}

[[gnu::always_inline]] inline Amplitude operator*(Amplitude a, double b)
{
    return {a.real * b, a.imaginary * b};
}

[[gnu::always_inline]] inline Amplitude operator*(Amplitude a, Amplitude b)
{
    return {a.real * b.real - a.imaginary * b.imaginary,
            a.real * b.imaginary + a.imaginary * b.real};
}

using FactorRows = std::array<std::array<double *, 2>, 4>;

/// They follow from φ₀ = exp z and φₖ₊₁ = (φₖ − 1/k!) / z, for z = a · share · span.
[[gnu::always_inline]] inline void writeFactors(Amplitude z, Amplitude exponential, double span,
                                                double share, const FactorRows &rows,
                                                std::size_t at)
{
    constexpr double leastSize = 0.02; // That and the series then both leave about ten digits.
    const double size = z.real * z.real + z.imaginary * z.imaginary;
    const double ofSeries = size < leastSize * leastSize ? 1 : 0;
    const Amplitude inverse =
        Amplitude{z.real, -z.imaginary} * ((1 - ofSeries) / (size + ofSeries));
    const Amplitude first = (exponential + -1) * inverse;
    const Amplitude second = (first + -1) * inverse;
    const Amplitude third = (second + -0.5) * inverse;
    const Amplitude small = z * ofSeries;
    const Amplitude thirdNear =
        small * (small * (small * (1.0 / 720) + 1.0 / 120) + 1.0 / 24) + ofSeries / 6;
    const Amplitude secondNear = small * thirdNear + ofSeries / 2;
    const Amplitude level = (first + small * secondNear + ofSeries) * (span * share);
    const Amplitude linear = (second + secondNear) * (span * share * share);
    const Amplitude square = (third + thirdNear) * (2 * span * share * share * share);
    const auto write = [&](std::size_t input, Amplitude factor) __attribute__((always_inline)) {
        rows[input][0][at] = factor.real;
        rows[input][1][at] = factor.imaginary;
    };
    write(0, exponential);
    write(1, level + linear * -3 + square * 2);
    write(2, linear * 4 + square * -4);
    write(3, square * 2 + linear * -1);
}

} // namespace

FOR_EACH_PROCESSOR void ModeFactors::find(const SpectralGrid &grid, const ModeRates &rates,
                                          double span, double share)
{
    m_turn = grid.angles.size();
    m_section = grid.section();
    const int orders = grid.angles.size() / 2 + 1;
    FactorRows rows{};
    for (std::size_t input = 0; input < rows.size(); ++input) {
        for (const int part : {0, 1}) {
            m_factors[input][part].resize(orders * m_section);
            rows[input][part] = m_factors[input][part].data();
        }
    }
    const double time = share * span;
    const double cooled = std::exp(-time * rates.cooling);
    std::vector<double> conducted(m_section);
    std::vector<double> sizes(m_section);
    for (int order = 0; order < orders; ++order) {
        grid.modes->findRates(order, conducted);
        grid.modes->findFading(order, time * rates.diffusivity, sizes);
        const double angle = time * grid.modes->order(order) * rates.angularSpeed;
        const double cosine = cooled * std::cos(angle);
        const double sine = cooled * std::sin(angle);
        const std::size_t first = order * m_section;
        const auto writeAt = [&](std::size_t n) __attribute__((always_inline)) {
            writeFactors({-time * (rates.diffusivity * conducted[n] + rates.cooling), angle},
                         {sizes[n] * cosine, sizes[n] * sine}, span, share, rows, first + n);
        };
#pragma omp simd
        for (std::size_t n = 0; n < sizes.size(); ++n)
            writeAt(n);
    }
}

FOR_EACH_PROCESSOR void ModeFactors::combine(const Inputs &inputs, std::span<double> heat) const
{
    const std::size_t section = m_section;
    for (std::size_t order = 0; 2 * order < m_turn; ++order) {
        const std::size_t first = order * section;
        const std::size_t second = (m_turn - order) % m_turn * section;
        Inputs reals{};
        Inputs imaginaries{};
        for (std::size_t n = 0; n < inputs.size(); ++n) {
            reals[n] = &m_factors[n][0][first];
            imaginaries[n] = &m_factors[n][1][first];
        }
        double *sums = heat.data();
        // Order zero does not turn, so its factors are real and both sums are its own.
#pragma omp simd
        for (std::size_t k = 0; k < section; ++k) {
            double sum = 0;
            double otherSum = 0;
#pragma GCC unroll 4
            for (std::size_t n = 0; n < inputs.size(); ++n) {
                const double own = inputs[n][first + k];
                const double other = inputs[n][second + k];
                sum += reals[n][k] * own - imaginaries[n][k] * other;
                otherSum += reals[n][k] * other + imaginaries[n][k] * own;
            }
            sums[first + k] = sum;
            sums[second + k] = otherSum;
        }
    }
}

} // namespace beamheat
