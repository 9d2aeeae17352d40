#pragma once

#include "heat/mesh/Grid.h"

namespace beamheat {

/// The sectors on one side of a mirror plane, on which a case that has one is solved. Each stands
/// for itself and its image, so they are stretched to a whole turn, and every sum over them is that
/// of the whole sample. No heat crosses the plane.
class MirroredHalf
{
public:
    /// `whole` has a `mirrorSector`.
    MirroredHalf(const GradedMesh &whole, const Communicator &ranks);
    MirroredHalf(const MirroredHalf &) = delete;

    const Grid &grid() const { return m_grid; }

    Node inHalf(Node node) const { return {node.ring, m_halfOf[node.sector], node.level}; }
    Node inWhole(Node node) const { return {node.ring, wholeOf(node.sector), node.level}; }

    /// Adds a field of `grid` to one of the whole sample.
    void addUnfolded(std::span<const double> half, std::span<double> whole) const;
    /// One side of a field of the whole sample.
    std::vector<double> folded(std::span<const double> whole) const;
    /// As `footprintOn`, for the rows of `grid`.
    Footprint footprint(const Beam &beam, const BeamPose &pose, bool precise) const;

private:
    int wholeOf(int sector) const { return (m_first + sector) % m_whole.sectors; }
    /// Calls `visit(index in the half, index in the whole, count)` for each row of the whole.
    template <typename Visit>
    void forEachRow(const Visit &visit) const;

    Mesh m_whole;
    int m_first;
    std::vector<int> m_halfOf; ///< Each sector of the whole.
    Grid m_grid;
};

} // namespace beamheat
