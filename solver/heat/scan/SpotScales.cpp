#include "heat/scan/SpotScales.h"

#include "heat/physics/HeatReach.h"
#include "light/BeamMotion.h"

namespace beamheat {

SpotScales::SpotScales(const HeatProblem &problem, double shortest)
    : m_case(problem.heatCase), m_beam(m_case.beams.front()),
      m_detailsInLeg(1.6 * std::pow(m_case.run.tolerance, 0.2)),
      m_reachExponent(std::log(1000 / m_case.run.tolerance))
{
    for (const Layer &layer : m_case.layers) {
        const Material &material = layer.material;
        const double diffusivity = material.conductivityInPlane.at(problem.initial()) /
                                   (material.density * material.specificHeat.at(problem.initial()));
        m_diffusivities = {std::min(m_diffusivities.from, diffusivity),
                           std::max(m_diffusivities.to, diffusivity)};
    }
    // Moving a jump in flux by a share of the skin changes the rise beside it by about that share.
    constexpr double tolerancesInJump = 3;
    constexpr double softEdgeShare = 0.5; // A super-Gaussian's edge has a sharp foot.
    const double skin = std::min(m_beam.radius.x, std::sqrt(m_diffusivities.from * shortest));
    m_freshDetail = m_beam.profile == Profile::TopHat
                        ? tolerancesInJump * m_case.run.tolerance * skin
                        : (hasEdge() ? softEdgeShare : 1) * detailSize(m_beam);
}

double SpotScales::detailAfter(double age) const
{
    return std::sqrt(m_freshDetail * m_freshDetail + 8 * m_diffusivities.from * age);
}

double SpotScales::reachAfter(double age) const
{
    return reachFromCentre(m_beam, m_diffusivities.to * age, m_reachExponent);
}

double SpotScales::legTime(double time, double age, double limit, double parts) const
{
    // A circle that is smaller than the heat is no polynomial either, over much of a turn.
    constexpr double radiansForDetail = 2.5;
    const bool circles = m_beam.path && m_beam.path->kind == PathKind::Circle;
    const double turning =
        fullTurn * std::abs((circles ? m_beam.path->rate : 0) - m_case.sample.spin);
    if (turning > 0)
        limit = std::min(limit, radiansForDetail * m_detailsInLeg / parts / turning);
    return timeToMove(m_beam, m_case.sample.spin, time, m_detailsInLeg / parts * detailAfter(age),
                      limit);
}

} // namespace beamheat
