#include "heat/scan/spectral/SpectralFrames.h"

#include "heat/scan/TrailFrames.h"

namespace beamheat {

SpectralFrames::SpectralFrames(const HeatProblem &problem, double shortest,
                               const Communicator &ranks)
    : m_grid(meshToDrawSpot(problem, shortest), ranks)
{
}

void SpectralFrames::write(const SpectralMarch &march, const SpectralState &state, int index,
                           double time, RunObserver &observer) const
{
    const SpectralPicture picture = march.pictureOf(state.fine());
    std::optional<SpectralPicture> around;
    if (const auto &backdrop = state.backdrops[SpectralPlan::fine])
        around.emplace(march.pictureOf(backdrop->wholeAt(state.now)));
    const Mesh &mesh = m_grid.mesh;
    std::vector<double> angles(mesh.sectors);
    for (int sector = 0; sector < mesh.sectors; ++sector)
        angles[sector] = m_grid.angle(sector);
    std::vector<double> radii;
    for (auto ring = static_cast<int>(m_grid.slab.first); ring < m_grid.slab.end(); ++ring)
        radii.push_back(m_grid.radius(ring));
    std::vector<double> slices(mesh.slices());
    for (int slice = 0; slice < mesh.slices(); ++slice)
        slices[slice] = m_grid.depth(slice);

    // [ring][sector][depth]
    const auto risesAt = [&](std::span<const double> atRadii, std::span<const double> depths) {
        const std::vector<double> bySector = around
                                                 ? picture.rises(angles, atRadii, depths, *around)
                                                 : picture.rises(angles, atRadii, depths);
        std::vector<double> rises(bySector.size());
        for (std::size_t ring = 0; ring < atRadii.size(); ++ring)
            for (std::size_t sector = 0; sector < angles.size(); ++sector)
                std::copy_n(&bySector[(sector * atRadii.size() + ring) * depths.size()],
                            depths.size(), &rises[(ring * angles.size() + sector) * depths.size()]);
        return rises;
    };
    const auto wallAt = [&](bool isOwned, double radius) {
        return isOwned ? risesAt(std::array{radius}, slices) : std::vector<double>();
    };
    std::vector<double> bore = wallAt(m_grid.ownsFirstRing(), mesh.radialFaces.front());
    if (!m_grid.hasBore() && !bore.empty()) // The axis is one line, however it is approached.
        for (std::size_t n = slices.size(); n < bore.size(); ++n)
            bore[n] = bore[n - slices.size()];
    observer.frame({index, time, &mesh, static_cast<int>(m_grid.slab.first),
                    static_cast<int>(m_grid.slab.count), risesAt(radii, slices),
                    risesAt(radii, std::array{0.0, mesh.axialFaces.back()}), bore,
                    wallAt(m_grid.ownsLastRing(), mesh.radialFaces.back())});
}

} // namespace beamheat
