#include "heat/scan/spectral/ContinuousCost.h"

#include "heat/scan/spectral/StepSeconds.h"

namespace beamheat {

ContinuousCost::ContinuousCost(const HeatProblem &problem, const SpectralPlan &plan)
    : m_problem(problem), m_plan(plan)
{
    constexpr int parts = 6;
    for (int part = 0; part < parts; ++part) {
        const double time = problem.heatCase.run.duration * (part + 0.5) / parts;
        m_grids.push_back(plan.layouts(time, plan.horizonFor({.to = {time}}, std::nullopt),
                                       std::nullopt)[SpectralPlan::fine]);
    }
}

GridSize ContinuousCost::largest() const
{
    return std::ranges::max(m_grids, {},
                            [&](const GridSize &grid) { return secondsForStep(m_problem, grid); });
}

double ContinuousCost::steps() const
{
    return m_plan.stridesFrom({}) * m_plan.stepsIn({.isReported = true}, SpectralPlan::fine);
}

double ContinuousCost::secondsToLay(const GridSize &grid) const
{
    return m_problem.moves && !m_plan.revolving() ? secondsToLayAlong(grid) : 0;
}

double ContinuousCost::secondsFrom(const SpectralClock &clock) const
{
    const auto parts = static_cast<double>(m_grids.size());
    const double passed = parts * clock.now.seconds() / m_problem.heatCase.run.duration;
    if (passed >= parts)
        return 0;
    double forStep = 0;
    double toLay = 0;
    for (int part = 0; part < std::ssize(m_grids); ++part) {
        const double share = std::clamp(part + 1 - passed, 0.0, 1.0) / (parts - passed);
        forStep += share * secondsForStep(m_problem, m_grids[part]);
        toLay += share * secondsToLay(m_grids[part]);
    }
    if (!m_plan.fineness().pool)
        return m_plan.stridesFrom(clock) *
               (m_plan.stepsIn({.isReported = true}, SpectralPlan::fine) * forStep + toLay);
    // A melt takes most of its steps after the edges of the light.
    return m_plan.sumOverStrides(clock, [&](const Stride &stride, double share) {
        return share * m_plan.stepsIn(stride, SpectralPlan::fine) * forStep + toLay +
               m_plan.secondsForPool(stride);
    });
}

} // namespace beamheat
