#include "driver/SolveTrial.h"

#include <random>

namespace beamheat {
namespace {

constexpr double trialSigma = 1;

} // namespace

SolveTrial::SolveTrial(Case heatCase, Backend &backend, const Communicator &ranks)
    : m_case(std::move(heatCase)), m_problem(m_case),
      m_grid(MeshFamily(m_problem, 1).mesh(1, 4), ranks), m_heat(m_problem, m_grid, backend),
      m_solver(m_heat, DirectSolver::Use::FewSigmas), m_exact(m_heat.newField()),
      m_load(m_heat.newField()), m_found(m_heat.newField())
{
    std::mt19937_64 random(ranks.rank());
    std::vector<double> ring(m_grid.ringSize());
    for (std::int64_t i = 1; i <= m_grid.slab.count; ++i) {
        for (double &value : ring)
            value = static_cast<double>(static_cast<std::int64_t>(random())) * 0x1p-63;
        backend.write(m_exact, i * m_grid.ringSize(), ring);
    }
    m_heat.balanceFaces(m_exact);
    m_heat.apply(trialSigma, m_exact, m_load);
}

void SolveTrial::wait()
{
    double value = 0;
    m_heat.backend.read(m_found, 0, {&value, 1});
}

void SolveTrial::solve()
{
    m_solver.solve(trialSigma, m_load, m_found);
    wait();
}

void SolveTrial::copyField()
{
    m_heat.copy(m_load, m_found);
    wait();
}

double SolveTrial::error()
{
    m_heat.combine(1, m_found, -1, m_exact, m_found);
    const HeatOperator::Product sums = m_heat.dot(m_found, m_found);
    return std::isnan(sums.sum) ? sums.sum : sums.largest; // A maximum may pass over a NaN.
}

double SolveTrial::residual()
{
    const Buffer left = m_heat.newField();
    m_heat.apply(trialSigma, m_found, left);
    m_heat.combine(1, left, -1, m_load, left);
    const HeatOperator::Product sums = m_heat.dot(left, left);
    return std::isnan(sums.sum) ? sums.sum : sums.largest / m_heat.dot(m_load, m_load).largest;
}

} // namespace beamheat
