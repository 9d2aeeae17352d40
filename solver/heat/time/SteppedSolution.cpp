#include "heat/time/SteppedSolution.h"

#include "heat/time/Revolution.h"

#include <numbers>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace beamheat {
namespace {

/// TR-BDF2, whose step leaves nothing of a mode that is much faster than it.
constexpr double dampingGamma = 2 - std::numbers::sqrt2;
/// At 1/2 a step is two trapezoidal ones: its error is half as large and has no odd term, which
/// extrapolation would leave, but nothing is damped. This leaves 0.7 of a fast mode.
constexpr double glidingGamma = 0.52;

} // namespace

SteppedSolution::SteppedSolution(const HeatProblem &problem, const Grid &grid, Backend &backend)
    : DeviceSolution(problem, grid, backend),
      m_enthalpy(problem.tracksEnthalpy() ? heat.newField() : nullptr), m_base(heat.newField())
{
    if (problem.heatCase.run.method == Method::Explicit)
        return;
    if (!problem.isLinear() && grid.mesh.hasEqualSectors())
        m_revolutionRate = revolutionRate(problem);
    m_mayBeMushy = problem.melts && RoughHeating(problem).pulsesOutrunHeat;
    m_start = heat.newField();
    m_rate = heat.newField();
    m_bend = heat.newField();
    m_stages.emplace(heat, DirectSolver::Use::ManySigmas);
}

FieldCount SteppedSolution::fieldCount(const HeatProblem &problem, bool isExact)
{
    const bool implicit = problem.heatCase.run.method != Method::Explicit;
    const double own = 2 + (problem.tracksEnthalpy() ? 1 : 0) + (implicit ? 3 : 0);
    const double forCheckpoint = 1;
    const double forMark = 1;
    const double forCycle = problem.heatCase.run.isCycle ? 3 : 0;
    return {own + forCheckpoint + forCycle + HeatOperator::fieldCount(problem) +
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
        const double amplitude = PowerHistory::amplitude(heat.problem.heatCase.beams[beam]);
        if (m_averages && history.isPulsed()) {
            for (std::vector<double> &stage : powers)
                stage.push_back(amplitude / history.period());
            continue;
        }
        double integral = 0;
        for (std::size_t stage = 0; stage < shares.size(); ++stage) {
            powers[stage].push_back(history.powerNear(middle, (shares[stage] - 0.5) * span));
            integral += weights[stage] * powers[stage].back();
        }
        const double exact =
            history.isGaussian() && integral > 0 ? history.meanPower(middle, span) / integral : 1;
        for (std::vector<double> &stage : powers)
            stage.back() *= exact * amplitude;
    }
    return powers;
}

void SteppedSolution::advance(const Stride &stride, std::int64_t steps,
                              const std::function<void(double)> &afterQuarter)
{
    if (std::exchange(m_averages, stride.averages) != stride.averages || stride.followsEdge)
        m_lastPower.reset();
    m_glides = stride.glides && !heat.mayBeMelting;
    const double span = stride.span / static_cast<double>(steps);
    for (std::int64_t step = 0; step < steps; ++step) {
        const Instant from = stride.from + static_cast<double>(step) * span;
        const bool isLast = step + 1 == steps;
        const bool endsQuarter = afterQuarter && 4 * (step + 1) / steps > 4 * step / steps;
        m_isRead = isLast || endsQuarter || m_integral;
        addToIntegral(span / 2);
        if (m_stages)
            implicitStep(from, span, 0);
        else
            eulerStep(from, span);
        addToIntegral(span / 2);
        if (!m_stages && (isLast || endsQuarter)) { // The faces follow the light at once.
            heat.light.shine(stagePowers(from, span, std::array{1.0, 0.0}, std::array{0.5, 0.5})[0],
                             (from + span).seconds());
            heat.balanceFaces(rise);
        }
        if (endsQuarter && !isLast)
            afterQuarter(static_cast<double>(step + 1) / static_cast<double>(steps));
    }
}

