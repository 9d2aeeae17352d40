#include "heat/scan/TrailFrames.h"

#include "light/Absorption.h"
#include "model/BeamGeometry.h"

namespace beamheat {
namespace {

/// Whether the beam passes a lens of its own making. That is read from the frames, as stress is.
bool isWindow(const Case &heatCase)
{
    constexpr double slightShare = 0.1;
    const Beam &beam = heatCase.beams.front();
    return beam.surfaceAbsorptance < slightShare && flowOf(heatCase, beam).atExit > slightShare &&
           hasThermoOptic(heatCase);
}

/// The finest mesh of time steps in depth, along which a lens is summed. Across, it is their
/// coarsest where a track makes that large, and coarser still where the frames would take longer to
/// write than the run to solve.
struct Drawing {
    MeshFamily family;
    double resolution;
    double resolutionAcross = resolution;
    int across;
    int inDepth = 4;

    Drawing(const HeatProblem &problem, MeshFamily ofSteps)
        : family(std::move(ofSteps)),
          resolution(problem.heatCase.run.tolerance < previewTolerance ? 0.85 : 0.5),
          across(problem.moves ? 2 : 4)
    {
        constexpr double cellsOfRun = 3e7;         // 240 MB, in about a second.
        constexpr Interval cellsOfFrame{1e6, 6e6}; // The second is still quick to show.
        constexpr double forSpot = 0.5;            // A radius keeps about two cells.
        const Case &heatCase = problem.heatCase;
        if (!problem.moves || heatCase.stress || isWindow(heatCase))
            return;
        family.preferFewerSectors();
        const Beam &beam = heatCase.beams.front();
        const double least = forSpot * detailSize(beam) / std::min(beam.radius.x, beam.radius.y);
        const double most =
            std::clamp(cellsOfRun / static_cast<double>(heatCase.run.frameTimes.size()),
                       cellsOfFrame.from, cellsOfFrame.to);
        resolutionAcross = std::clamp(resolution * std::sqrt(most / cells()),
                                      std::min(least, resolution), resolution);
    }

    double cells() const
    {
        const std::array<double, 3> counts = family.cells(resolutionAcross, across);
        return counts[0] * counts[1] * family.cells(resolution, inDepth)[2];
    }
};

} // namespace

GradedMesh meshToDrawSpot(const HeatProblem &problem, double shortest)
{
    const Drawing drawing(problem, MeshFamily(problem, shortest));
    const MeshFamily &family = drawing.family;
    GradedMesh graded = family.mesh(drawing.resolutionAcross, drawing.across);
    const GradedMesh fine = family.mesh(drawing.resolution, drawing.inDepth);
    graded.mesh.axialFaces = fine.mesh.axialFaces;
    graded.mesh.contacts = fine.mesh.contacts;
    graded.axialBreaks = fine.axialBreaks;
    return graded;
}

double cellsToDrawSpot(const HeatProblem &problem, const MeshFamily &family)
{
    return Drawing(problem, family).cells();
}

TrailFrames::TrailFrames(const HeatProblem &problem, double shortest, const Communicator &ranks)
    : m_grid(meshToDrawSpot(problem, shortest), ranks), m_levels(m_grid.levelsInDepth())
{
    for (const int level : m_levels)
        m_depths.push_back({.z = m_grid.depth(level), .layer = m_grid.layerOf(level)});
}

void TrailFrames::write(const Trail &trail, int index, double time, int threads,
                        RunObserver &observer) const
{
    const Mesh &mesh = m_grid.mesh;
    std::vector<Point2> points;
    for (auto ring = static_cast<int>(m_grid.slab.first); ring < m_grid.slab.end(); ++ring)
        for (int sector = 0; sector < mesh.sectors; ++sector)
            points.push_back(rotated({m_grid.radius(ring), 0}, m_grid.angle(sector)));
    points.emplace_back(); // The axis. No heat reaches a wall.
    const auto depths = static_cast<int>(m_levels.size());
    const std::vector<double> columns = trail.columnsAt(points, depths, threads);

    std::vector<double> cells(m_grid.cells());
    std::vector<double> planes(m_grid.rows() * mesh.planes());
    std::vector<double> axis(m_grid.ownsFirstRing() ? m_grid.ringSize() : 0);
    const std::vector<double> rim(m_grid.ownsLastRing() ? m_grid.ringSize() : 0);
    for (int depth = 0; depth < depths; ++depth) {
        const int level = m_levels[depth];
        const bool isSlice = level < mesh.slices();
        const auto riseAt = [&](std::int64_t point) {
            return std::max(columns[point * depths + depth], 0.0);
        };
        for (std::int64_t row = 0; row < m_grid.rows(); ++row)
            (isSlice ? cells[row * mesh.slices() + level]
                     : planes[row * mesh.planes() + level - mesh.slices()]) = riseAt(row);
        for (auto at = std::size_t(level); isSlice && !m_grid.hasBore() && at < axis.size();
             at += mesh.slices())
            axis[at] = riseAt(m_grid.rows());
    }
    observer.frame({index, time, &mesh, static_cast<int>(m_grid.slab.first),
                    static_cast<int>(m_grid.slab.count), cells, planes, axis, rim});
}

} // namespace beamheat
