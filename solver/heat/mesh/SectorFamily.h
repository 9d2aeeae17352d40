#pragma once

#include "heat/mesh/Features.h"
#include "model/Results.h"

namespace beamheat {

/// The sectors of a case's meshes: equal, for the fast transform, or graded where that takes so
/// many fewer that a dense transform is the quicker.
class SectorFamily
{
public:
    SectorFamily() = default;
    SectorFamily(const HeatProblem &problem, const MeshNeeds &needs);

    /// For meshes that are only drawn on, and so need no transform.
    void preferFewer();

    bool areEqual() const { return m_areEqual; }
    /// Whether every patch edge that lies at one angle falls between sectors.
    bool alignsEdges() const { return m_unit > 0 || !areEqual(); }

    /// The angle of the case's mirror plane, if the sectors have it too.
    std::optional<double> mirror() const
    {
        return m_isMirrored && !m_areEqual ? std::optional(m_start) : std::nullopt;
    }

    double baseCount(double resolution) const;
    /// For Mesh::angularFaces.
    std::vector<double> faces(double resolution, int multiple) const;

private:
    double equalCount(double resolution) const;
    double gradedCount(double resolution) const;

    bool m_areEqual = true;
    double m_density = 0; ///< Of equal sectors, per radian.
    int m_unit = 0;       ///< Their count is a multiple of this.
    std::vector<GradedSegment> m_graded;
    double m_start = 0;        ///< Of the first segment.
    bool m_isMirrored = false; ///< The one segment is half a turn.
};

} // namespace beamheat
