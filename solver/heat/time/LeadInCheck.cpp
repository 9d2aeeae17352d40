#include "heat/time/LeadInCheck.h"

#include "heat/physics/HeatReach.h"

#include <numbers>

namespace beamheat {

double leadInError(double distance, double meanRise, double missed, double absorbed)
{
    // The error dies away no slower than heat that is put into a face, as 1/√t. After twice the
    // twin's lead-in it is then at most this many times their difference.
    constexpr double errorPerDifference = 1 / (std::numbers::sqrt2 - 1);
    // Crests radiate more than the mean does. That share of the power does not die away: it has
    // been missing from the losses all along.
    return errorPerDifference * distance + (absorbed > 0 ? meanRise * missed / absorbed : 0);
}

double lingeringError(const HeatProblem &problem, double meanRise, const Energy &before,
                      const Energy &after, std::int64_t pulses)
{
    // A mode that falls by e^x in n pulses is off by (x/n)²/24 of its settled rise. Below x = ln 2
    // the twin shows only a part of that, and at x = 0.42 it misses this over n².
    constexpr double mostMissed = 0.0021;
    constexpr Interval worstFalls{0.2, 0.45}; // The spot's own heat may drain twice as fast as all.
    const double lost = std::abs(after.lost - before.lost);
    const double capacity = problem.areaOf(Face::Front) * capacityPerArea(problem);
    const auto drainingTo = [&](double rise) {
        const double stored = std::abs(after.stored - capacity * rise);
        if (!(lost > 0 && lost < std::numbers::ln2 * stored))
            return 0.0;
        const double fall = lost / stored;
        const double share =
            std::min({std::pow(fall / worstFalls.from, 2), 1.0,
                      (std::numbers::ln2 - fall) / (std::numbers::ln2 - worstFalls.to)});
        const double settledRise =
            std::max(meanRise - rise, 0.0) * (after.absorbed - before.absorbed) / lost;
        return share * mostMissed * settledRise / std::pow(static_cast<double>(pulses), 2);
    };
    // Any face may be the one that takes the heat, as a chuck at another temperature does.
    double most = drainingTo(0);
    for (const FaceMap &map : problem.boundaries.faces())
        for (const Exposure &exposure : map.exposures())
            most = std::max(most, drainingTo(exposure.heldRise.value_or(exposure.ambientRise)));
    return most;
}

double lostBeyondMean(const Case &heatCase, const Energy &resolved, const Energy &mean)
{
    const std::vector<Boundary> &boundaries = heatCase.boundaries;
    if (boundaries.size() == 1 && boundaries.front().temperature)
        return 0;
    double beyond = resolved.lost - mean.lost;
    for (std::size_t n = 0; n < std::min(resolved.lostThrough.size(), mean.lostThrough.size()); ++n)
        if (boundaries[n].temperature)
            beyond -= resolved.lostThrough[n] - mean.lostThrough[n];
    return std::abs(beyond);
}

LeadInCheck::LeadInCheck(const HeatProblem &problem, const Grid &grid, Backend &backend,
                         SteppedSolution &coarsest, std::int64_t leadIn)
    : m_problem(problem), m_coarsest(coarsest), m_twin(problem, grid, backend), m_leadIn(leadIn)
{
}

void LeadInCheck::begin()
{
    m_twin.copyFrom(m_coarsest);
    m_meanRise = m_coarsest.largestRise();
    m_before = m_twin.totals().energy;
}

void LeadInCheck::follow(Stride stride, std::int64_t steps, bool isFirstHalf)
{
    // The coarsest mesh, and the ends of its strides, may miss this much of a crest.
    constexpr double crestMargin = 1.25;
    stride.averages = isFirstHalf;
    m_twin.advance(stride, steps);
    if (isFirstHalf)
        m_ripple = std::max(m_ripple, crestMargin * m_twin.distanceTo(m_coarsest));
}

void LeadInCheck::compare()
{
    const Energy resolved = m_coarsest.totals().energy;
    const double absorbedInHalf = (resolved.absorbed - m_before.absorbed) / 2;
    // Crests also absorb beyond the mean, at their own temperature; and that heat absorbs more
    // in turn. This gain is passed only within about 0.1 % of the power that runs away.
    constexpr double mostFeedback = 20;
    const Energy mean = m_twin.totals().energy;
    const double missed =
        lostBeyondMean(m_problem.heatCase, resolved, mean) +
        (m_problem.absorptionVaries ? mostFeedback * std::abs(resolved.absorbed - mean.absorbed)
                                    : 0);
    m_error = std::max(
        m_error, leadInError(m_twin.distanceTo(m_coarsest), m_meanRise, missed, absorbedInHalf) +
                     lingeringError(m_problem, m_meanRise, m_before, resolved, m_leadIn));
}

void LeadInCheck::followIn(const PulseWindows::Skip &skip, const Stride &stride, std::int64_t steps)
{
    if (!stride.averages)
        follow(stride, steps, stride.to - skip.halfway <= 0);
    if (stride.to - skip.to == 0)
        begin();
    if (stride.to - skip.shown == 0)
        compare();
}

void LeadInCheck::save(CheckpointState &state, std::vector<CheckpointField> &fields)
{
    state["lead_in_check"] = {m_error, m_ripple, m_meanRise, m_before.absorbed, m_before.lost};
    state["ledger_of_twin"] = m_twin.savedLedger();
    fields.push_back(m_twin.savedField());
}

void LeadInCheck::restore(const ResumePoint &resume, int field)
{
    const std::vector<double> &saved = resume.state.at("lead_in_check");
    m_error = saved.at(0);
    m_ripple = saved.at(1);
    m_meanRise = saved.at(2);
    m_before.absorbed = saved.at(3);
    m_twin.restore(resume, field, resume.state.at("ledger_of_twin"));
    // Not all releases have saved it.
    m_before.lost = saved.size() > 4 ? saved[4] : m_twin.totals().energy.lost;
}

} // namespace beamheat
