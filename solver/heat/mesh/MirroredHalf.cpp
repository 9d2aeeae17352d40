#include "heat/mesh/MirroredHalf.h"

namespace beamheat {
namespace {

GradedMesh stretchedHalf(const GradedMesh &whole)
{
    GradedMesh half = whole;
    half.mirrorSector.reset();
    half.mesh.sectors /= 2;
    half.mesh.angularFaces.clear();
    const int first = *whole.mirrorSector;
    for (int face = 0; face <= half.mesh.sectors; ++face)
        half.mesh.angularFaces.push_back(
            2 * (whole.mesh.angularFace(first + face) - whole.mesh.angularFace(first)));
    return half;
}

} // namespace

MirroredHalf::MirroredHalf(const GradedMesh &whole, const Communicator &ranks)
    : m_whole(whole.mesh), m_first(*whole.mirrorSector), m_halfOf(m_whole.sectors),
      m_grid(stretchedHalf(whole), ranks)
{
    m_grid.asHalf = this;
    for (int sector = 0; sector < m_whole.sectors; ++sector)
        m_halfOf[wholeOf(sector)] = std::min(sector, m_whole.sectors - 1 - sector);
}

template <typename Visit>
void MirroredHalf::forEachRow(const Visit &visit) const
{
    const auto visitRings = [&](std::int64_t start, std::int64_t rings, int width) {
        for (std::int64_t ring = 0; ring < rings; ++ring)
            for (int sector = 0; sector < m_whole.sectors; ++sector)
                visit(start + (ring * m_grid.mesh.sectors + m_halfOf[sector]) * width,
                      2 * start + (ring * m_whole.sectors + sector) * width, width);
    };
    visitRings(0, m_grid.slab.count + 2, m_whole.slices());
    visitRings(m_grid.planesStart(), m_grid.slab.count, m_whole.planes());
}

void MirroredHalf::addUnfolded(std::span<const double> half, std::span<double> whole) const
{
    forEachRow([&](std::int64_t inHalf, std::int64_t inWhole, int count) {
#pragma omp simd
        for (int n = 0; n < count; ++n)
            whole[inWhole + n] += half[inHalf + n];
    });
}

std::vector<double> MirroredHalf::folded(std::span<const double> whole) const
{
    std::vector<double> half(m_grid.nodes());
    forEachRow([&](std::int64_t inHalf, std::int64_t inWhole, int count) {
        std::copy_n(&whole[inWhole], count, &half[inHalf]);
    });
    return half;
}

Footprint MirroredHalf::footprint(const Beam &beam, const BeamPose &pose, bool precise) const
{
    const LitRings own = m_grid.litRings();
    const Footprint whole =
        footprintOn({m_whole, own.first, own.count, own.sum}, beam, pose, precise);
    Footprint half{std::vector<double>(m_grid.rows()), whole.landed};
    for (std::int64_t ring = 0; ring < own.count; ++ring)
        for (int sector = 0; sector < m_whole.sectors; ++sector)
            half.shares[ring * m_grid.mesh.sectors + m_halfOf[sector]] +=
                whole.shares[ring * m_whole.sectors + sector];
    return half;
}

} // namespace beamheat
