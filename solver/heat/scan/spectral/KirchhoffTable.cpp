#include "heat/scan/spectral/KirchhoffTable.h"

#include "compute/cpu/Processors.h"
#include "heat/scan/spectral/FieldTerms.h"

#include <cmath>

/// Lanes of two vectors, by their numbers. GCC has Clang's function only from version 12 on.
#ifdef __clang__
#define SHUFFLED __builtin_shufflevector
#else
#define SHUFFLED(first, second, ...)                                                               \
    __builtin_shuffle(first, second, decltype((first) < (second)){__VA_ARGS__})
#endif

namespace beamheat {

KirchhoffTable::Piece KirchhoffTable::pieceOf(double first, double gain, double changeOfSlope)
{
    constexpr double mostBend = 0.9; // Of the gain, so that the piece rises throughout.
    const double bend = std::clamp(changeOfSlope / 2, -mostBend * gain, mostBend * gain);
    return {first, gain - bend, bend};
}

KirchhoffTable::KirchhoffTable(const Material &material, double initial, double lowest)
{
    const double coldest = initial + lowest;
    const Curve &k = material.conductivity;
    const Curve &c = material.specificHeat;
    const double hottest =
        std::max({initial + 1, k.points.back().temperature, c.points.back().temperature});
    const double step = k.meanBetween(coldest, hottest) * (hottest - coldest) / steps;
    m_rises.perUnit = m_heats.perUnit = 1 / step;

    // Over one step, at a rise.
    const auto riseSlope = [&](double rise) { return step / k.at(initial + rise); };
    const auto heatSlope = [&](double rise) {
        return material.density * c.at(initial + rise) * riseSlope(rise);
    };
    double rise = lowest;
    double heat = 0;
    for (int n = 0; n < steps; ++n) {
        constexpr int newtonSteps = 4;
        const double from = initial + rise;
        double gain = riseSlope(rise);
        for (int iteration = 0; iteration < newtonSteps; ++iteration)
            gain = std::max(gain / 2, gain + (step - gain * k.meanBetween(from, from + gain)) /
                                                 k.at(from + gain));
        const double gained = material.density * c.meanBetween(from, from + gain) * gain;
        m_rises.pieces.push_back(pieceOf(rise, gain, riseSlope(rise + gain) - riseSlope(rise)));
        m_heats.pieces.push_back(pieceOf(heat, gained, heatSlope(rise + gain) - heatSlope(rise)));
        rise += gain;
        heat += gained;
    }
    m_rises.pieces.push_back({rise, riseSlope(rise), 0});
    m_heats.pieces.push_back({heat, heatSlope(rise), 0});
    if (lowest < 0) {
        const double atInitial = k.meanBetween(coldest, initial) * -lowest;
        m_rises.centreOn(atInitial);
        m_heats.centreOn(atInitial);
    }
    m_ofRises = m_rises.inverse();
    m_ofHeats = m_heats.inverse();
}

void KirchhoffTable::Pieces::centreOn(double x)
{
    const double value = at(x).value;
    from -= x;
    for (Piece &piece : pieces)
        piece.first -= value;
}

KirchhoffTable::Pieces KirchhoffTable::Pieces::inverse() const
{
    const double least = pieces.front().first;
    const double step = (pieces.back().first - least) / steps;
    Pieces inverse{least, 1 / step};
    const auto slopeAt = [&](double x) { return step / at(x).slope; };
    double last = from;
    auto piece = pieces.begin();
    for (int n = 1; n <= steps; ++n) {
        while (piece + 1 != pieces.end() && piece[1].first <= least + n * step)
            ++piece;
        const double past = least + n * step - piece->first;
        const double share =
            2 * past /
            (piece->gain + std::sqrt(piece->gain * piece->gain + 4 * piece->bend * past));
        const double next = from + (static_cast<double>(piece - pieces.begin()) + share) / perUnit;
        inverse.pieces.push_back(pieceOf(last, next - last, slopeAt(next) - slopeAt(last)));
        last = next;
    }
    inverse.pieces.push_back({last, slopeAt(last), 0});
    return inverse;
}

/// Four at a time, since compilers gather from a table slowly, or not at all.
FOR_EACH_PROCESSOR void KirchhoffTable::Pieces::readAll(std::span<const double> places,
                                                        std::span<double> values,
                                                        std::span<double> slopes) const
{
    constexpr std::size_t lanes = 4;
    using Lanes [[gnu::vector_size(lanes * sizeof(double)), gnu::aligned(sizeof(double))]] = double;
    using Whole [[gnu::vector_size(lanes * sizeof(int))]] = int;
    static_assert(sizeof(Piece) == sizeof(Lanes));
    const auto *all = reinterpret_cast<const Lanes *>(pieces.data());
    const double start = from;
    const double scale = perUnit;
    const Lanes zero{};
    const Lanes end = zero + steps;
    // The places of a batch are found first, so that no read of the table waits for one.
    constexpr std::size_t inBatch = 16;
    struct Among {
        Lanes share;
        Lanes within; ///< The same, but zero before the first piece.
        Whole index;
    } batch[inBatch];
    std::size_t n = 0;
    while (n + lanes <= places.size()) {
        const std::size_t count = std::min(inBatch, (places.size() - n) / lanes);
        for (std::size_t k = 0; k < count; ++k) {
            const Lanes inSteps =
                (*reinterpret_cast<const Lanes *>(&places[n + k * lanes]) - start) * scale;
            const Lanes positive = inSteps > zero ? inSteps : zero;
            const Whole index = __builtin_convertvector(positive < end ? positive : end, Whole);
            const Lanes whole = __builtin_convertvector(index, Lanes);
            batch[k] = {inSteps - whole, positive - whole, index};
        }
        for (std::size_t k = 0; k < count; ++k, n += lanes) {
            const auto &[share, within, index] = batch[k];
            const Lanes a = all[index[0]];
            const Lanes b = all[index[1]];
            const Lanes c = all[index[2]];
            const Lanes d = all[index[3]];
            const Lanes low = SHUFFLED(a, b, 0, 4, 2, 6);
            const Lanes high = SHUFFLED(c, d, 0, 4, 2, 6);
            const Lanes bent = within * SHUFFLED(low, high, 2, 3, 6, 7);
            const Lanes gain =
                SHUFFLED(SHUFFLED(a, b, 1, 5, 3, 7), SHUFFLED(c, d, 1, 5, 3, 7), 0, 1, 4, 5) + bent;
            *reinterpret_cast<Lanes *>(&values[n]) = SHUFFLED(low, high, 0, 1, 4, 5) + share * gain;
            if (!slopes.empty())
                *reinterpret_cast<Lanes *>(&slopes[n]) = (gain + bent) * scale;
        }
    }
    for (; n < places.size(); ++n) {
        const Reading reading = at(places[n]);
        values[n] = reading.value;
        if (!slopes.empty())
            slopes[n] = reading.slope;
    }
}

FOR_EACH_PROCESSOR double KirchhoffTable::findPotentials(std::span<const double> heats,
                                                         std::span<double> potentials,
                                                         std::span<double> slopes) const
{
    constexpr std::size_t inCache = 256;
    std::array<double, inCache> found{};
    double largest = 0;
    for (std::size_t first = 0; first < heats.size(); first += inCache) {
        const std::size_t count = std::min(inCache, heats.size() - first);
        m_ofHeats.readAll(heats.subspan(first, count), found, slopes.subspan(first));
#pragma omp simd reduction(max : largest)
        for (std::size_t n = 0; n < count; ++n) {
            largest = greaterSize(largest, found[n] - potentials[first + n]);
            potentials[first + n] = found[n];
        }
    }
    return largest;
}

Interval KirchhoffTable::diffusivitiesWithin(Interval rises) const
{
    const double from = potentialAt(rises.from).value;
    const double to = potentialAt(rises.to).value;
    const auto count = static_cast<int>(
        std::clamp<double>(std::ceil(std::abs(to - from) * m_heats.perUnit), 1, steps));
    Interval range{HUGE_VAL, 0};
    for (int n = 0; n <= count; ++n) {
        const double here = diffusivity(std::lerp(from, to, 1.0 * n / count));
        range = {std::min(range.from, here), std::max(range.to, here)};
    }
    return range;
}

} // namespace beamheat
