#include "heat/scan/spectral/LatentGrid.h"

#include "heat/physics/HeatReach.h"
#include "heat/scan/spectral/GridModes.h"
#include "model/Lagrange.h"

namespace beamheat {
namespace {

std::array<double, 2> coolingAtEnds(const HeatProblem &problem, const LatentGrid::Axis &depths)
{
    const auto rateAt = [&](Face face, bool isReached, double length) {
        return isReached ? faceRateOf(problem, face, length) : 0;
    };
    return {rateAt(Face::Front, depths.nodes.front() == 0, depths.lengths.front()),
            rateAt(Face::Back, depths.nodes.back() == problem.thickness(), depths.lengths.back())};
}

Eigenpairs modesOfChain(const LatentGrid::Axis &axis, std::array<double, 2> cooling)
{
    const std::size_t count = axis.size();
    std::vector<double> factor((count + 1) * count);
    factor.front() = std::sqrt(cooling[0]);
    factor.back() = std::sqrt(cooling[1]);
    for (std::size_t n = 1; n < count; ++n) {
        factor[n * count + n] = std::sqrt(axis.links[n]);
        factor[n * count + n - 1] = -std::sqrt(axis.links[n]);
    }
    return eigenpairsOfFactor(std::move(factor), axis.lengths);
}

} // namespace

LatentGrid::Axis::Axis(std::vector<double> places)
    : nodes(std::move(places)), lengths(nodes.size()), links(nodes.size() + 1)
{
    for (std::size_t n = 1; n < nodes.size(); ++n) {
        const double gap = nodes[n] - nodes[n - 1];
        links[n] = 1 / gap;
        lengths[n - 1] += gap / 2;
        lengths[n] += gap / 2;
    }
}

std::optional<LatentGrid::Axis::Stencil> LatentGrid::Axis::stencilAt(double place) const
{
    if (!(place >= nodes.front() && place <= nodes.back()))
        return std::nullopt;
    Stencil stencil;
    const auto count = static_cast<int>(stencil.weights.size());
    stencil.below = std::min(
        static_cast<int>(std::ranges::upper_bound(nodes, place) - nodes.begin()) - 1, size() - 2);
    stencil.first = std::clamp(stencil.below - 1, 0, size() - count);
    polynomialWeights(std::span(nodes).subspan(stencil.first, count), place, stencil.weights);
    return stencil;
}

LatentGrid::LatentGrid(const HeatProblem &problem, const LatentLayout &layout)
    : behind(layout.behind), aside(layout.aside), depths(layout.depths),
      anisotropy(anisotropyOf(problem)), cooling(coolingAtEnds(problem, depths)),
      asideModes(modesOfChain(aside, {})), depthModes(modesOfChain(depths, cooling))
{
}

std::vector<DepthInLayer> LatentGrid::depthsInLayer() const
{
    std::vector<DepthInLayer> places;
    places.reserve(depths.size());
    for (const double z : depths.nodes)
        places.push_back({z});
    return places;
}

} // namespace beamheat
