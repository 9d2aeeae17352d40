#include "heat/linear/StageSolver.h"

namespace beamheat {

StageSolver::StageSolver(HeatOperator &heat, DirectSolver::Use use, Heartbeat heartbeat)
    : m_heat(heat), m_linear(heat, use, std::move(heartbeat)), m_residual(heat.newField()),
      m_change(heat.problem.isLinear() ? nullptr : heat.newField()),
      m_directSuffices(m_linear.isExact() && !heat.problem.heatCase.run.steady)
{
}

std::optional<double> StageSolver::solve(double sigma, const Buffer &base, const Buffer &enthalpy,
                                         const Buffer &rise)
{
    if (!m_heat.problem.isLinear())
        return iterate(sigma, base, enthalpy, rise);
    m_heat.residual(rise, enthalpy, base, sigma, m_residual);
    // A stage starts from a prediction, so it has fewer digits to gain.
    m_linear.solve(sigma, m_residual, rise, sigma == 0 ? 1e-12 : 1e-8);
    return m_heat.balanceFaces(rise).lost;
}

bool StageSolver::isSettled(const Balance &balance, const Buffer &enthalpy, double sigma,
                            double change) const
{
    // A change of phase can undo any contraction seen so far.
    const double contraction = std::max(m_contraction, m_heat.mayBeMelting ? 0.1 : 0);
    const double rounding = m_heat.backend.epsilon();
    // `change` is of the enthalpy, whose latent part grows in cells that do not warm at all.
    const double largest =
        m_heat.mayBeMelting ? std::max(balance.largestRise, m_heat.dot(enthalpy, enthalpy).largest)
                            : balance.largestRise;
    if (change <= (contraction > 0.5 ? 500 : 8) * rounding * largest)
        return true;
    const double tolerance = (sigma == 0 ? 1e-7 : 1e-3) * m_heat.problem.heatCase.run.tolerance;
    const double errorLeft = change * contraction / std::max(1 - contraction, 0.01);
    if (errorLeft > std::max(tolerance, rounding) * balance.largestRise)
        return false;
    // What is left of the residual is energy that the ledger cannot account for.
    const double flowing = balance.faces.gross + m_heat.light.powerLedger().absorbed;
    const double unaccounted =
        std::abs(balance.residual) - std::max(1e-7, 100 * rounding) * flowing;
    return unaccounted <= 0 || unaccounted <= std::max(1e-12, rounding) * sigma *
                                                  std::abs(m_heat.integrate(enthalpy, enthalpy)[0]);
}

/// Ends a stage whose last `change`, made by the direct solve, has left an error far below the
/// step's own. What the radiation's bend leaves of the heat balance is then made up by scaling the
/// field, which spares another solve. Returns the heat lost, or nothing if more is needed.
std::optional<double> StageSolver::finishEarly(const Balance &before, double sigma, double change,
                                               const Buffer &rise)
{
    const double allowed = 1e-2 * m_heat.problem.heatCase.run.tolerance;
    // Radiation stiffens quickly with temperature, so a contraction seen when cooler tells little.
    if (m_contraction > 1e-2 || before.largestRise + change > 1.25 * m_riseAtContraction ||
        change * m_contraction > allowed * before.largestRise)
        return std::nullopt;
    const double lost = m_heat.balanceFaces(rise).lost;
    const double leftOver = before.residual - (lost - before.faces.lost) -
                            sigma * m_heat.integrate(m_change, m_change)[0];
    const double scaling = leftOver / (sigma * m_heat.integrate(rise, rise)[0]);
    if (!(std::abs(scaling) <= allowed / 10))
        return std::nullopt;
    m_heat.combine(1 + scaling, rise, 0, rise, rise);
    return lost;
}

/// Aitken's relaxation, which stops the swings of a conductivity that rises steeply.
double StageSolver::relax(int iteration, double damping)
{
    constexpr int patience = 4;
    if (iteration < patience)
        return 1;
    if (!m_lastChange)
        m_lastChange = m_heat.newField();
    if (iteration > patience) {
        const double last = m_heat.dot(m_lastChange, m_lastChange).dot;
        const double cross = m_heat.dot(m_lastChange, m_change).dot;
        const double moved = last - 2 * cross + m_heat.dot(m_change, m_change).dot;
        damping =
            moved > 0 && last > cross ? std::clamp(damping * (last - cross) / moved, 0.02, 1.5) : 1;
    }
    m_heat.copy(m_change, m_lastChange);
    return damping;
}

std::optional<double> StageSolver::iterate(double sigma, const Buffer &base, const Buffer &enthalpy,
                                           const Buffer &rise)
{
    const HeatProblem &problem = m_heat.problem;
    const int mostIterations = sigma == 0 ? 500 : 60;
    double change = 0;
    double damping = 1;
    // The contraction is measured only when a second iteration is needed, so let it age.
    m_contraction = std::clamp(1.2 * m_contraction, 1e-6, 0.5);
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        const HeatOperator::FaceHeat faces =
            m_heat.residual(rise, enthalpy, base, sigma, m_residual);
        const HeatOperator::Product sums = m_heat.dot(m_residual, rise);
        const Balance balance{faces, sums.sum, sums.largest};
        if (!std::isfinite(balance.residual))
            break;
        m_heat.mayBeMelting = balance.largestRise >= problem.riseToMelt;
        if (iteration > 0 && isSettled(balance, enthalpy, sigma, change))
            return balance.faces.lost;

        const bool direct = m_directSuffices && !m_heat.mayBeMelting;
        if (direct) {
            m_linear.approximate(sigma, m_residual, m_change);
        } else {
            m_heat.clear(m_change);
            // Cells on the verge of a change of phase flip to and fro on a rough solve's errors.
            const double rough = m_heat.mayBeMelting && iteration > 5 ? 1e-5 : 3e-2;
            m_linear.solve(sigma, m_residual, m_change, problem.varies && sigma > 0 ? rough : 1e-3);
        }
        damping = m_heat.mayBeMelting ? 1 : relax(iteration, damping);
        const double lastChange = change;
        if (problem.radiates || &enthalpy == &rise)
            change = m_heat.dot(m_change, m_change).largest;
        // T⁴ is far from its tangent once the temperature doubles.
        const double hottest = problem.initial() + balance.largestRise;
        const double step =
            problem.radiates && change * damping > hottest ? hottest / change : damping;
        if (&enthalpy == &rise)
            m_heat.combine(1, rise, step, m_change, rise);
        else
            change = m_heat.applyEnthalpyStep(m_residual, m_change, sigma, step, enthalpy, rise);

        if (iteration > 0 && lastChange > 0) {
            m_contraction = change / lastChange;
            m_riseAtContraction = balance.largestRise;
            const bool aboveRounding =
                change > 500 * m_heat.backend.epsilon() * balance.largestRise;
            m_directSuffices &= m_contraction < 0.2 || !aboveRounding;
        }
        if (direct && &enthalpy == &rise && step == 1)
            if (const std::optional<double> lost = finishEarly(balance, sigma, change, rise))
                return lost;
    }
    return std::nullopt;
}

} // namespace beamheat
