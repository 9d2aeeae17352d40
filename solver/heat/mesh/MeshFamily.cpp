#include "heat/mesh/MeshFamily.h"

#include "heat/mesh/Features.h"

#include <numeric>
#include <ranges>

namespace beamheat {
namespace {

/// Cuts `range` at `breaks` into segments, each with cells of its own however short it is.
void appendSegments(Interval range, std::vector<double> breaks,
                    const std::vector<Feature> &features, std::vector<GradedSegment> &segments)
{
    const double rounding = 1e-9 * (range.to - range.from) + 1e-12 * range.to;
    std::erase_if(breaks, [&](double at) { return at > range.to - rounding; });
    std::ranges::sort(breaks);
    breaks.push_back(range.to);
    double from = range.from;
    for (const double to : breaks) {
        if (to - from < rounding && to != range.to)
            continue;
        std::vector<Feature> all = features;
        for (Feature &feature : all) // Finer cells would be lost in the rounding of their faces.
            feature.core = std::max(feature.core, 1e-10 * to);
        all.push_back({{from, to}, (to - from) / 0.45});
        segments.emplace_back(Interval{from, to},
                              [&](double at) { return combinedDensity(all, at); });
        from = to;
    }
}

/// Shares `cells` among the segments by weight, with one at least for each.
std::vector<int> apportion(const std::vector<GradedSegment> &segments, int cells)
{
    std::vector<int> counts(segments.size(), 1);
    for (int left = cells - static_cast<int>(segments.size()); left > 0; --left) {
        std::size_t coarsest = 0;
        for (std::size_t n = 1; n < segments.size(); ++n)
            if (segments[n].weight() / (counts[n] + 0.5) >
                segments[coarsest].weight() / (counts[coarsest] + 0.5))
                coarsest = n;
        ++counts[coarsest];
    }
    return counts;
}

void layFaces(const std::vector<GradedSegment> &segments, const std::vector<int> &counts,
              double start, std::vector<double> &faces, std::vector<int> &breaks)
{
    faces = {start};
    breaks = {0};
    for (std::size_t n = 0; n < segments.size(); ++n) {
        segments[n].appendFaces(counts[n], faces);
        breaks.push_back(breaks.back() + counts[n]);
    }
}

} // namespace

MeshFamily::MeshFamily(const HeatProblem &problem, double shortest, const std::optional<Pool> &pool)
    : m_problem(problem)
{
    MeshNeeds needs = findMeshNeeds(problem, shortest, pool);
    const Case &heatCase = problem.heatCase;
    if (heatCase.mesh && heatCase.mesh->cells) { // Too few cells cannot follow every edge.
        const auto [rings, sectors, slices] = *heatCase.mesh->cells;
        if (rings <= std::ssize(needs.radialBreaks))
            needs.radialBreaks.clear();
        if (slices < std::ssize(needs.axialBreaks) + std::ssize(heatCase.layers))
            needs.axialBreaks.clear();
    }
    const Interval across{heatCase.sample.boreRadius, heatCase.sample.radius};
    needs.radial.push_back({across, (across.to - across.from) / 2});
    appendSegments(across, needs.radialBreaks, needs.radial, m_radial);
    for (std::size_t layer = 0; layer < heatCase.layers.size(); ++layer) {
        const Interval range{problem.depths[layer], problem.depths[layer + 1]};
        needs.axial[layer].push_back({range, std::max(across.to, problem.thickness() / 4)});
        appendSegments(range, needs.axialBreaks, needs.axial[layer], m_axial);
    }

    m_sectors = SectorFamily(problem, needs);
}

std::vector<double> MeshFamily::baseCells(const std::vector<GradedSegment> &segments,
                                          double resolution) const
{
    std::vector<double> counts;
    counts.reserve(segments.size());
    for (const GradedSegment &segment : segments)
        counts.push_back(segment.baseCells(resolution));
    return counts;
}

std::array<double, 3> MeshFamily::cells(double resolution, int multiple) const
{
    if (const std::optional<FixedMesh> &fixed = m_problem.heatCase.mesh) {
        const std::array<int, 3> counts = fixed->cells.value_or(
            std::array{static_cast<int>(fixed->radialFaces.size()) - 1, fixed->sectors,
                       static_cast<int>(fixed->axialFaces.size()) - 1});
        return {1.0 * counts[0], 1.0 * counts[1], 1.0 * counts[2]};
    }
    const auto total = [&](const std::vector<GradedSegment> &segments) {
        const std::vector<double> counts = baseCells(segments, resolution);
        return multiple * std::reduce(counts.begin(), counts.end());
    };
    return {m_problem.oneDimensional ? 1 : total(m_radial),
            m_problem.axisymmetric ? 1 : multiple * m_sectors.baseCount(resolution),
            total(m_axial)};
}

GradedMesh MeshFamily::mesh(double resolution, int multiple) const
{
    const std::optional<FixedMesh> &fixed = m_problem.heatCase.mesh;
    const std::array<double, 3> totals = cells(resolution, multiple);
    const auto counts = [&](const std::vector<GradedSegment> &segments, double total) {
        if (fixed || total == 1)
            return apportion(segments, static_cast<int>(total));
        std::vector<int> refined;
        for (const double base : baseCells(segments, resolution))
            refined.push_back(multiple * static_cast<int>(base));
        return refined;
    };

    GradedMesh graded;
    Mesh &mesh = graded.mesh;
    mesh.sectors = static_cast<int>(totals[1]);
    mesh.angularFaces = m_sectors.faces(resolution, multiple);
    if (const std::optional<double> mirror = m_sectors.mirror()) {
        const auto offPlane = [&](int sector) {
            return std::abs(std::remainder(mesh.angularFace(sector) - *mirror, fullTurn));
        };
        graded.mirrorSector = std::ranges::min(std::views::iota(0, mesh.sectors), {}, offPlane);
    }
    if (fixed && !fixed->cells) {
        mesh.radialFaces = fixed->radialFaces;
        mesh.axialFaces = fixed->axialFaces;
        graded.radialBreaks = {0, mesh.rings()};
    } else {
        layFaces(m_radial, counts(m_radial, totals[0]), m_problem.heatCase.sample.boreRadius,
                 mesh.radialFaces, graded.radialBreaks);
        layFaces(m_axial, counts(m_axial, totals[2]), 0, mesh.axialFaces, graded.axialBreaks);
    }
    std::vector<int> layerFaces;
    layerFaces.reserve(m_problem.depths.size());
    for (const double depth : m_problem.depths)
        layerFaces.push_back(static_cast<int>(std::ranges::lower_bound(mesh.axialFaces, depth) -
                                              mesh.axialFaces.begin()));
    mesh.contacts.assign(layerFaces.begin() + 1, layerFaces.end() - 1);
    if (graded.axialBreaks.empty())
        graded.axialBreaks = layerFaces;
    return graded;
}

} // namespace beamheat
