#include "heat/scan/spectral/TurnArc.h"

#include "model/BeamGeometry.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace beamheat {

std::optional<TurnArc> TurnArc::around(const SpectralAxis &turn, std::span<const double> places)
{
    if (turn.map().kind != AxisMap::Kind::Turn || places.empty())
        return std::nullopt;
    Interval range{places.front(), places.front()};
    for (const double place : places) {
        const double near = places.front() + std::remainder(place - places.front(), fullTurn);
        range = {std::min(range.from, near), std::max(range.to, near)};
    }
    const double half = (range.to - range.from) / 2;
    double spacing = HUGE_VAL;
    for (int node = 0; node < turn.size(); ++node)
        if (std::abs(std::remainder(turn.nodes[node] - range.from - half, fullTurn)) <
            half + turn.lengths[node])
            spacing = std::min(spacing, turn.lengths[node]);
    // The shortest wave takes π points, and each further one about halves what is left of it.
    constexpr double furtherPoints = 14;
    const double count = std::ceil(std::numbers::pi * half / spacing) + furtherPoints;
    const auto wanted = static_cast<double>(places.size());
    if (!(half > 0) || 2 * count * (turn.size() + wanted) > wanted * turn.size())
        return std::nullopt;
    return TurnArc(range, static_cast<int>(count));
}

TurnArc::TurnArc(Interval range, int count)
{
    for (int n = 0; n < count; ++n)
        nodes.push_back(std::lerp(range.from, range.to,
                                  (1 - std::cos(std::numbers::pi * n / (count - 1))) / 2));
}

std::vector<double> TurnArc::weightsAt(std::span<const double> places) const
{
    constexpr double nearest = 1e-100; // Keeps a place that is on a node from dividing by zero.
    const double middle = (nodes.front() + nodes.back()) / 2;
    std::vector<double> all(places.size() * nodes.size());
    for (std::size_t n = 0; n < places.size(); ++n) {
        const double place = middle + std::remainder(places[n] - middle, fullTurn);
        const std::span weights = std::span(all).subspan(n * nodes.size(), nodes.size());
        double sum = 0;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            const double gap = place - nodes[node];
            const double own = node == 0 || node + 1 == nodes.size() ? 0.5 : 1;
            sum += weights[node] =
                (node % 2 == 0 ? own : -own) / (gap + std::copysign(nearest, gap));
        }
        for (double &weight : weights)
            weight /= sum;
    }
    return all;
}

} // namespace beamheat