double SteppedSolution::roughness(double scale)
{
    // The first step after an edge begins with a rate that is all noise, and spoils two bends.
    if (m_smoothSteps < 2 || heat.mayBeMelting)
        return -1;
    heat.combine(1, m_bend, -1, m_base, m_start);
    return m_lastSpan * m_lastSpan * heat.dot(m_start, m_start).largest / scale;
}

void SteppedSolution::copyFrom(const SteppedSolution &other)
{
    heat.copy(other.enthalpy(), enthalpy());
    heat.combineNodes(1, other.rise, 0, other.rise, rise);
    heat.mayBeMelting = other.heat.mayBeMelting;
    m_lastPower.reset();
    m_ledger = other.m_ledger;
}

void SteppedSolution::startFrom(std::span<const double> rises)
{
    const Grid &grid = wholeGrid;
    std::vector<double> nodes(grid.nodes());
    for (std::int64_t n = grid.ringSize(); n < grid.ringSize() + grid.cells(); ++n) {
        const int layer = grid.layerOf(static_cast<int>(n % grid.mesh.slices()));
        nodes[n] = enthalpyAt(heat.problem.heatCase.layers[layer].material, heat.problem.initial(),
                              rises[n]);
    }
    writeWhole(nodes, enthalpy());
    updateRise();
}

double SteppedSolution::distanceTo(const SteppedSolution &other)
{
    heat.combineNodes(1, rise, -1, other.rise, m_start);
    return largestIn(m_start);
}

void SteppedSolution::readAsEnthalpy(const std::function<void()> &read)
{
    if (!m_enthalpy)
        return read();
    std::swap(rise, m_enthalpy);
    read();
    std::swap(rise, m_enthalpy);
}

void SteppedSolution::beginCycle()
{
    m_ledger = {};
    m_storedBefore = heat.integrate(enthalpy(), rise)[0];
    m_integral = heat.newField();
    m_markedIntegral = heat.newField();
    m_markedRise = heat.newField();
}

void SteppedSolution::addToIntegral(double span)
{
    if (m_integral)
        heat.combineNodes(1, m_integral, span, rise, m_integral);
}

void SteppedSolution::showMeanOver(double period)
{
    heat.combineNodes(1 / period, m_integral, 0, m_integral, rise);
}

void SteppedSolution::mark()
{
    if (m_integral) {
        heat.combineNodes(1, m_integral, 0, m_integral, m_markedIntegral);
        heat.combineNodes(1, rise, 0, rise, m_markedRise);
    }
    if (!m_marked)
        m_marked = heat.newField();
    heat.copy(enthalpy(), m_marked);
    m_markedLedger = m_ledger;
}

void SteppedSolution::goBack()
{
    if (m_integral) {
        heat.combineNodes(1, m_markedIntegral, 0, m_markedIntegral, m_integral);
        heat.combineNodes(1, m_markedRise, 0, m_markedRise, rise);
    }
    heat.copy(m_marked, enthalpy());
    updateRise();
    m_lastPower.reset();
    m_ledger = m_markedLedger;
}

void SteppedSolution::eulerStep(Instant from, double span)
{
    heat.light.shine(stagePowers(from, span, std::array{0.5}, std::array{1.0})[0],
                     (from + span / 2).seconds());
    const Energy power = heat.ledger(heat.residual(rise, enthalpy(), enthalpy(), 0, m_base).lost);
    heat.stepForward(enthalpy(), m_base, span, enthalpy());
    updateRise();
    accumulate(m_ledger, span, power);
}

