#include "heat/scan/spectral/LatentAxis.h"

#include "model/Lagrange.h"

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

/// Of a cubic through four nodes, around the cell of `place`. Where cells grow steadily, it is one
/// in the logarithm of the distance, since one in the distance would ring.
void cubicWeights(std::array<double, 4> nodes, double place, std::span<double> weights)
{
    const double cell = nodes[2] - nodes[1];
    const auto [least, most] =
        std::minmax({cell / (nodes[1] - nodes[0]), (nodes[3] - nodes[2]) / cell});
    constexpr double evenWithin = 1e-3;
    if (const double growth = std::clamp(1.0, least, most) - 1;
        std::abs(growth) > evenWithin && place >= nodes[0] && place <= nodes[3]) {
        const auto mapped = [&, origin = nodes[1]](double x) {
            return std::log1p(growth * (x - origin) / cell);
        };
        place = mapped(place);
        std::ranges::transform(nodes, nodes.begin(), mapped);
    }
    polynomialWeights(nodes, place, weights);
}

} // namespace

LatentAxis::LatentAxis(std::vector<double> places, double itsPeriod)
    : nodes(std::move(places)), period(itsPeriod), range{nodes.front(), nodes.back()},
      lengths(nodes.size()), links(nodes.size() + 1)
{
    for (int n = 1; n < size() + (period > 0 ? 1 : 0); ++n) {
        const double gap = (n < size() ? nodes[n] : nodes.front() + period) - nodes[n - 1];
        links[n] = gap > 0 ? 1 / gap : 0;
        lengths[n - 1] += gap / 2;
        lengths[n % size()] += gap / 2;
    }
    links.front() = links.back();
}

double LatentAxis::leastGap() const
{
    double least = HUGE_VAL;
    for (int n = 1; n < size(); ++n)
        least = std::min(least, nodes[n] - nodes[n - 1]);
    return least;
}

std::optional<LatentAxis::Stencil> LatentAxis::stencilAt(double place) const
{
    if (period == 0) {
        const double rounding = 1e-9 * (range.to - range.from); // A wall is read on its nodes.
        if (!(place >= range.from - rounding && place <= range.to + rounding))
            return std::nullopt;
        return stencilAmong(0, size(), place);
    }
    place -= period * std::floor((place - nodes.front()) / period);
    const auto below = static_cast<int>(std::ranges::upper_bound(nodes, place) - nodes.begin()) - 1;
    Stencil stencil;
    std::array<double, 4> places{};
    for (int n = 0; n < std::ssize(places); ++n) {
        const int node = below - 1 + n;
        stencil.nodes[n] = (node + size()) % size();
        places[n] = nodes[stencil.nodes[n]] + (node < 0 ? -period : node >= size() ? period : 0);
    }
    cubicWeights(places, place, stencil.weights);
    stencil.around = {stencil.nodes[1], stencil.nodes[2]};
    return stencil;
}

LatentAxis::Stencil LatentAxis::stencilAmong(int first, int count, double place) const
{
    const auto own = std::span(nodes).subspan(first, count);
    const int below = std::clamp(
        static_cast<int>(std::ranges::upper_bound(own, place) - own.begin()) - 1, 0, count - 2);
    Stencil stencil{.around = {first + below, first + below + 1}};
    const int used = std::min(static_cast<int>(stencil.nodes.size()), count);
    const int from = std::clamp(below - 1, 0, count - used);
    if (used == std::ssize(stencil.nodes))
        cubicWeights({own[from], own[from + 1], own[from + 2], own[from + 3]}, place,
                     stencil.weights);
    else
        polynomialWeights(own.subspan(from, used), place, stencil.weights);
    for (int n = 0; n < std::ssize(stencil.nodes); ++n)
        stencil.nodes[n] = first + from + std::min(n, used - 1);
    return stencil;
}

} // namespace beamheat
