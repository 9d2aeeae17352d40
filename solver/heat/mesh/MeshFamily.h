#pragma once

#include "heat/mesh/Pool.h"
#include "heat/mesh/SectorFamily.h"
#include "heat/physics/HeatProblem.h"
#include "model/Results.h"

namespace beamheat {

/// A mesh, with the faces between which its spacing and the solution are smooth.
struct GradedMesh {
    Mesh mesh;
    std::vector<int> radialBreaks; ///< Indices of faces, the first and last among them.
    std::vector<int> axialBreaks;
    /// Where the case and the mesh have a mirror plane: the sector that begins on it.
    std::optional<int> mirrorSector;
};

/// The meshes of one case. They share one grading, so their errors differ only in size.
class MeshFamily
{
public:
    /// `shortest` is the shortest time from an edge of the power history to a report.
    MeshFamily(const HeatProblem &problem, double shortest, const std::optional<Pool> &pool = {});

    void preferFewerSectors() { m_sectors.preferFewer(); }

    /// The cells in r, θ and z of `mesh(resolution, multiple)`, which may be too many for an int.
    std::array<double, 3> cells(double resolution, int multiple) const;
    /// A base mesh of `resolution` with each cell cut in `multiple` parts each way; or the fixed
    /// mesh.
    GradedMesh mesh(double resolution, int multiple) const;

    /// Whether every patch edge that lies at one angle falls between sectors.
    bool alignsAngularEdges() const { return m_sectors.alignsEdges(); }
    bool hasEqualSectors() const { return m_sectors.areEqual(); }
    /// Whether half of the sectors are solved for.
    bool isMirrored() const { return m_sectors.mirror().has_value(); }

private:
    std::vector<double> baseCells(const std::vector<GradedSegment> &segments,
                                  double resolution) const;

    const HeatProblem &m_problem;
    std::vector<GradedSegment> m_radial;
    std::vector<GradedSegment> m_axial;
    SectorFamily m_sectors;
};

} // namespace beamheat