/// A front is felt from a cell away, but there is none until something has melted. Were the spreads
/// to come all at once, the hottest cells would take up half of their latent heat with a jerk. So
/// they grow: from when a heated face begins to melt, or else as the hottest cell does.
double SteppedSolution::frontWidth()
{
    constexpr double growth = 2;            // They are whole when half of that is done.
    constexpr double leastOverCells = 1e-4; // A face that stands less above them is not heated.
    const HeatProblem &problem = heat.problem;
    const double overCells = largestRise() - heat.dot(rise, rise).largest;
    std::vector<Extreme> maxima;
    readAsEnthalpy([&] { maxima = layerMaxima(); });
    double done = 0;
    for (std::size_t layer = 0; layer < maxima.size(); ++layer) {
        const Material &material = problem.heatCase.layers[layer].material;
        if (material.latentHeat == 0)
            continue;
        if (*material.meltingPoint <= problem.initial())
            return 1;
        const double highest =
            heat.grid.ranks.max(maxima[layer].index < 0 ? 0 : maxima[layer].value);
        const double share = latentShareAt(material, problem.initial(), highest);
        const double shortfall =
            -share * material.latentHeat / material.specificHeat.at(*material.meltingPoint);
        done = std::max(done, share);
        if (overCells > std::max(shortfall, leastOverCells * problem.riseToMelt))
            done = std::max(done, std::min(1 - shortfall / overCells, 1.0));
    }
    return std::min(growth * done, 1.0);
}

void SteppedSolution::followFront()
{
    const double riseToMelt = heat.problem.riseToMelt;
    if (!heat.mayBeMelting && largestRise() < riseToMelt)
        return;
    const double width = frontWidth();
    m_hasFeltFront |= width > 0;
    heat.placeFront(rise, width, m_mayBeMushy);
    heat.mayBeMelting = true;
    updateRise();
    heat.mayBeMelting = width > 0 || heat.dot(rise, rise).largest >= riseToMelt;
}

