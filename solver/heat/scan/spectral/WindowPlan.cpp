#include "heat/scan/spectral/WindowPlan.h"

namespace beamheat {

WindowPlan::WindowPlan(const HeatProblem &problem, const SpectralPlan &plan)
    : m_problem(problem), m_plan(plan)
{
    const PowerHistory &train = problem.histories.front();
    const double duration = problem.heatCase.run.duration;
    const std::int64_t count = train.pulsesBegun({duration});
    std::set<std::int64_t> shown = pulsesShown(problem, train, {});
    for (std::int64_t pulse = 0; pulse < std::min(firstPulsesShown, count); ++pulse)
        shown.insert(pulse);
    pulses.assign(shown.begin(), shown.end());

    constexpr int samples = 64;
    const double lit = train.end(duration) - train.start();
    for (int n = 0; problem.moves && n < samples; ++n)
        m_radii += lit / samples / plan.timeToPass(train.start() + lit * n / samples, 1);
    constexpr double stridesAtRest = 25;
    m_stepsOfMean = forMeanStep * (m_radii + stridesAtRest) *
                    plan.stepsIn({.averages = true}, SpectralPlan::fine) /
                    static_cast<double>(count);
    // A period that is very long for its pulse or its beam is counted only in part.
    constexpr double mostSteps = 1e4;
    const Instant end = train.pulseStart(1);
    for (Instant now = train.pulseStart(0); end - now > 0 && m_stepsOfPulse < mostSteps;) {
        Stride stride = plan.strideAfter({now}, end);
        m_stepsOfPulse += plan.stepsIn(stride, SpectralPlan::fine);
        stride.isReported = false;
        m_stepsUnseen += withTwin * plan.stepsIn(stride, SpectralPlan::fine);
        now = stride.to;
    }
}

double WindowPlan::stepsOfWindow(std::int64_t leadIn) const
{
    constexpr double forChangeover = 0.5; // In pulses: new grids, and two more strides.
    return static_cast<double>(leadIn) * m_stepsUnseen + (forChangeover + 1) * m_stepsOfPulse;
}

bool WindowPlan::skips(std::int64_t next, std::int64_t pulse, std::int64_t leadIn) const
{
    const auto periods = static_cast<double>(pulse + 1 - next);
    constexpr double worthwhileShare = 0.75; // A skip also brings a search, and an error.
    return periods * m_stepsOfMean + stepsOfWindow(leadIn) <
           worthwhileShare * periods * m_stepsOfPulse;
}

double WindowPlan::stepsFrom(std::int64_t next, std::int64_t leadIn) const
{
    double steps = 0;
    for (auto pulse = std::ranges::lower_bound(pulses, next); pulse != pulses.end(); ++pulse) {
        const auto periods = static_cast<double>(*pulse + 1 - next);
        steps += skips(next, *pulse, leadIn) ? periods * m_stepsOfMean + stepsOfWindow(leadIn)
                                             : periods * m_stepsOfPulse;
        next = *pulse + 1;
    }
    return steps;
}

double WindowPlan::stepsToSearch(std::int64_t leadIn) const
{
    constexpr double windowsForTarget = 5;
    const auto isSkip = [&](std::int64_t a, std::int64_t b) { return skips(a + 1, b, leadIn); };
    if (!m_problem.moves || std::ranges::adjacent_find(pulses, isSkip) == pulses.end())
        return 0;
    return windowsForTarget * static_cast<double>(m_problem.heatCase.probes.size() + 1) *
           stepsOfWindow(leadIn);
}

} // namespace beamheat
