#include "heat/scan/spectral/KirchhoffTable.h"

#include <cmath>

namespace beamheat {

KirchhoffTable::Piece KirchhoffTable::pieceOf(double first, double gain, double changeOfSlope)
{
    constexpr double mostBend = 0.9; // Of the gain, so that the piece rises throughout.
    const double bend = std::clamp(changeOfSlope / 2, -mostBend * gain, mostBend * gain);
    return {first, gain - bend, bend};
}

KirchhoffTable::KirchhoffTable(const Material &material, double initial)
{
    const Curve &k = material.conductivity;
    const Curve &c = material.specificHeat;
    const double hottest =
        std::max({initial + 1, k.points.back().temperature, c.points.back().temperature});
    const double step = k.meanBetween(initial, hottest) * (hottest - initial) / steps;
    m_perPotential = 1 / step;

    // Over one step, at a rise.
    const auto riseSlope = [&](double rise) { return step / k.at(initial + rise); };
    const auto heatSlope = [&](double rise) {
        return material.density * c.at(initial + rise) * riseSlope(rise);
    };
    double rise = 0;
    double heat = 0;
    for (int n = 0; n < steps; ++n) {
        constexpr int newtonSteps = 4;
        const double from = initial + rise;
        double gain = riseSlope(rise);
        for (int iteration = 0; iteration < newtonSteps; ++iteration)
            gain = std::max(gain / 2, gain + (step - gain * k.meanBetween(from, from + gain)) /
                                                 k.at(from + gain));
        const double gained = material.density * c.meanBetween(from, from + gain) * gain;
        m_rises.push_back(pieceOf(rise, gain, riseSlope(rise + gain) - riseSlope(rise)));
        m_heats.push_back(pieceOf(heat, gained, heatSlope(rise + gain) - heatSlope(rise)));
        rise += gain;
        heat += gained;
    }
    m_rises.push_back({rise, riseSlope(rise), 0});
    m_heats.push_back({heat, heatSlope(rise), 0});
    m_ofRises = inverseOf(m_rises);
    m_ofHeats = inverseOf(m_heats);
}

KirchhoffTable::Inverse KirchhoffTable::inverseOf(const std::vector<Piece> &pieces) const
{
    const double step = pieces.back().first / steps;
    Inverse inverse{1 / step};
    const auto slopeAt = [&](double potential) {
        return step / read(pieces.data(), potential * m_perPotential, m_perPotential).slope;
    };
    double from = 0;
    auto piece = pieces.begin();
    for (int n = 1; n <= steps; ++n) {
        while (piece + 1 != pieces.end() && piece[1].first <= n * step)
            ++piece;
        const double past = n * step - piece->first;
        const double share =
            2 * past /
            (piece->gain + std::sqrt(piece->gain * piece->gain + 4 * piece->bend * past));
        const double to = (static_cast<double>(piece - pieces.begin()) + share) / m_perPotential;
        inverse.pieces.push_back(pieceOf(from, to - from, slopeAt(to) - slopeAt(from)));
        from = to;
    }
    inverse.pieces.push_back({from, slopeAt(from), 0});
    return inverse;
}

void KirchhoffTable::heats(std::span<const double> potentials, std::span<double> values,
                           std::span<double> slopes) const
{
    const Piece *pieces = m_heats.data();
    const double perPotential = m_perPotential;
    for (std::size_t n = 0; n < potentials.size(); ++n) {
        const auto [value, slope] = read(pieces, potentials[n] * perPotential, perPotential);
        values[n] = value;
        slopes[n] = slope;
    }
}

double KirchhoffTable::findPotentials(std::span<const double> heats,
                                      std::span<double> potentials) const
{
    const Piece *pieces = m_ofHeats.pieces.data();
    const double perHeat = m_ofHeats.perUnit;
    double largest = 0;
    for (std::size_t n = 0; n < heats.size(); ++n) {
        const double potential = read(pieces, heats[n] * perHeat, perHeat).value;
        largest = std::max(largest, std::abs(potential - potentials[n]));
        potentials[n] = potential;
    }
    return largest;
}

} // namespace beamheat
