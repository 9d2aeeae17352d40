#pragma once

#include "heat/physics/BoundaryMap.h"

namespace beamheat {

/// How far the tolerance holds at a point.
enum class Zone : std::uint8_t {
    Smooth,
    /// Beside a jump in flux that the mesh cannot follow closely: the edge of a top hat off the
    /// axis, or a patch's edge at one angle. The gradient is unbounded there. Probes and the peak
    /// must still meet the tolerance; frames that do not are reported.
    Sharp,
    Singular ///< Beside the edge of a held patch or a jump in held temperature: exempt.
};

/// The lines beside which the exact solution is not smooth and the mesh cannot make up for it.
class RoughEdges
{
public:
    RoughEdges(const Case &heatCase, const BoundaryMap &boundaries);

    const std::vector<BoundaryEdge> &singular() const { return m_singular; }
    bool hasSingularAngle() const;
    bool hasSingularPatch() const; ///< Whether any of them is no corner.
    bool hasSharpBeams() const { return !m_beams.empty(); }
    bool hasSharpZones() const { return !m_sharp.empty() || !m_beams.empty(); }
    bool isEmpty() const { return m_singular.empty() && m_sharp.empty() && m_beams.empty(); }

    /// The half width of an edge's zone.
    double reach(const BoundaryEdge &edge) const;
    /// That of a top hat's edge, over its radius.
    double beamEdgeBand() const;
    double sharpReach() const; ///< Of the widest Sharp zone.

    /// Whether the line along z at (r, θ) is beside a top hat's edge.
    bool besideBeamEdge(double r, double theta, double time) const;
    /// Whether that line enters the zone of any edge of the boundary.
    bool nearBoundaryEdge(double r, double theta) const;
    /// By the boundary's edges alone.
    Zone zoneAt(double r, double theta, double z) const;

private:
    const Case &m_case;
    std::vector<BoundaryEdge> m_singular;
    std::vector<BoundaryEdge> m_sharp;
    std::vector<Beam> m_beams;
    double m_thickness;
};

} // namespace beamheat
