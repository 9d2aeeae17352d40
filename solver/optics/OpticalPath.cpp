#include "optics/OpticalPath.h"

#include "optics/LightRoute.h"
#include "optics/Polynomials.h"
#include "store/FrameNodes.h"
#include "text/Errors.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace beamheat {
namespace {

std::vector<double> midpointsOf(std::span<const double> faces)
{
    std::vector<double> centres;
    for (std::size_t n = 1; n < faces.size(); ++n)
        centres.push_back(std::midpoint(faces[n - 1], faces[n]));
    return centres;
}

/// A high-order polynomial is of no use across a sudden change of cell size.
bool isEvenlyGraded(std::span<const double> faces)
{
    for (std::size_t n = 2; n < faces.size(); ++n) {
        const double ratio = (faces[n] - faces[n - 1]) / (faces[n - 1] - faces[n - 2]);
        if (ratio > 3 || ratio < 1.0 / 3)
            return false;
    }
    return true;
}

/// Weights for ∫ f dz over one layer from f at its cells' centres. Each cell integrates the quartic
/// through the five centres nearest to it.
std::vector<double> layerWeights(std::span<const double> faces)
{
    const std::vector<double> centres = midpointsOf(faces);
    const int cells = static_cast<int>(centres.size());
    const int points = std::min(cells, 5);
    const std::vector<WeightedNode> rule = legendreRule(3);
    std::vector<double> weights(cells);
    std::vector<double> shares(points);
    for (int cell = 0; cell < cells; ++cell) {
        const double half = (faces[cell + 1] - faces[cell]) / 2;
        const int first = std::clamp(cell - points / 2, 0, cells - points);
        if (!isEvenlyGraded(faces.subspan(first, points + 1))) {
            weights[cell] += 2 * half;
            continue;
        }
        for (const WeightedNode &node : rule) {
            polynomialWeights(std::span(centres).subspan(first, points),
                              centres[cell] + half * node.position, shares);
            for (int n = 0; n < points; ++n)
                weights[first + n] += half * node.weight * shares[n];
        }
    }
    return weights;
}

std::vector<double> pathPerKelvin(const Case &heatCase, const Mesh &mesh)
{
    if (mesh.contacts.size() + 1 != heatCase.layers.size())
        throw InputError("The frame does not have the case's layers: case.toml has been edited.");
    const LightRoute route = routeOf(heatCase);
    std::vector<double> weights = sliceWeights(mesh);
    for (const AxialNode &node : axialNodesOf(mesh))
        if (node.plane < 0)
            weights[node.slice] *=
                route.crosses(node.layer)
                    ? route.crossings() *
                          heatCase.layers[node.layer].material.thermoOptic.value_or(0)
                    : 0;
    return weights;
}

std::vector<double> pathsOfFrame(const Case &heatCase, const FrameFile &frame)
{
    const Mesh &mesh = frame.mesh();
    constexpr std::int64_t cellsAtOnce = 1 << 18;
    const auto step = static_cast<int>(
        std::max<std::int64_t>(1, cellsAtOnce / (std::int64_t{mesh.sectors} * mesh.slices())));
    FrameSelection selection = FrameSelection::whole(mesh);
    std::vector<double> paths;
    for (int ring = 0; ring < mesh.rings(); ring += step) {
        selection.rings.resize(std::min(step, mesh.rings() - ring));
        std::iota(selection.rings.begin(), selection.rings.end(), ring);
        const std::vector<double> part = pathsThrough(heatCase, mesh, frame.read(selection).cells);
        paths.insert(paths.end(), part.begin(), part.end());
    }
    return paths;
}

constexpr int mostPathPoints = 8;

/// The sectors around an angle, with their weights.
struct SectorBlend {
    SectorBlend(const Mesh &mesh, double angle, int count) : sectors(mesh.sectors), points(count)
    {
        if (sectors == 1)
            return;
        const std::int64_t own = mesh.sectorAt(angle);
        const std::int64_t start = own + (angle < mesh.sectorCentre(own) ? 0 : 1) - points / 2;
        std::array<double, mostPathPoints> centres{};
        for (int n = 0; n < points; ++n)
            centres[n] = mesh.sectorCentre(start + n);
        first = static_cast<int>(start % sectors) + sectors;
        polynomialWeights(std::span(centres).first(points), angle, weights);
    }

