#include "heat/time/SteppedSolution.h"

#include <numbers>
#include <stdexcept>

#include <fmt/core.h>

namespace beamheat {

SteppedSolution::SteppedSolution(const HeatProblem &problem, const Grid &grid, Backend &backend)
    : DeviceSolution(problem, grid, backend),
      m_enthalpy(problem.tracksEnthalpy() ? heat.newField() : nullptr), m_base(heat.newField())
{
    if (problem.heatCase.run.method == Method::Explicit)
        return;
    m_start = heat.newField();
    m_rate = heat.newField();
    m_stages.emplace(heat, DirectSolver::Use::ManySigmas);
}

FieldCount SteppedSolution::fieldCount(const HeatProblem &problem, bool isExact)
{
    const bool implicit = problem.heatCase.run.method != Method::Explicit;
    const double own = 2 + (problem.tracksEnthalpy() ? 1 : 0) + (implicit ? 2 : 0);
    const double forCheckpoint = 1;
    const double forMark = 1;
    return {own + forCheckpoint + HeatOperator::fieldCount(problem) +
                (implicit ? StageSolver::fieldCount(problem, isExact) : 0),
            forMark, implicit};
}

void SteppedSolution::updateRise()
{
    if (m_enthalpy)
        heat.riseFromEnthalpy(m_enthalpy, rise);
}

std::vector<std::vector<double>> SteppedSolution::stagePowers(Instant from, double span,
                                                              std::span<const double> shares,
                                                              std::span<const double> weights) const
{
    const Instant middle = from + span / 2;
    std::vector<std::vector<double>> powers(shares.size());
    for (std::size_t beam = 0; beam < heat.problem.histories.size(); ++beam) {
        const PowerHistory &history = heat.problem.histories[beam];
        double integral = 0;
        for (std::size_t stage = 0; stage < shares.size(); ++stage) {
            powers[stage].push_back(history.powerNear(middle, (shares[stage] - 0.5) * span));
            integral += weights[stage] * powers[stage].back();
        }
        const double exact =
            history.isGaussian() && integral > 0 ? history.meanPower(middle, span) / integral : 1;
        for (std::vector<double> &stage : powers)
            stage.back() *= exact * PowerHistory::amplitude(heat.problem.heatCase.beams[beam]);
    }
    return powers;
}

void SteppedSolution::advance(const Stride &stride, std::int64_t steps,
                              const std::function<void(double)> &afterQuarter)
{
    if (stride.followsEdge)
        m_lastPower.reset();
    const double span = stride.span / static_cast<double>(steps);
    for (std::int64_t step = 0; step < steps; ++step) {
        const Instant from = stride.from + static_cast<double>(step) * span;
        if (m_stages)
            implicitStep(from, span, 0);
        else
            eulerStep(from, span);
        const bool isLast = step + 1 == steps;
        const bool endsQuarter = afterQuarter && 4 * (step + 1) / steps > 4 * step / steps;
        if (!m_stages && (isLast || endsQuarter)) { // The faces follow the light at once.
            heat.light.shine(stagePowers(from, span, std::array{1.0, 0.0}, std::array{0.5, 0.5})[0],
                             (from + span).seconds());
            heat.balanceFaces(rise);
        }
        if (endsQuarter && !isLast)
            afterQuarter(static_cast<double>(step + 1) / static_cast<double>(steps));
    }
}

void SteppedSolution::mark()
{
    if (!m_marked)
        m_marked = heat.newField();
    heat.copy(enthalpy(), m_marked);
    m_markedLedger = m_ledger;
}

void SteppedSolution::goBack()
{
    heat.copy(m_marked, enthalpy());
    updateRise();
    m_lastPower.reset();
    m_ledger = m_markedLedger;
}

void SteppedSolution::eulerStep(Instant from, double span)
{
    heat.light.shine(stagePowers(from, span, std::array{0.5}, std::array{1.0})[0],
                     (from + span / 2).seconds());
    Energy power = heat.light.powerLedger();
    power.lost = heat.residual(rise, enthalpy(), enthalpy(), 0, m_base).lost;
    heat.stepForward(enthalpy(), m_base, span, enthalpy());
    updateRise();
    accumulate(m_ledger, span, power);
}

void SteppedSolution::implicitStep(Instant from, double span, int halvings)
{
    heat.copy(enthalpy(), m_start);
    if (tryImplicitStep(from, span))
        return;
    if (halvings == 16)
        throw std::runtime_error(fmt::format(
            "the temperatures do not settle at t = {:.6g} s, however short the step: check the "
            "material's tables for a sudden jump",
            from.seconds()));
    heat.copy(m_start, enthalpy());
    updateRise();
    m_lastPower.reset();
    implicitStep(from, span / 2, halvings + 1);
    implicitStep(from + span / 2, span / 2, halvings + 1);
}

/// A trapezoidal stage to γ of the step, then a BDF2 stage to its end; both have the same σ.
bool SteppedSolution::tryImplicitStep(Instant from, double span)
{
    constexpr double gamma = 2 - std::numbers::sqrt2;
    constexpr std::array shares{0.0, gamma, 1.0};
    constexpr std::array weights{std::numbers::sqrt2 / 4, std::numbers::sqrt2 / 4, gamma / 2};
    const double sigma = 1 / (weights[2] * span);
    const std::vector<std::vector<double>> powers = stagePowers(from, span, shares, weights);
    std::array<Energy, 3> power;
    const auto shine = [&](int stage) {
        heat.light.shine(powers[stage], (from + shares[stage] * span).seconds());
        power[stage] = heat.light.powerLedger();
    };
    const auto solveStage = [&](int stage) {
        shine(stage);
        const std::optional<double> lost = m_stages->solve(sigma, m_base, enthalpy(), rise);
        power[stage].lost = lost.value_or(0);
        return lost.has_value();
    };

    // Extrapolating would carry cells through a change of phase that they never reach.
    const bool predicts = m_lastPower && !heat.mayBeMelting;
    if (m_lastPower && powers[0] == powers[2]) {
        power[0] = *m_lastPower;
        heat.combine(1, m_start, 1 / sigma, m_rate, m_base);
    } else {
        shine(0);
        power[0].lost = heat.residual(rise, enthalpy(), enthalpy(), 0, m_base).lost;
        heat.stepForward(m_start, m_base, 1 / sigma, m_base);
    }
    if (predicts) {
        heat.combine(1, m_start, gamma * span, m_rate, enthalpy());
        updateRise();
    }
    if (!solveStage(1))
        return false;

    const double reach = weights[1] / weights[2];
    heat.combine(1 - reach, m_start, reach, enthalpy(), m_base);
    if (predicts) {
        heat.combine(1 - 1 / gamma, m_start, 1 / gamma, enthalpy(), enthalpy());
        updateRise();
    }
    if (!solveStage(2))
        return false;

    heat.combine(sigma, enthalpy(), -sigma, m_base, m_rate);
    m_lastPower = power[2];
    for (const int stage : {0, 1, 2})
        accumulate(m_ledger, weights[stage] * span, power[stage]);
    return true;
}

Solution::Totals SteppedSolution::totals()
{
    const auto [stored, mean] = heat.integrate(enthalpy(), rise);
    Totals totals{m_ledger, mean};
    totals.energy.stored = stored;
    return totals;
}

CheckpointField SteppedSolution::savedField()
{
    const Grid &grid = heat.grid;
    CheckpointField field{grid.mesh.cells(), grid.slab.first * grid.ringSize(),
                          std::vector<double>(grid.cells())};
    heat.backend.read(enthalpy(), grid.ringSize(), field.values);
    return field;
}

std::vector<double> SteppedSolution::savedLedger() const
{
    std::vector<double> values;
    values.reserve(energyTerms.size());
    for (double Energy::*term : energyTerms)
        values.push_back(m_ledger.*term);
    return values;
}

void SteppedSolution::restore(const ResumePoint &resume, int field,
                              const std::vector<double> &ledger)
{
    const Grid &grid = heat.grid;
    heat.backend.write(enthalpy(), grid.ringSize(),
                       resume.readField(field, {grid.slab.first * grid.ringSize(), grid.cells()}));
    updateRise();
    for (std::size_t n = 0; n < energyTerms.size(); ++n)
        m_ledger.*energyTerms[n] = ledger.at(n);
}

} // namespace beamheat
