#include "heat/scan/spectral/ContinuousCost.h"

#include "heat/scan/spectral/StepSeconds.h"

namespace beamheat {

ContinuousCost::ContinuousCost(const HeatProblem &problem, const SpectralPlan &plan)
    : m_problem(problem), m_plan(plan)
{
    constexpr int parts = 6;
    for (int part = 0; part < parts; ++part) {
        const double time = problem.heatCase.run.duration * (part + 0.5) / parts;
        const GridSize grid = plan.layouts(time, plan.horizonFor({.to = {time}}, std::nullopt),
                                           std::nullopt)[SpectralPlan::fine];
        m_stepSeconds.push_back(secondsForStep(problem, grid));
        if (m_stepSeconds.back() >= std::ranges::max(m_stepSeconds))
            m_largest = grid;
    }
}

double ContinuousCost::steps() const
{
    return m_plan.stridesFrom({}) * m_plan.stepsIn({.isReported = true}, SpectralPlan::fine);
}

double ContinuousCost::secondsFrom(const SpectralClock &clock) const
{
    const auto parts = static_cast<double>(m_stepSeconds.size());
    const double passed = parts * clock.now.seconds() / m_problem.heatCase.run.duration;
    double sum = 0;
    for (int part = 0; part < std::ssize(m_stepSeconds); ++part)
        sum += m_stepSeconds[part] * std::clamp(part + 1 - passed, 0.0, 1.0);
    if (passed >= parts)
        return 0;
    const double forStep = sum / (parts - passed);
    if (!m_plan.fineness().pool)
        return m_plan.stridesFrom(clock) *
               m_plan.stepsIn({.isReported = true}, SpectralPlan::fine) * forStep;
    // A melt takes most of its steps after the edges of the light.
    return m_plan.sumOverStrides(clock, [&](const Stride &stride, double share) {
        return share * m_plan.stepsIn(stride, SpectralPlan::fine) * forStep +
               m_plan.secondsForPool(stride);
    });
}

} // namespace beamheat
