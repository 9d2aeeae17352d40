#include "heat/linear/StageSolver.h"

namespace beamheat {
namespace {

// The residual that a linear solve leaves, over its first.
constexpr double steadyReduction = 1e-12; ///< The one solve is the answer.
constexpr double stageReduction = 1e-8;   ///< A stage starts from a prediction.
constexpr double newtonReduction = 1e-3;  ///< About what a Newton step's own curvature leaves.
constexpr double frozenReduction = 3e-2;  ///< Freezing the conductivity leaves as much.
/// Cells on the verge of a change of phase flip to and fro on a rough solve's errors, which shows
/// as iterations beyond the usual.
constexpr double flippingReduction = 1e-5;
constexpr int usualIterations = 5;

// The error that the iteration may leave, as shares of the run's tolerance.
constexpr double steadyErrorShare =
    1e-7; ///< Slow iterations hide their error, and cost little once.
constexpr double stageErrorShare = 1e-3; ///< The errors of a thousand stages may add up.
constexpr double earlyErrorShare = 5e-3; ///< Of `finishEarly`, whose errors die away between steps.
constexpr double scalingShare = 5e-3;    ///< The most by which that scales the field.
/// Scaling to a loss that is out of date is an error, so a thousand stages must not add up to much.
constexpr double staleScalingShare = 5e-5;

/// A change of phase can undo any contraction seen so far, so none better than this is trusted.
constexpr double meltingContraction = 0.1;

// Changes within so many roundings of the field are noise. A slow iteration piles up more of it.
constexpr double quickNoise = 8;
constexpr double slowNoise = 500;

} // namespace

double StageSolver::fieldCount(const HeatProblem &problem, bool isExact)
{
    // The residual; the change, and the last one; and what a melt's rows are solved in.
    return (problem.isLinear() ? 1 : 3) + (problem.melts ? 1 : 0) +
           LinearSolver::fieldCount(isExact && problem.isLinear());
}

double StageSolver::shareLeft(const HeatProblem &problem)
{
    // A stage's error dies away in about this many more, as measured against full iteration.
    // Radiation alone leaves far less than it may.
    constexpr double stagesRemembered = 10;
    return problem.tracksEnthalpy()
               ? stagesRemembered * earlyErrorShare * problem.heatCase.run.tolerance
               : 0;
}

StageSolver::StageSolver(HeatOperator &heat, DirectSolver::Use use, Heartbeat heartbeat)
    : m_heat(heat), m_linear(heat, use, std::move(heartbeat)), m_residual(heat.newField()),
      m_change(heat.problem.isLinear() ? nullptr : heat.newField()),
      m_directFrom(!heat.problem.heatCase.run.steady ||
                           (m_linear.solvesPatches() && !heat.problem.absorptionVaries)
                       ? 0
                       : HUGE_VAL)
{
}

std::optional<double> StageSolver::solve(double sigma, const Buffer &base, const Buffer &enthalpy,
                                         const Buffer &rise)
{
    if (!m_heat.problem.isLinear())
        return iterate(sigma, base, enthalpy, rise);
    m_heat.residual(rise, enthalpy, base, sigma, m_residual);
    m_linear.solve(sigma, m_residual, rise, sigma == 0 ? steadyReduction : stageReduction);
    return m_heat.balanceFaces(rise).lost;
}

bool StageSolver::isSettled(const Balance &balance, const Buffer &enthalpy, double sigma,
                            double change) const
{
    // A corner in a table of absorption can undo any contraction too. Under a held heat, the
    // residual's sum is blind to it.
    const double contraction =
        std::max({m_contraction, m_heat.mayBeMelting ? meltingContraction : 0,
                  sigma == 0 && m_heat.problem.absorptionVaries ? unknownContraction : 0});
    const double rounding = m_heat.backend.epsilon();
    // `change` is of the enthalpy, whose latent part grows in cells that do not warm at all.
    const double largest =
        m_heat.mayBeMelting ? std::max(balance.largestRise, m_heat.dot(enthalpy, enthalpy).largest)
                            : balance.largestRise;
    if (change <= (contraction > unknownContraction ? slowNoise : quickNoise) * rounding * largest)
        return true;
    const double tolerance =
        (sigma == 0 ? allowedShare.value_or(steadyErrorShare) : stageErrorShare) *
        m_heat.problem.heatCase.run.tolerance;
    // The sum of a geometric series. An iteration that stalls is taken to need a hundred more.
    constexpr double leastProgress = 0.01;
    const double errorLeft = change * contraction / std::max(1 - contraction, leastProgress);
    if (errorLeft > std::max(tolerance, rounding) * balance.largestRise)
        return false;
    // What is left of the residual is energy that the ledger cannot account for. Its bound is well
    // under the 10⁻⁶ to which the ledger is checked, of the heat that flows or that is stored.
    const double ofFlowing = std::max(1e-7, 100 * rounding);
    const double ofStored = std::max(1e-12, rounding);
    const double flowing = balance.faces.gross + m_heat.light.powerLedger().absorbed;
    const double unaccounted = std::abs(balance.residual) - ofFlowing * flowing;
    return unaccounted <= 0 ||
           unaccounted <= ofStored * sigma * std::abs(m_heat.integrate(enthalpy, enthalpy)[0]);
}

/// Ends a stage whose last `change` has left an error far below the step's own. What that leaves of
/// the heat balance is then made up by scaling the field, which spares another solve. Returns the
/// heat lost, or nothing if more is needed.
std::optional<double> StageSolver::finishEarly(const Balance &before, double sigma, double change,
                                               const Buffer &base, const Buffer &enthalpy,
                                               const Buffer &rise)
{
    const double tolerance = m_heat.problem.heatCase.run.tolerance;
    // Radiation stiffens as T³, so a contraction seen at this much less rise may since have
    // doubled.
    constexpr double trustedWarming = 1.25;
    const double reached = before.largestRise + change;
    const double contraction =
        std::max(m_contraction, m_heat.mayBeMelting ? meltingContraction : 0);
    if (m_contraction >= unknownContraction || reached > trustedWarming * m_riseAtContraction ||
        (reached >= m_heat.problem.riseToMelt && !m_heat.mayBeMelting) ||
        change * contraction / (1 - contraction) >
            earlyErrorShare * tolerance * std::max(before.largestRise, m_scale))
        return std::nullopt;
    const double stored = m_heat.integrate(enthalpy, enthalpy)[0];
    const double gained = stored - m_heat.integrate(base, base)[0];
    const auto scalingFor = [&](double lost) {
        return ((m_heat.light.powerLedger().absorbed - lost) / sigma - gained) / stored;
    };
    double lost = before.faces.lost;
    if (needsFaces || !(std::abs(scalingFor(lost)) <= staleScalingShare * tolerance))
        lost = m_heat.balanceFaces(rise).lost;
    const double scaling = scalingFor(lost);
    if (!(std::abs(scaling) <= scalingShare * tolerance))
        return std::nullopt;
    if (m_heat.problem.tracksEnthalpy())
        m_heat.combine(1 + scaling, enthalpy, 0, enthalpy, enthalpy);
    if (m_heat.mayBeMelting)
        m_heat.riseFromEnthalpy(enthalpy, rise);
    else
        m_heat.combine(1 + scaling, rise, 0, rise, rise);
    return lost;
}

/// Aitken's relaxation, which stops the swings of a conductivity that rises steeply.
double StageSolver::relax(int iteration, double damping)
{
    constexpr int plainIterations = 4; // Most stages end within these, and need no history.
    // A step is never stopped altogether, and is stretched too little to overshoot far.
    constexpr Interval dampings{0.02, 1.5};
    if (iteration < plainIterations)
        return 1;
    if (!m_lastChange)
        m_lastChange = m_heat.newField();
    if (iteration > plainIterations) {
        const double last = m_heat.dot(m_lastChange, m_lastChange).dot;
        const double cross = m_heat.dot(m_lastChange, m_change).dot;
        const double moved = last - 2 * cross + m_heat.dot(m_change, m_change).dot;
        damping = moved > 0 && last > cross
                      ? std::clamp(damping * (last - cross) / moved, dampings.from, dampings.to)
                      : 1;
    }
    m_heat.copy(m_change, m_lastChange);
    return damping;
}

void StageSolver::findChange(double sigma, int iteration, bool isNear)
{
    if (sigma >= m_directFrom && isNear && !m_heat.mayBeMelting) {
        m_linear.beat();
        m_linear.approximate(m_storage * sigma, m_residual, m_change);
        // The direct solve of one row has the frozen properties.
        if (!m_heat.problem.varies || m_heat.grid.isOneRow())
            return;
        const double storage = m_heat.rescaleChange(m_storage, m_change);
        // Patches are prepared anew for each σ, which a smaller change is not worth.
        constexpr double worthPreparing = 0.1;
        if (!m_linear.solvesPatches() || std::abs(storage / m_storage - 1) > worthPreparing)
            m_storage = storage;
        return;
    }
    const bool flips = m_heat.mayBeMelting && iteration > usualIterations;
    m_heat.clear(m_change);
    m_linear.solve(sigma, m_residual, m_change,
                   !m_heat.problem.tracksEnthalpy() ? newtonReduction
                   : flips                          ? flippingReduction
                                                    : frozenReduction);
}

void StageSolver::noteContraction(double sigma, double change, double lastChange,
                                  double largestRise, bool wasNear)
{
    // Beyond this, conjugate gradients gain more for each direct solve.
    constexpr double slowContraction = 0.45;
    m_contraction = change / lastChange;
    m_riseAtContraction = largestRise;
    const bool isNoise = change <= slowNoise * m_heat.backend.epsilon() * largestRise;
    // Shorter steps feel less of what the direct solve leaves out.
    constexpr double worthAnotherTry = 4;
    if (m_contraction >= slowContraction && !isNoise && wasNear && sigma >= m_directFrom &&
        !m_heat.mayBeMelting)
        m_directFrom = sigma > 0 ? worthAnotherTry * sigma : HUGE_VAL;
}

std::optional<double> StageSolver::iterate(double sigma, const Buffer &base, const Buffer &enthalpy,
                                           const Buffer &rise)
{
    const HeatProblem &problem = m_heat.problem;
    // A stage that fails is tried again in two halves. A steady state has no such way out.
    const int mostIterations = sigma == 0 ? 500 : 60;
    // The contraction is measured only when a second iteration is needed, so it ages: it doubles in
    // four stages, and from its least value is measured again within about fifty.
    constexpr double ageing = 1.2;
    constexpr double leastContraction = 1e-6;
    m_contraction = std::clamp(ageing * m_contraction, leastContraction, unknownContraction);
    double change = 0;
    double damping = 1;
    bool isNear = sigma > 0 || startsNear;
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        const HeatOperator::FaceHeat faces =
            m_heat.residual(rise, enthalpy, base, sigma, m_residual);
        const HeatOperator::Product sums = m_heat.dot(m_residual, rise);
        const Balance balance{faces, sums.sum, sums.largest};
        if (!std::isfinite(balance.residual))
            break;
        m_heat.mayBeMelting |= balance.largestRise >= problem.riseToMelt;
        m_scale = std::max(m_scale, iteration > 0 ? balance.largestRise : 0);
        if (iteration > 0 && isSettled(balance, enthalpy, sigma, change))
            return balance.faces.lost;

        // A steady state starts cold, where radiation has yet to stiffen.
        constexpr double nearShare = 0.1;
        const bool wasNear = isNear;
        isNear |= iteration > 0 && change < nearShare * balance.largestRise;
        findChange(sigma, iteration, isNear);
        damping = m_heat.mayBeMelting ? 1 : relax(iteration, damping);
        const double lastChange = change;
        if (problem.radiates || !problem.tracksEnthalpy())
            change = m_heat.dot(m_change, m_change).largest;
        // T⁴ is far from its tangent once the temperature doubles.
        const double hottest = problem.initial() + balance.largestRise;
        const double step =
            problem.radiates && change * damping > hottest ? hottest / change : damping;
        if (problem.tracksEnthalpy())
            change = m_heat.applyEnthalpyStep(m_residual, m_change, sigma, step, enthalpy, rise);
        else
            m_heat.combine(1, rise, step, m_change, rise);

        if (iteration > 0 && lastChange > 0)
            noteContraction(sigma, change, lastChange, balance.largestRise, wasNear);
        if (sigma > 0 && step == 1)
            if (const std::optional<double> lost =
                    finishEarly(balance, sigma, change, base, enthalpy, rise))
                return lost;
    }
    return std::nullopt;
}

} // namespace beamheat
