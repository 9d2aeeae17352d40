#include "heat/scan/spectral/FaintDrive.h"

#include "heat/physics/HeatReach.h"
#include "heat/physics/RoughHeating.h"
#include "light/WarmFace.h"

#include <numbers>
#include <numeric>

namespace beamheat {

FaintDrive::FaintDrive(const HeatProblem &problem)
    : m_problem(problem), m_inflows(problem.heatCase.boundaries.size())
{
    const Case &heatCase = problem.heatCase;
    const double duration = heatCase.run.duration;
    const double flatArea = problem.areaOf(Face::Front);
    // Of a face, for each unit of flux: it stands no further above the mean than a half space
    // rises.
    double halfSpace = 0;
    double contacts = 0;
    for (const Layer &layer : heatCase.layers) {
        const Material &material = layer.material;
        const double capacity = material.density * material.specificHeat.at(problem.initial());
        const double conductivity = std::min(material.conductivity.at(problem.initial()),
                                             material.conductivityInPlane.at(problem.initial()));
        halfSpace = std::max(
            halfSpace, 2 * std::sqrt(duration / (std::numbers::pi * conductivity * capacity)));
        contacts += 1 / layer.contactConductance.value_or(HUGE_VAL);
        m_resistance += layer.thickness / conductivity;
    }
    m_capacity = flatArea * capacityPerArea(problem);
    m_resistance += contacts;
    for (const FaceMap &map : problem.boundaries.faces()) {
        const Exposure &exposure = map.at(0, 0);
        const double area = problem.areaOf(map.face());
        m_conductance += exposure.heldRise ? HUGE_VAL : area * exposure.transfer;
        if (!exposure.drives())
            continue;
        m_inflows[map.owners().front()] += area * exposure.inflow;
        m_outflow +=
            exposure.heldRise.value_or(0) < 0 ? HUGE_VAL : area * std::max(-exposure.inflow, 0.0);
        m_change += exposure.heldRise ? HUGE_VAL
                                      : std::abs(exposure.inflow) *
                                            (halfSpace + contacts + area * duration / m_capacity);
    }
    if (problem.absorptionVaries && m_change > 0)
        m_change *=
            WarmFace(heatCase, heatCase.beams.front()).feedbackUpTo(RoughHeating(problem).rise);
}

double FaintDrive::beamHeat() const
{
    const Case &heatCase = m_problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    return heatShare(beam, crossLayers(heatCase, beam)) * PowerHistory::amplitude(beam) *
           m_problem.histories.front().response(0, {heatCase.run.duration});
}

/// A thin plate loses the beam's heat and its own at one rate, so the greater of the two wins all
/// along. Elsewhere the cold may come later than the heat, until the slowest mode has died away.
double FaintDrive::outdoesBeamUntil() const
{
    constexpr double thinBiot = 0.02;
    constexpr double mostOutflow = 0.5; // Of the beam's mean heat.
    constexpr double lifetimes = 12;
    const Case &heatCase = m_problem.heatCase;
    const Sample &sample = heatCase.sample;
    const double area = m_problem.areaOf(Face::Front);
    double acrossPlane = 0; // The conductance of a square.
    for (const Layer &layer : heatCase.layers)
        acrossPlane += layer.thickness * layer.material.conductivityInPlane.at(m_problem.initial());
    bool isThin = true;
    double leastResistance = HUGE_VAL;
    for (const FaceMap &map : m_problem.boundaries.faces()) {
        const Exposure &exposure = map.at(0, 0);
        const double transfer = exposure.heldRise ? HUGE_VAL : exposure.transfer;
        const double within = map.isWall()
                                  ? sample.radius * m_problem.thickness() / acrossPlane / fullTurn
                                  : m_resistance;
        isThin &= transfer * within < thinBiot;
        if (!map.isWall())
            leastResistance = std::min(leastResistance, 1 / transfer + m_resistance);
    }
    if (m_outflow == 0 || (isThin && m_outflow * heatCase.run.duration < mostOutflow * beamHeat()))
        return 0;
    return std::min(lifetimes * m_capacity / area * leastResistance, heatCase.run.duration);
}

double FaintDrive::missedShare() const
{
    return m_change > 0 ? m_conductance * m_change * m_problem.heatCase.run.duration / beamHeat()
                        : 0;
}

void FaintDrive::addTo(HistoryRow &row) const
{
    const double gained = row.time * std::reduce(m_inflows.begin(), m_inflows.end());
    row.energy.lost -= gained;
    row.energy.stored += gained;
    addLosses(row.energy.lostThrough, -row.time, m_inflows);
    row.mean += gained / m_capacity;
    row.minimum = std::min(row.minimum, row.mean);
    row.peak = std::max(row.peak, row.mean);
}

} // namespace beamheat
