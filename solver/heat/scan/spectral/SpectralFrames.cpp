#include "heat/scan/spectral/SpectralFrames.h"

#include "heat/scan/TrailFrames.h"

namespace beamheat {

SpectralFrames::SpectralFrames(const HeatProblem &problem, double shortest,
                               const Communicator &ranks, const std::optional<Placement> &placement)
    : m_grid(meshToDrawSpot(problem, shortest), ranks), m_placement(placement)
{
}

std::vector<Point2> SpectralFrames::pointsAt(std::span<const double> radii) const
{
    std::vector<Point2> points;
    for (const double radius : radii) {
        for (int sector = 0; sector < m_grid.mesh.sectors; ++sector) {
            const Point2 point = rotated({radius, 0}, m_grid.angle(sector));
            points.push_back(m_placement ? m_placement->onGrids(point) : point);
        }
    }
    return points;
}

std::vector<double> SpectralFrames::risesOf(const SpectralPicture &picture,
                                            std::span<const double> radii,
                                            std::span<const DepthInLayer> depths) const
{
    if (m_placement || picture.grid().origin != Point2{})
        return picture.rises(pointsAt(radii), depths);
    std::vector<double> angles(m_grid.mesh.sectors);
    for (int sector = 0; sector < m_grid.mesh.sectors; ++sector)
        angles[sector] = m_grid.angle(sector);
    const std::vector<double> bySector = picture.rises(angles, radii, depths);
    std::vector<double> rises(bySector.size());
    for (std::size_t ring = 0; ring < radii.size(); ++ring)
        for (std::size_t sector = 0; sector < angles.size(); ++sector)
            std::copy_n(&bySector[(sector * radii.size() + ring) * depths.size()], depths.size(),
                        &rises[(ring * angles.size() + sector) * depths.size()]);
    return rises;
}

void SpectralFrames::overlay(const SpectralPicture &patch, std::span<const double> radii,
                             std::span<const DepthInLayer> depths, std::span<double> rises) const
{
    const DepthAxis &through = patch.grid().depths;
    const std::vector<Point2> all = pointsAt(radii);
    std::vector<Point2> held;
    std::vector<std::size_t> columns;
    for (std::size_t n = 0; n < all.size(); ++n) {
        if (patch.grid().holds(all[n])) {
            held.push_back(all[n]);
            columns.push_back(n);
        }
    }
    const std::vector<double> own = patch.rises(held, depths);
    for (std::size_t depth = 0; depth < depths.size(); ++depth)
        for (std::size_t n = 0; n < held.size() && through.holds(depths[depth]); ++n)
            rises[columns[n] * depths.size() + depth] = own[n * depths.size() + depth];
}

void SpectralFrames::write(const SpectralMarch &march, const SpectralState &state, int index,
                           double time, RunObserver &observer) const
{
    const SpectralPicture picture = march.pictureOf(state.fine());
    std::optional<SpectralPicture> around;
    if (const auto &backdrop = state.backdrops[SpectralPlan::fine])
        around.emplace(march.pictureOf(backdrop->wholeAt(state.now)));
    const Mesh &mesh = m_grid.mesh;
    std::vector<double> radii;
    for (auto ring = static_cast<int>(m_grid.slab.first); ring < m_grid.slab.end(); ++ring)
        radii.push_back(m_grid.radius(ring));
    std::vector<DepthInLayer> levels(mesh.slices() + mesh.planes());
    for (int level = 0; level < std::ssize(levels); ++level)
        levels[level] = {m_grid.depth(level), m_grid.layerOf(level)};
    const auto slices = std::span(levels).first(mesh.slices());

    // [ring][sector][depth]
    const auto risesAt = [&](std::span<const double> atRadii,
                             std::span<const DepthInLayer> depths) {
        std::vector<double> rises = risesOf(around ? *around : picture, atRadii, depths);
        if (around)
            overlay(picture, atRadii, depths, rises);
        return rises;
    };
    const auto wallAt = [&](bool isOwned, double radius) {
        return isOwned ? risesAt(std::array{radius}, slices) : std::vector<double>();
    };
    std::vector<double> bore = wallAt(m_grid.ownsFirstRing(), mesh.radialFaces.front());
    if (!m_grid.hasBore() && !bore.empty()) // The axis is one line, however it is approached.
        for (std::size_t n = slices.size(); n < bore.size(); ++n)
            bore[n] = bore[n - slices.size()];
    // Most of the work is for each column, so its slices and planes are read together.
    const std::vector<double> columns = risesAt(radii, levels);
    std::vector<double> cells;
    std::vector<double> planes;
    cells.reserve(m_grid.cells());
    for (auto column = columns.begin(); column != columns.end(); column += std::ssize(levels)) {
        cells.insert(cells.end(), column, column + mesh.slices());
        planes.insert(planes.end(), column + mesh.slices(), column + std::ssize(levels));
    }
    observer.frame({index, time, &mesh, static_cast<int>(m_grid.slab.first),
                    static_cast<int>(m_grid.slab.count), cells, planes, bore,
                    wallAt(m_grid.ownsLastRing(), mesh.radialFaces.back())});
}

} // namespace beamheat
