#include "heat/physics/RoughEdges.h"

#include "light/BeamMotion.h"
#include "light/Irradiance.h"

#include <algorithm>
#include <cmath>

namespace beamheat {

RoughEdges::RoughEdges(const Case &heatCase, const BoundaryMap &boundaries)
    : m_case(heatCase), m_thickness(layerDepths(heatCase).back())
{
    for (const BoundaryEdge &edge : boundaries.edges()) {
        if (edge.isSingular())
            m_singular.push_back(edge);
        else if (edge.isAngular)
            m_sharp.push_back(edge);
    }
    for (const Beam &beam : spotsOf(heatCase))
        if (beam.profile == Profile::TopHat && !isCentred(beam) &&
            !floodsFace(beam, heatCase.sample))
            m_beams.push_back(beam);
}

bool RoughEdges::hasSingularAngle() const
{
    return std::ranges::any_of(m_singular, &BoundaryEdge::isAngular);
}

bool RoughEdges::hasSingularPatch() const
{
    return !std::ranges::all_of(m_singular, &BoundaryEdge::isCorner);
}

double RoughEdges::reach(const BoundaryEdge &edge) const
{
    // An edge at one angle needs fine cells in all three coordinates, and so gets a wider zone.
    constexpr double ofAngularEdge = 0.06;
    constexpr double ofCircularEdge = 0.02;
    if (edge.isAngular)
        return ofAngularEdge * edge.r.to;
    const Sample &sample = m_case.sample;
    return ofCircularEdge * std::min({sample.radius - sample.boreRadius, edge.r.to, m_thickness});
}

double RoughEdges::beamEdgeBand() const
{
    // A narrower zone needs finer cells. The elements of stress would follow them, and take three
    // times as long.
    constexpr double withStress = 0.4;
    constexpr double forHeatAlone = 0.3;
    return m_case.stress ? withStress : forHeatAlone;
}

double RoughEdges::sharpReach() const
{
    double widest = 0;
    for (const BoundaryEdge &edge : m_sharp)
        widest = std::max(widest, reach(edge));
    for (const Beam &beam : m_beams)
        widest = std::max(widest, beamEdgeBand() * beamReach(beam));
    return widest;
}

bool RoughEdges::besideBeamEdge(double r, double theta, double time) const
{
    return std::ranges::any_of(m_beams, [&](const Beam &beam) {
        const BeamPose pose = poseInSample(beam, m_case.sample.spin, time);
        const double x = r * std::cos(theta) - pose.centre.x;
        const double y = r * std::sin(theta) - pose.centre.y;
        const double cosine = std::cos(pose.rotation);
        const double sine = std::sin(pose.rotation);
        return std::abs(std::hypot((cosine * x + sine * y) / beam.radius.x,
                                   (cosine * y - sine * x) / beam.radius.y) -
                        1) < beamEdgeBand();
    });
}

bool RoughEdges::nearBoundaryEdge(double r, double theta) const
{
    const auto near = [&](const BoundaryEdge &edge) {
        return edge.distanceTo(r, theta, edge.z.from) < reach(edge);
    };
    return std::ranges::any_of(m_singular, near) || std::ranges::any_of(m_sharp, near);
}

Zone RoughEdges::zoneAt(double r, double theta, double z) const
{
    const auto near = [&](const BoundaryEdge &edge) {
        return edge.distanceTo(r, theta, z) < reach(edge);
    };
    if (std::ranges::any_of(m_singular, near))
        return Zone::Singular;
    return std::ranges::any_of(m_sharp, near) ? Zone::Sharp : Zone::Smooth;
}

} // namespace beamheat
