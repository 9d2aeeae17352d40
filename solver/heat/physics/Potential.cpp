#include "heat/physics/Potential.h"

#include <algorithm>
#include <cmath>

namespace beamheat {

Potential::Potential(const Curve &conductivity, double initial)
{
    // A knot at zero keeps the digits of a small rise. The first one makes the table's end level.
    std::vector<double> rises{0,
                              std::min(conductivity.points.front().temperature - initial, 0.0) - 1};
    for (const Curve::Point &point : conductivity.points)
        if (point.temperature != initial)
            rises.push_back(point.temperature - initial);
    std::ranges::sort(rises);
    const double unit = conductivity.at(initial);
    for (const double rise : rises) {
        const auto [low, high] = std::minmax({0.0, rise});
        const double mean = rise == 0 ? 0 : conductivity.meanBetween(initial + low, initial + high);
        const Piece piece{rise, rise * mean / unit, conductivity.at(initial + rise) / unit};
        if (!m_pieces.empty())
            m_pieces.back().bend =
                (piece.slope - m_pieces.back().slope) / (rise - m_pieces.back().rise);
        m_pieces.push_back(piece);
    }
}

const Potential::Piece &Potential::pieceHolding(double value, double Piece::*coordinate) const
{
    return *(std::ranges::upper_bound(m_pieces.begin() + 1, m_pieces.end(), value, {}, coordinate) -
             1);
}

double Potential::of(double rise) const
{
    const Piece &piece = pieceHolding(rise, &Piece::rise);
    const double past = rise - piece.rise;
    return piece.potential + past * (piece.slope + past * piece.bend / 2);
}

double Potential::riseAt(double potential) const
{
    const Piece &piece = pieceHolding(potential, &Piece::potential);
    const double past = potential - piece.potential;
    return piece.rise +
           2 * past /
               (piece.slope +
                std::sqrt(std::max(piece.slope * piece.slope + 2 * piece.bend * past, 0.0)));
}

double Potential::slopeAt(double rise) const
{
    const Piece &piece = pieceHolding(rise, &Piece::rise);
    return piece.slope + (rise - piece.rise) * piece.bend;
}

} // namespace beamheat
