#include "heat/time/SteadySolution.h"

#include <stdexcept>

namespace beamheat {

SteadySolution::SteadySolution(const HeatProblem &problem, const Grid &grid, Backend &backend)
    : DeviceSolution(problem, grid, backend)
{
    std::vector<double> powers;
    powers.reserve(problem.heatCase.beams.size());
    for (const Beam &beam : problem.heatCase.beams)
        powers.push_back(beam.power);
    heat.light.shine(powers, 0);
}

SteadySolution::SteadySolution(const HeatProblem &problem, const Grid &grid, Backend &backend,
                               const Heartbeat &heartbeat, const Guess &guess)
    : SteadySolution(problem, grid, backend)
{
    if (guess)
        writeWhole(guess(), rise);
    StageSolver solver(heat, DirectSolver::Use::FewSigmas, heartbeat);
    solver.startsNear = guess != nullptr;
    solveWith(solver);
    requireSettled();
}

void SteadySolution::solveWith(StageSolver &solver)
{
    m_lost = solver.solve(0, rise, rise, rise);
}

void SteadySolution::requireSettled() const
{
    if (!m_lost)
        throw std::runtime_error(
            "no steady state was found: check that the cooling can balance the "
            "heating at a temperature above absolute zero");
}

FieldCount SteadySolution::fieldCount(const HeatProblem &problem, bool isExact)
{
    const double own = 1 + HeatOperator::fieldCount(problem);
    const double solving = StageSolver::fieldCount(problem, isExact);
    return problem.absorptionVaries ? FieldCount{own + solving + 2, 0, true}
                                    : FieldCount{own, solving};
}

Solution::Totals SteadySolution::totals()
{
    return {heat.ledger(m_lost.value()), heat.integrate(rise, rise)[1]};
}

HeldHeatSolution::HeldHeatSolution(const HeatProblem &problem, const Grid &grid, Backend &backend)
    : SteadySolution(problem, grid, backend), m_solver(heat, DirectSolver::Use::FewSigmas),
      m_kept(heat.newField()), m_keptBefore(heat.newField())
{
    m_solver.allowedShare = errorShare;
}

double HeldHeatSolution::solve(double heldHeat)
{
    const Buffer &start = heldHeat < m_keptHeat ? m_keptBefore : m_kept;
    heat.combineNodes(1, start, 0, start, rise);
    heat.light.holdHeat(m_heldHeat = heldHeat);
    solveWith(m_solver);
    if (!(largestRise() < std::numeric_limits<float>::max()))
        requireSettled();
    return heat.light.unscaledHeat();
}

void HeldHeatSolution::keep()
{
    std::swap(m_kept, m_keptBefore);
    heat.combineNodes(1, rise, 0, rise, m_kept);
    m_keptHeat = m_heldHeat;
}

} // namespace beamheat