    double of(const double *ring) const
    {
        if (sectors == 1)
            return *ring;
        double sum = 0;
        for (int n = 0; n < points; ++n)
            sum += weights[n] * ring[(first + n) % sectors];
        return sum;
    }

    int sectors;
    int points;
    int first = 0;
    std::array<double, mostPathPoints> weights{};
};

} // namespace

std::vector<double> sliceWeights(const Mesh &mesh)
{
    std::vector<double> weights;
    for (std::size_t layer = 0; layer <= mesh.contacts.size(); ++layer) {
        const std::size_t first = weights.size();
        const int last = layer < mesh.contacts.size() ? mesh.contacts[layer] : mesh.slices();
        std::ranges::copy(layerWeights(std::span(mesh.axialFaces).subspan(first, last + 1 - first)),
                          std::back_inserter(weights));
    }
    return weights;
}

std::vector<double> pathsThrough(const Case &heatCase, const Mesh &mesh,
                                 std::span<const double> cells)
{
    const std::vector<double> weights = pathPerKelvin(heatCase, mesh);
    std::vector<double> paths;
    for (std::size_t first = 0; first < cells.size(); first += weights.size())
        paths.push_back(std::inner_product(weights.begin(), weights.end(), &cells[first], 0.0));
    return paths;
}

OpticalPath::OpticalPath(const Mesh &mesh, double time, std::vector<double> paths)
    : m_walls{mesh.radialFaces.front(), mesh.radialFaces.back()},
      m_radii(midpointsOf(mesh.radialFaces)), m_mesh(mesh), m_time(time), m_paths(std::move(paths))
{
}

OpticalPath OpticalPath::ofComponent(const Mesh &mesh, double time, std::vector<double> values)
{
    OpticalPath component(mesh, time, std::move(values));
    component.m_farSign = -1;
    return component;
}

OpticalPath::OpticalPath(const Case &heatCase, const FrameFile &frame)
    : OpticalPath(frame.mesh(), frame.time(), pathsOfFrame(heatCase, frame))
{
}

OpticalPath OpticalPath::ofEighthOrder() const
{
    OpticalPath other = *this;
    other.m_points = mostPathPoints;
    return other;
}

double OpticalPath::at(Point2 point) const
{
    const double r = std::clamp(std::hypot(point.x, point.y), m_walls.from, m_walls.to);
    const double angle = std::atan2(point.y, point.x);
    // Without a bore a diameter goes on through the axis: ring −1 − n is ring n on the far side.
    const int rings = static_cast<int>(m_radii.size());
    const int lowest = m_walls.from > 0 ? 0 : -rings;
    const int points = std::min(m_points, rings - lowest);
    const auto above = static_cast<int>(std::ranges::upper_bound(m_radii, r) - m_radii.begin());
    const int first = std::clamp(above - points / 2, lowest, rings - points);

    const SectorBlend near(m_mesh, angle, m_points);
    const SectorBlend far =
        first < 0 ? SectorBlend(m_mesh, angle + std::numbers::pi, m_points) : near;
    std::array<double, mostPathPoints> nodes{};
    std::array<double, mostPathPoints> values{};
    for (int n = 0; n < points; ++n) {
        const bool isFar = first + n < 0;
        const std::size_t ring = isFar ? -1 - first - n : first + n;
        nodes[n] = isFar ? -m_radii[ring] : m_radii[ring];
        values[n] =
            (isFar ? m_farSign : 1) * (isFar ? far : near).of(&m_paths[ring * m_mesh.sectors]);
    }
    std::array<double, mostPathPoints> weights{};
    polynomialWeights(std::span(nodes).first(points), r, weights);
    return std::inner_product(weights.begin(), weights.end(), values.begin(), 0.0);
}

} // namespace beamheat