void SteppedSolution::implicitStep(Instant from, double span, int halvings)
{
    heat.copy(enthalpy(), m_start);
    if (heat.problem.melts)
        followFront();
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

/// A trapezoidal stage to γ of the step, then a stage to its end that has the same σ.
bool SteppedSolution::tryImplicitStep(Instant from, double span)
{
    const double gamma = m_glides ? glidingGamma : dampingGamma;
    const double middle = (1 - gamma) / (2 * gamma); // For second order.
    const std::array shares{0.0, gamma, 1.0};
    const std::array weights{1 - middle - gamma / 2, middle, gamma / 2};
    const double sigma = 1 / (weights[2] * span);
    const std::vector<std::vector<double>> powers = stagePowers(from, span, shares, weights);
    std::array<Energy, 3> power;
    const auto shine = [&](int stage) {
        heat.light.shine(powers[stage], (from + shares[stage] * span).seconds());
    };
    const auto solveStage = [&](int stage) {
        shine(stage);
        m_stages->needsFaces = !m_glides || (stage == 2 && m_isRead);
        const std::optional<double> lost = m_stages->solve(sigma, m_base, enthalpy(), rise);
        power[stage] = heat.ledger(lost.value_or(0));
        return lost.has_value();
    };

    const bool predicts = m_lastPower.has_value();
    if (m_lastPower && powers[0] == powers[2]) {
        power[0] = *m_lastPower;
        heat.combine(1, m_start, 1 / sigma, m_rate, m_base);
    } else {
        shine(0);
        power[0] = heat.ledger(heat.residual(rise, enthalpy(), enthalpy(), 0, m_base).lost);
        heat.stepForward(m_start, m_base, 1 / sigma, m_base);
    }
    // A stage is its base plus its rate over σ, and that rate has only turned with the light.
    const bool turns = predicts && m_glides && m_revolutionRate != 0 && powers[0] == powers[2];
    const auto predictByTurning = [&](int stage) {
        addTurned(heat, m_base, 1 / sigma, m_rate, m_revolutionRate * shares[stage] * span,
                  enthalpy());
        updateRise();
    };
    if (turns) {
        predictByTurning(1);
    } else if (predicts) {
        heat.combine(1, m_start, gamma * span, m_rate, enthalpy());
        if (m_smoothSteps > 0)
            heat.combine(1, enthalpy(), gamma * gamma * span * span / 2, m_bend, enthalpy());
        updateRise();
    }
    if (!solveStage(1))
        return false;

    const double reach = weights[1] / weights[2];
    if (m_glides) { // The first two weights differ, so some of the first base stays.
        const double kept = (weights[0] - weights[1]) / weights[2];
        heat.combine(kept, m_base, 1 - reach - kept, m_start, m_base);
        heat.combine(1, m_base, reach, enthalpy(), m_base);
    } else {
        heat.combine(1 - reach, m_start, reach, enthalpy(), m_base);
    }
    if (turns) {
        predictByTurning(2);
    } else if (predicts) {
        // The parabola through the first stage, with the rate at the start.
        heat.combine(1 - 1 / (gamma * gamma), m_start, 1 / (gamma * gamma), enthalpy(), enthalpy());
        heat.combine(1, enthalpy(), span * (1 - 1 / gamma), m_rate, enthalpy());
        updateRise();
    }
    if (!solveStage(2))
        return false;

    heat.combine(sigma, enthalpy(), -sigma, m_base, m_base);
    std::swap(m_rate, m_base);
    heat.combine(1 / span, m_rate, -1 / span, m_base, m_base);
    std::swap(m_bend, m_base); // Which leaves the bend before for `roughness`.
    m_smoothSteps = predicts ? m_smoothSteps + 1 : 0;
    m_lastSpan = span;
    m_lastPower = power[2];
    for (const int stage : {0, 1, 2})
        accumulate(m_ledger, weights[stage] * span, power[stage]);
    return true;
}

Solution::Totals SteppedSolution::totals()
{
    const auto [stored, mean] = heat.integrate(enthalpy(), rise);
    Totals totals{m_ledger, mean};
    totals.energy.stored = stored - m_storedBefore;
    if (!m_knowsParts) {
        totals.energy.lostThrough.clear();
        totals.energy.absorbedIn.clear();
    }
    return totals;
}

CheckpointField SteppedSolution::savedField()
{
    const Grid &grid = wholeGrid;
    CheckpointField field{grid.mesh.cells(), grid.slab.first * grid.ringSize(),
                          std::vector<double>(grid.nodes())};
    readWhole(enthalpy(), field.values);
    field.values.erase(field.values.begin(), field.values.begin() + grid.ringSize());
    field.values.resize(grid.cells());
    return field;
}

std::vector<double> SteppedSolution::savedLedger() const
{
    std::vector<double> values;
    values.reserve(energyTerms.size());
    for (double Energy::*term : energyTerms)
        values.push_back(m_ledger.*term);
    if (!m_knowsParts)
        return values;
    values.insert(values.end(), m_ledger.lostThrough.begin(), m_ledger.lostThrough.end());
    values.resize(energyTerms.size() + heat.problem.heatCase.boundaries.size());
    values.insert(values.end(), m_ledger.absorbedIn.begin(), m_ledger.absorbedIn.end());
    return values;
}

void SteppedSolution::restore(const ResumePoint &resume, int field,
                              const std::vector<double> &ledger)
{
    const Grid &grid = wholeGrid;
    std::vector<double> nodes(grid.nodes());
    std::ranges::copy(resume.readField(field, {grid.slab.first * grid.ringSize(), grid.cells()}),
                      nodes.begin() + grid.ringSize());
    writeWhole(nodes, enthalpy());
    updateRise();
    for (std::size_t n = 0; n < energyTerms.size(); ++n)
        m_ledger.*energyTerms[n] = ledger.at(n);
    const Case &heatCase = heat.problem.heatCase;
    const std::size_t byLayer = energyTerms.size() + heatCase.boundaries.size();
    m_knowsParts =
        ledger.size() >= byLayer + (heatCase.layers.size() > 1 && m_ledger.absorbed != 0 ? 1 : 0);
    if (!m_knowsParts)
        return;
    const std::span<const double> saved = ledger;
    if (heatCase.boundaries.size() > 1)
        m_ledger.lostThrough.assign(saved.begin() + energyTerms.size(),
                                    saved.begin() + static_cast<std::ptrdiff_t>(byLayer));
    m_ledger.absorbedIn.assign(saved.begin() + static_cast<std::ptrdiff_t>(byLayer), saved.end());
}

} // namespace beamheat
