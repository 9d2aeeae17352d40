#include "heat/scan/spectral/SpectralStepper.h"

#include "compute/cpu/Processors.h"
#include "heat/scan/spectral/FieldTerms.h"
#include "model/Lagrange.h"

#include <numeric>
#include <utility>

namespace beamheat {
namespace {

// Kennedy and Carpenter's ESDIRK4(3)6L[2]SA. The last row is the step's own weights.
constexpr int esdirkStages = SpectralStepper::stages;
constexpr double esdirkDiagonal = 0.25;
constexpr std::array<double, esdirkStages> esdirkTimes{0, 0.5, 0.332, 0.62, 0.85, 1};
constexpr std::array<std::array<double, esdirkStages>, esdirkStages> esdirkWeights{
    {{},
     {0.25, 0.25},
     {8611.0 / 62500, -1743.0 / 31250, 0.25},
     {5012029.0 / 34652500, -654441.0 / 2922500, 174375.0 / 388108, 0.25},
     {15267082809.0 / 155376265600, -71443401.0 / 120774400, 730878875.0 / 902184768,
      2285395.0 / 8070912, 0.25},
     {82889.0 / 524892, 0, 15625.0 / 83664, 69875.0 / 102672, -2260.0 / 8211, 0.25}}};

// Where the start and the middle of the step before are kept.
constexpr int pastStart = esdirkStages - 1;
constexpr int pastMiddle = esdirkStages;
/// The stages through which a parabola predicts each other one. They lie well apart, since each has
/// an error of its own.
constexpr std::array<std::array<int, 3>, esdirkStages> predictingStages{
    {{}, {0, pastMiddle, pastStart}, {0, 1, pastMiddle}, {0, 1, 2}, {0, 2, 3}, {2, 3, 4}}};

} // namespace

/// The rounding of a correction sets a potential apart from its outflow, and predictions enlarge
/// that. With floats it comes to 10⁻⁵ of the rise. A contact's huge conductance would magnify it.
SpectralStepper::Solver SpectralStepper::solverFor(const HeatProblem &problem,
                                                   const LayerTables &tables, double errorShare)
{
    constexpr double leastShareInFloats = 1e-5;
    if (errorShare > leastShareInFloats && problem.heatCase.layers.size() == 1)
        return SpectralStage<float>(problem, tables);
    return SpectralStage<double>(problem, tables);
}

SpectralStepper::SpectralStepper(const SpectralMedium &medium, double errorShare, double inLeadIn)
    : m_problem(medium.problem), m_tables(medium.tables), m_layers(m_tables),
      m_light(m_problem, medium.ofMean.get()), m_errorShares{errorShare, inLeadIn},
      m_solver(solverFor(m_problem, m_tables, errorShare))
{
    for (int stage = 0; stage < pastStart; ++stage)
        m_stages[stage].time = esdirkTimes[stage];
    m_stages[pastStart].time = -1;
    m_stages[pastMiddle].time = esdirkTimes[1] - 1;
}

bool SpectralStepper::advance(SpectralField &field, const Backdrop *backdrop, const Stride &stride,
                              int steps, const std::function<void()> &afterStep)
{
    m_backdrop = backdrop;
    // What the stages leave adds up over more steps than these, as a melt asks for.
    constexpr double stepsThatForget = 7;
    m_errorShare = m_errorShares[!stride.isReported && !stride.averages] *
                   std::min(stepsThatForget / steps, 1.0);
    for (std::vector<double> *room : {&m_start, &m_base})
        room->resize(field.potential.size());
    for (std::vector<double> &rate : m_rates)
        rate.resize(field.potential.size());
    const double span = stride.span / steps;
    // What is owed to the smallest nodes is much for them, and only as long a step conducts it
    // away.
    constexpr double mostShortening = 4;
    if (mostShortening * span < std::exchange(field.lastStep, span)) {
        field.unsummed += std::reduce(field.owed.begin(), field.owed.end());
        field.owed.clear();
    }
    // The rounding that a step leaves in the outflow goes on heating for as long as that is kept.
    constexpr double stepsServedInFloats = 40;
    const bool isInFloats = std::holds_alternative<SpectralStage<float>>(m_solver);
    if (field.outflowServes < stride.span)
        field.outflow.clear();
    field.outflowServes = std::min(field.outflow.empty() ? HUGE_VAL : field.outflowServes,
                                   isInFloats ? stepsServedInFloats * span : HUGE_VAL) -
                          stride.span;
    for (int n = 0; n < steps; ++n) {
        // The first step after an edge is no guide to the next. And each prediction from
        // the step before trebles what rounding has put between a potential and its outflow.
        const int mostInTurn = isInFloats ? 4 : 8;
        if (!step(field, stride.from + n * span, span, stride.averages,
                  n > (stride.followsEdge ? 1 : 0) && n % mostInTurn != 0))
            return false;
        if (afterStep)
            afterStep();
    }
    return true;
}

/// They are scaled so that the step's weights give its exact energy.
std::array<double, SpectralStepper::stages> SpectralStepper::stagePowers(const SpectralField &field,
                                                                         Instant from, double span,
                                                                         bool averages) const
{
    const PowerHistory &history = m_problem.histories.front();
    const Instant middle = from + span / 2;
    std::array<double, stages> powers{};
    double mean = 0;
    for (int stage = 0; stage < stages; ++stage) {
        powers[stage] = averages ? 1 : history.powerNear(middle, (esdirkTimes[stage] - 0.5) * span);
        mean += esdirkWeights.back()[stage] * powers[stage];
    }
    const bool isDimmed = !averages && history.pulsesBegun(middle) - 1 == field.dimming.pulse;
    const double exact = PowerHistory::amplitude(m_problem.heatCase.beams.front()) *
                         (isDimmed ? 1 - field.dimming.share : 1) *
                         (averages ? 1 / history.period() : history.meanPower(middle, span));
    for (double &power : powers)
        power *= mean > 0 ? exact / mean : 0;
    return powers;
}

void SpectralStepper::findBase(int stage, double span, Instant from)
{
    std::vector<FieldTerm<double>> terms(stage);
    for (int earlier = 0; earlier < stage; ++earlier)
        terms[earlier] = {span * esdirkWeights[stage][earlier], m_rates[earlier].data()};
    addTerms<double>(m_start, terms, m_base);
    if (m_backdrop)
        m_backdrop->addGains(from, from + esdirkTimes[stage] * span, m_base);
}

FOR_EACH_PROCESSOR void SpectralStepper::begin(SpectralField &field)
{
    const SpectralGrid &grid = *field.grid;
    m_tables.heats(grid.depths, field.potential, m_start, {});
    if (grid.depths.isLayered()) {
        m_own = field.potential;
        m_layers.join(grid, m_own, field.potential);
    }
    if (grid.depths.isLayered() || field.outflow.empty()) {
        field.outflow.resize(m_start.size());
        grid.modes->conduct(field.potential, m_base, field.outflow);
    }
    field.owed.resize(m_start.size());
    const double *volumes = grid.volumes.data();
    const double *owed = field.owed.data();
    double *start = m_start.data();
#pragma omp simd
    for (std::size_t n = 0; n < m_start.size(); ++n)
        start[n] = volumes[n] * start[n] + owed[n];
}

bool SpectralStepper::step(SpectralField &field, Instant from, double span, bool averages,
                           bool hasPast)
{
    const SpectralGrid &grid = *field.grid;
    const std::array<double, stages> powers = stagePowers(field, from, span, averages);
    for (const auto &[past, stage] : {std::pair{pastStart, 0}, {pastMiddle, 1}}) {
        std::swap(m_stages[past].potential, m_stages[stage].potential);
        std::swap(m_stages[past].outflow, m_stages[stage].outflow);
    }
    begin(field);
    double meanPower = 0;
    if (m_backdrop && !m_backdrop->isDark()) {
        meanPower = PowerHistory::amplitude(m_problem.heatCase.beams.front()) /
                    m_problem.histories.front().period();
    }
    const bool isLit = meanPower != 0 || powers[1] != 0;
    const double lostBefore = field.ledger.lost;
    for (int stage = 0; stage < stages; ++stage) {
        const Instant now = from + esdirkTimes[stage] * span;
        if (isLit && (stage == 0 || m_problem.moves))
            m_light.aim(grid, now.seconds());
        m_light.setPower(powers[stage], averages);
        m_light.shine(meanPower, m_rates[stage]);
        const std::vector<double> ofBackdrop =
            m_backdrop ? m_backdrop->addDrain(now, m_rates[stage]) : std::vector<double>();
        if (stage > 0) {
            findBase(stage, span, from);
            predict(field, stage, hasPast);
        }
        std::optional<std::vector<double>> losses =
            stage == 0 ? startHeating(field, m_rates[0]) : solveStage(field, stage, span);
        if (!losses)
            return false;
        addLosses(*losses, -1, ofBackdrop);
        const double time = span * esdirkWeights.back()[stage];
        m_light.record(time * powers[stage], m_light.fate(), grid, field.ledger);
        field.ledger.lost += time * std::reduce(losses->begin(), losses->end());
        addLosses(field.ledger.lostThrough, time, *losses);
        if (stage + 1 < stages) {
            std::swap(m_stages[stage].potential, field.potential);
            std::swap(m_stages[stage].outflow, field.outflow);
        }
    }
    if (grid.depths.isLayered())
        std::swap(field.potential, m_own);
    if (m_backdrop)
        m_backdrop->follow(from, from + span, field);
    else
        field.closeLedger(m_problem, m_tables, field.ledger.lost - lostBefore);
    return true;
}

void SpectralStepper::predict(SpectralField &field, int stage, bool hasPast) const
{
    std::vector<const Stage *> known;
    std::vector<double> times;
    for (const int other : predictingStages[stage]) {
        if (hasPast || other < pastStart) {
            known.push_back(&m_stages[other]);
            times.push_back(m_stages[other].time);
        }
    }
    std::array<double, 3> weights{};
    polynomialWeights(times, esdirkTimes[stage], weights);
    const auto combine = [&](std::vector<double> Stage::*part, std::vector<double> &out) {
        std::vector<FieldTerm<double>> terms(known.size());
        for (std::size_t n = 0; n < known.size(); ++n)
            terms[n] = {weights[n], (known[n]->*part).data()};
        out.resize(m_start.size());
        addTerms<double>({}, terms, out);
    };
    combine(&Stage::potential, field.potential);
    combine(&Stage::outflow, field.outflow);
}

std::vector<double> SpectralStepper::startHeating(const SpectralField &field,
                                                  std::span<double> heating)
{
    const SpectralGrid &grid = *field.grid;
    const std::span<const double> own = grid.depths.isLayered() ? m_own : field.potential;
    m_layers.subtractOutflow(grid, own, heating);
    m_light.addGain(m_tables, own, heating);
    addTerms<double>(heating, std::array{FieldTerm<double>{-1, field.outflow.data()}}, heating);
    const std::vector<double> losses = grid.findLosses(m_tables, own, m_losses);
    for (const SpectralGrid::NodeLoss &face : m_losses)
        heating[face.node] -= face.loss;
    return losses;
}

std::optional<std::vector<double>> SpectralStepper::solveStage(SpectralField &field, int stage,
                                                               double span)
{
    const SpectralGrid &grid = *field.grid;
    const std::span<double> own = grid.depths.isLayered() ? m_own : field.potential;
    const StageEquation equation{1 / (esdirkDiagonal * span), m_base, m_light, m_errorShare,
                                 stage + 1 == stages};
    const auto solve = [&](auto &solver) {
        return solver.solve(equation, field, own, m_rates[stage]);
    };
    if (!std::visit(solve, m_solver))
        return std::nullopt;
    if (grid.depths.isLayered())
        m_layers.part(grid, field.potential, own);
    return grid.findLosses(m_tables, own, m_losses);
}

} // namespace beamheat
