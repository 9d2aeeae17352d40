#include "elastic/RiseGrid.h"

#include "measured/Geometry.h"
#include "model/Lagrange.h"

#include <numeric>

namespace beamheat {

RiseGrid::RiseGrid(Mesh mesh, double time, const NodeSource &source)
    : m_mesh(std::move(mesh)), m_time(time), m_nodes(nodePositions(m_mesh)), m_layerStarts{0}
{
    const std::vector<double> &depths = m_nodes[Axial];
    for (int node = 1; node < std::ssize(depths); ++node)
        if (depths[node] == depths[node - 1])
            m_layerStarts.push_back(node);
    m_layerStarts.push_back(static_cast<int>(depths.size()));
    m_values.reserve(m_nodes[Radial].size() * m_nodes[Angular].size() * depths.size());
    for (int node = 0; node < std::ssize(m_nodes[Radial]); ++node) {
        const std::vector<double> ring = source(node);
        m_values.insert(m_values.end(), ring.begin(), ring.end());
    }
    const auto [lowest, highest] = std::ranges::minmax(m_values);
    m_range = {lowest, highest};
}

int RiseGrid::wrapped(Axis axis, int node) const
{
    const int count = static_cast<int>(m_nodes[axis].size());
    return node >= 0 && node < count ? node : (node % count + count) % count;
}

double RiseGrid::position(Axis axis, int node) const
{
    return axis == Angular ? m_mesh.sectorCentre(node) : m_nodes[axis][node];
}

int RiseGrid::nodeFrom(Axis axis, double position) const
{
    if (axis != Angular)
        return static_cast<int>(std::ranges::lower_bound(m_nodes[axis], position) -
                                m_nodes[axis].begin());
    const auto own = static_cast<int>(m_mesh.sectorAt(position));
    return m_mesh.sectorCentre(own) < position ? own + 1 : own;
}

RiseGrid::Blend RiseGrid::trigonometricBlend(double angle) const
{
    const int count = m_mesh.sectors;
    Blend blend{0, std::vector<double>(count, 1)};
    for (int node = 0; node < count; ++node) {
        const double half = std::remainder(angle - m_nodes[Angular][node], fullTurn) / 2;
        if (half != 0)
            blend.weights[node] =
                std::sin(count * half) / count / (count % 2 == 0 ? std::tan(half) : std::sin(half));
    }
    return blend;
}

RiseGrid::Blend RiseGrid::blend(Axis axis, LinePlace place) const
{
    // So few equal sectors may hold a wave with hardly two to its length.
    constexpr int mostTrigonometric = 64;
    if (axis == Angular && m_mesh.hasEqualSectors() && m_mesh.sectors <= mostTrigonometric)
        return trigonometricBlend(place.position);

    int lowest = axis == Angular ? std::numeric_limits<int>::min() / 4 : 0;
    int end = axis == Angular ? -lowest : static_cast<int>(m_nodes[axis].size());
    for (std::size_t layer = 0; axis == Axial && layer + 1 < m_layerStarts.size(); ++layer) {
        lowest = m_layerStarts[layer];
        end = m_layerStarts[layer + 1];
        const double back = m_nodes[Axial][end - 1];
        if (place.position < back || (place.position == back && place.isBefore))
            break;
    }
    // A polynomial across a sudden change of cell size magnifies the errors of its values.
    constexpr double mostMagnification = 4;
    constexpr int mostPoints = 6;
    const int next = nodeFrom(axis, place.position);
    for (int points = std::min(mostPoints, end - lowest);; --points) {
        Blend blend{std::clamp(next - points / 2, lowest, end - points),
                    std::vector<double>(points)};
        std::array<double, mostPoints> positions{};
        for (int n = 0; n < points; ++n)
            positions[n] = position(axis, blend.first + n);
        polynomialWeights(std::span(positions).first(points), place.position, blend.weights);
        const auto addSize = [](double sum, double weight) { return sum + std::abs(weight); };
        if (points <= 2 || std::accumulate(blend.weights.begin(), blend.weights.end(), 0.0,
                                           addSize) <= mostMagnification)
            return blend;
    }
}

std::vector<double> RiseGrid::along(Axis axis, const std::vector<double> &values, std::size_t inner,
                                    const std::vector<LinePlace> &places) const
{
    std::vector<Blend> blends;
    blends.reserve(places.size());
    for (const LinePlace &place : places)
        blends.push_back(blend(axis, place));
    const std::size_t block = m_nodes[axis].size() * inner;
    std::vector<double> result(values.size() / block * places.size() * inner);
    double *to = result.data();
    for (std::size_t outer = 0; outer < values.size(); outer += block) {
        for (const Blend &each : blends) {
            int node = each.first;
            for (const double weight : each.weights) {
                const double *from = &values[outer + wrapped(axis, node++) * inner];
                for (std::size_t n = 0; n < inner; ++n)
                    to[n] += weight * from[n];
            }
            to += inner;
        }
    }
    return result;
}

std::vector<double> RiseGrid::at(const PlaceGrid &grid) const
{
    const std::size_t depths = m_nodes[Axial].size();
    std::vector<double> values =
        along(Radial, m_values, m_nodes[Angular].size() * depths, grid.radii);
    values = along(Angular, values, depths, grid.angles);
    return along(Axial, values, 1, grid.depths);
}

} // namespace beamheat
