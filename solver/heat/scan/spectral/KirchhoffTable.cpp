#include "heat/scan/spectral/KirchhoffTable.h"

#include <cmath>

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

void KirchhoffTable::heats(std::span<const double> potentials, std::span<double> values,
                           std::span<double> slopes) const
{
    const Piece *pieces = m_heats.pieces.data();
    const double from = m_heats.from;
    const double perPotential = m_heats.perUnit;
    for (std::size_t n = 0; n < potentials.size(); ++n) {
        const auto [value, slope] =
            read(pieces, (potentials[n] - from) * perPotential, perPotential);
        values[n] = value;
        slopes[n] = slope;
    }
}

double KirchhoffTable::findPotentials(std::span<const double> heats,
                                      std::span<double> potentials) const
{
    const Piece *pieces = m_ofHeats.pieces.data();
    const double from = m_ofHeats.from;
    const double perHeat = m_ofHeats.perUnit;
    double largest = 0;
    for (std::size_t n = 0; n < heats.size(); ++n) {
        const double potential = read(pieces, (heats[n] - from) * perHeat, perHeat).value;
        largest = std::max(largest, std::abs(potential - potentials[n]));
        potentials[n] = potential;
    }
    return largest;
}

} // namespace beamheat
