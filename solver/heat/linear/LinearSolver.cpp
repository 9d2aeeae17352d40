#include "heat/linear/LinearSolver.h"

#include <stdexcept>

namespace beamheat {

LinearSolver::LinearSolver(HeatOperator &heat, DirectSolver::Use use, Heartbeat heartbeat)
    : m_heat(heat), m_direct(heat, use), m_heartbeat(std::move(heartbeat))
{
}

void LinearSolver::approximate(double sigma, const Buffer &load, const Buffer &x)
{
    m_direct.solve(sigma, load, x);
}

void LinearSolver::precondition(double sigma, const Buffer &load)
{
    if (!m_heat.mayBeMelting)
        return m_direct.solve(sigma, load, m_work);
    m_heat.maskMelting(load, m_work);
    m_direct.solve(sigma, m_work, m_work);
    m_heat.maskMelting(m_work, m_work);
}

void LinearSolver::solve(double sigma, const Buffer &load, const Buffer &x, double tolerance)
{
    if (m_heartbeat)
        m_heartbeat();
    if (isExact() && m_heat.problem.isLinear()) {
        m_direct.solve(sigma, load, load);
        return m_heat.combine(1, x, 1, load, x);
    }
    if (!m_work) {
        m_direction = m_heat.newField();
        m_work = m_heat.newField();
    }
    const double reduction = std::pow(std::max(tolerance, 8 * m_heat.backend.epsilon()), 2);
    constexpr int mostIterations = 5000;
    double first = 0;
    double previous = 0;
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        precondition(sigma, load);
        const double size = m_heat.dot(load, m_work).dot;
        if (!std::isfinite(size))
            break;
        first = iteration == 0 ? size : first;
        if (size <= reduction * first || size <= 0)
            return;
        m_heat.combine(1, m_work, iteration == 0 ? 0 : size / previous, m_direction, m_direction);
        m_heat.apply(sigma, m_direction, m_work);
        const double step = size / m_heat.dot(m_direction, m_work).dot;
        m_heat.combine(1, x, step, m_direction, x);
        m_heat.combine(1, load, -step, m_work, load);
        if (m_heat.grid.isOneRow()) // Its direct solve takes the frozen properties.
            return;
        previous = size;
        if (m_heartbeat)
            m_heartbeat();
    }
    throw std::runtime_error(
        "the linear solve does not converge: the case's conductances or powers "
        "span more than this precision can hold");
}

} // namespace beamheat
