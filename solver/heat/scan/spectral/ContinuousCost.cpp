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
        m_strideSeconds.push_back(secondsOf({.isReported = true}, grid));
        if (m_strideSeconds.back() >= std::ranges::max(m_strideSeconds))
            m_largest = grid;
    }
}

double ContinuousCost::steps() const
{
    return m_plan.stridesFrom({}) * m_plan.stepsIn({.isReported = true}, SpectralPlan::fine);
}

double ContinuousCost::secondsOf(const Stride &stride, const GridSize &grid) const
{
    return m_plan.stepsIn(stride, SpectralPlan::fine) * secondsForStep(m_problem, grid);
}

double ContinuousCost::secondsFrom(const SpectralClock &clock) const
{
    const auto parts = static_cast<double>(m_strideSeconds.size());
    const double passed = parts * clock.now.seconds() / m_problem.heatCase.run.duration;
    double sum = 0;
    for (int part = 0; part < std::ssize(m_strideSeconds); ++part)
        sum += m_strideSeconds[part] * std::clamp(part + 1 - passed, 0.0, 1.0);
    return passed < parts ? m_plan.stridesFrom(clock) * sum / (parts - passed) : 0;
}

} // namespace beamheat
