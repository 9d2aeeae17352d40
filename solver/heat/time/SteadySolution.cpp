#include "heat/time/SteadySolution.h"

#include "heat/linear/StageSolver.h"

#include <stdexcept>

namespace beamheat {

SteadySolution::SteadySolution(const HeatProblem &problem, const Grid &grid, Backend &backend,
                               const Heartbeat &heartbeat)
    : DeviceSolution(problem, grid, backend)
{
    std::vector<double> powers;
    powers.reserve(problem.heatCase.beams.size());
    for (const Beam &beam : problem.heatCase.beams)
        powers.push_back(beam.power);
    heat.light.shine(powers, 0);
    const std::optional<double> lost =
        StageSolver(heat, DirectSolver::Use::FewSigmas, heartbeat).solve(0, rise, rise, rise);
    if (!lost)
        throw std::runtime_error(
            "no steady state was found: check that the cooling can balance the "
            "heating at a temperature above absolute zero");
    m_lost = *lost;
}

FieldCount SteadySolution::fieldCount(const HeatProblem &problem, bool isExact)
{
    return {1 + HeatOperator::fieldCount(problem), StageSolver::fieldCount(problem, isExact)};
}

Solution::Totals SteadySolution::totals()
{
    Totals totals{heat.light.powerLedger(), heat.integrate(rise, rise)[1]};
    totals.energy.lost = m_lost;
    totals.energy.lostThrough = heat.lostThrough();
    return totals;
}

} // namespace beamheat
