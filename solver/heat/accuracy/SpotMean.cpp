#include "heat/accuracy/SpotMean.h"

#include <map>
#include <numbers>

namespace beamheat {
namespace {

constexpr int panelsInSpot = 24; ///< Each is about half a standard deviation.
constexpr int nodesInPanel = 4;

/// A rule over `range` that follows both the spot and the cells, which `faces` part.
std::vector<WeightedNode> spotRule(Interval range, std::vector<double> faces)
{
    if (!(range.from < range.to))
        return {};
    std::erase_if(faces, [&](double face) { return face <= range.from || face >= range.to; });
    for (int n = 0; n <= panelsInSpot; ++n)
        faces.push_back(std::lerp(range.from, range.to, 1.0 * n / panelsInSpot));
    std::ranges::sort(faces);
    static const std::vector<WeightedNode> panel = legendreRule(nodesInPanel);
    std::vector<WeightedNode> rule;
    for (std::size_t n = 1; n < faces.size(); ++n)
        for (const auto [position, weight] : panel)
            rule.push_back({std::lerp(faces[n - 1], faces[n], (position + 1) / 2),
                            weight * (faces[n] - faces[n - 1]) / 2});
    return rule;
}

} // namespace

Interval SpotRule::anglesOf(const Place &place)
{
    const double reach = spotReach * place.spotRadius;
    const double half = place.r > reach ? std::asin(reach / place.r) : std::numbers::pi;
    return {place.theta - half, place.theta + half};
}

SpotRule::SpotRule(const Place &place, Interval within, std::vector<double> radialFaces,
                   std::vector<double> angularFaces)
    : radii(spotRule({std::max(within.from, place.r - spotReach * place.spotRadius),
                      std::min(within.to, place.r + spotReach * place.spotRadius)},
                     std::move(radialFaces))),
      angles(spotRule(anglesOf(place), std::move(angularFaces))), m_place(place)
{
    for (const WeightedNode &angle : angles)
        m_halfSines.push_back(std::sin((angle.position - place.theta) / 2));
}

double SpotRule::weightAt(std::size_t radius, std::size_t angle) const
{
    const auto [r, width] = radii[radius];
    const double squaredDistance = (r - m_place.r) * (r - m_place.r) +
                                   4 * r * m_place.r * m_halfSines[angle] * m_halfSines[angle];
    return r * width * angles[angle].weight *
           std::exp(-2 * squaredDistance / (m_place.spotRadius * m_place.spotRadius));
}

WeightedNodes spotMean(const Grid &grid, const Place &place, int points)
{
    const Mesh &mesh = grid.mesh;
    const Interval range = SpotRule::anglesOf(place);
    std::vector<double> faces;
    for (std::int64_t sector = mesh.sectorAt(range.from);
         mesh.sectors > 1 && mesh.angularFace(sector) < range.to; ++sector)
        faces.push_back(mesh.angularFace(sector));
    const SpotRule rule(place, {mesh.radialFaces.front(), mesh.radialFaces.back()},
                        mesh.radialFaces, std::move(faces));
    std::vector<Taps> angular;
    angular.reserve(rule.angles.size());
    for (const WeightedNode &angle : rule.angles)
        angular.push_back(angularTaps(grid, angle.position, points));
    Stencil ring = stencilAt(grid, {place.r, place.theta, place.z, place.layer}, points);
    const bool onPlane = ring.axial[0].index >= mesh.slices();

    std::map<std::pair<int, bool>, std::vector<double>> ofRings; // The weight of each sector.
    double total = 0;
    std::vector<double> sectors(mesh.sectors);
    for (std::size_t radius = 0; radius < rule.radii.size(); ++radius) {
        std::ranges::fill(sectors, 0);
        for (std::size_t n = 0; n < angular.size(); ++n) {
            const double weight = rule.weightAt(radius, n);
            total += weight;
            for (const Tap &tap : angular[n])
                sectors[tap.index] += weight * tap.weight;
        }
        for (const Tap &tap : radialTaps(grid, rule.radii[radius].position, points, !onPlane)) {
            std::vector<double> &sums = ofRings[{tap.index, tap.isOpposite}];
            sums.resize(sectors.size());
            for (std::size_t sector = 0; sector < sectors.size(); ++sector)
                sums[sector] += tap.weight * sectors[sector];
        }
    }
    WeightedNodes mean;
    for (const auto &[which, sums] : ofRings) {
        ring.radial = {{which.first, 1, which.second}};
        ring.angular.clear();
        for (int sector = 0; sector < mesh.sectors; ++sector)
            if (sums[sector] != 0)
                ring.angular.push_back({sector, sums[sector]});
        mean.add(grid, ring, 1 / total);
    }
    return mean;
}

} // namespace beamheat
