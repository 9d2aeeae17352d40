#include "heat/scan/spectral/SpotReading.h"

#include "heat/accuracy/SpotMean.h"
#include "light/Irradiance.h"

namespace beamheat {
namespace {

/// Every other one. A panel between two then has twice as many points as the grid.
std::vector<double> panelEndsOf(const SpectralAxis &axis)
{
    std::vector<double> ends;
    for (std::size_t node = 0; node < axis.nodes.size(); node += 2)
        ends.push_back(axis.nodes[node]);
    return ends;
}

/// With their images, and within half a turn of `middle`.
std::vector<double> panelEndsAround(const SpectralAxis &angles, double middle)
{
    const AxisMap &map = angles.map();
    std::vector<double> ends = panelEndsOf(angles);
    if (map.kind == AxisMap::Kind::MirroredTurn || map.kind == AxisMap::Kind::MirroredSector)
        for (const double end : panelEndsOf(angles))
            ends.push_back(2 * map.range.from - end);
    for (double &end : ends)
        end = middle + std::remainder(end - middle, fullTurn);
    return ends;
}

} // namespace

double spotMeanOn(const SpectralPicture &picture, const Sample &sample, const Probe &probe,
                  DepthInLayer depth)
{
    const SpectralGrid &grid = picture.grid();
    const auto [angle, offset] = grid.polarOf(probe.position);
    const Place place{.r = offset, .theta = angle, .spotRadius = probe.radius};
    const SpotRule rule(place, grid.rings.map().range, panelEndsOf(grid.rings),
                        panelEndsAround(grid.angles, place.theta));
    if (rule.radii.empty())
        return 0;
    const auto positionsOf = [](const std::vector<WeightedNode> &nodes) {
        std::vector<double> positions(nodes.size());
        std::ranges::transform(nodes, positions.begin(), &WeightedNode::position);
        return positions;
    };
    const std::vector<double> rises =
        picture.rises(positionsOf(rule.angles), positionsOf(rule.radii), std::array{depth});
    double sum = 0;
    for (std::size_t n = 0; n < rises.size(); ++n)
        sum += rises[n] * rule.weightAt(n % rule.radii.size(), n / rule.radii.size());
    Beam weighing;
    weighing.radius = {probe.radius, probe.radius};
    return sum / (fullTurn / 4 * probe.radius * probe.radius *
                  landedShare(weighing, {.centre = probe.position}, sample));
}

} // namespace beamheat
