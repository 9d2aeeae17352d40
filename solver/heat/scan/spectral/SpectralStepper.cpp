#include "heat/scan/spectral/SpectralStepper.h"

#include "compute/cpu/Processors.h"
#include "model/Lagrange.h"

#include <numeric>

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

SpectralStepper::SpectralStepper(const HeatProblem &problem, const LayerTables &tables,
                                 double errorShare, double inLeadIn)
    : m_problem(problem), m_tables(tables), m_layers(tables), m_errorShares{errorShare, inLeadIn},
      m_storage(tables.main().heat(0).slope)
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
    m_errorShare = m_errorShares[!stride.isReported && !stride.averages];
    for (std::vector<double> *room :
         {&m_start, &m_base, &m_residual, &m_capacity, &m_stiffness, &m_change, &m_direction,
          &m_directionFlow, &m_scratch, &m_load})
        room->resize(field.potential.size());
    for (std::vector<double> &rate : m_rates)
        rate.resize(field.potential.size());
    const double span = stride.span / steps;
    for (int n = 0; n < steps; ++n) {
        // The first step after an edge is no guide to the next. And in layers each prediction from
        // the step before trebles what rounding has put between a potential and its outflow.
        constexpr int mostInTurn = 8;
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

FOR_EACH_PROCESSOR void SpectralStepper::findBase(int stage, double span, Instant time)
{
    for (int earlier = 0; earlier < stage; ++earlier) {
        const double weight = span * esdirkWeights[stage][earlier];
        const double *sum = earlier == 0 ? m_start.data() : m_base.data();
        const double *rate = m_rates[earlier].data();
        double *base = m_base.data();
#pragma omp simd
        for (std::size_t n = 0; n < m_base.size(); ++n)
            base[n] = sum[n] + weight * rate[n];
    }
    if (m_backdrop)
        m_backdrop->addHeats(time, 1, m_base);
}

void SpectralStepper::begin(SpectralField &field)
{
    const SpectralGrid &grid = *field.grid;
    m_tables.heats(grid.depths, field.potential, m_start, m_capacity);
    if (grid.depths.isLayered()) {
        m_own = field.potential;
        m_layers.join(grid, m_own, field.potential);
    }
    if (grid.depths.isLayered() || field.outflow.empty())
        field.outflow = grid.modes->conduct(field.potential);
    for (std::size_t n = 0; n < m_start.size(); ++n) {
        m_start[n] *= grid.volumes[n];
        m_rates[0][n] = -field.outflow[n];
    }
    for (std::size_t n = 0; n < field.owed.size(); ++n)
        m_start[n] += field.owed[n];
}

std::span<const double> SpectralStepper::own(const SpectralField &field) const
{
    return field.grid->depths.isLayered() ? m_own : field.potential;
}

void SpectralStepper::partLayers(const SpectralField &field)
{
    if (field.grid->depths.isLayered())
        m_layers.part(*field.grid, field.potential, m_own);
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
    if (m_backdrop) {
        m_backdrop->addHeats(from, -1, m_start);
        meanPower = PowerHistory::amplitude(m_problem.heatCase.beams.front()) /
                    m_problem.histories.front().period();
    }
    const bool isLit = m_backdrop || powers[1] != 0;
    double landed = 1;
    for (int stage = 0; stage < stages; ++stage) {
        const Instant now = from + esdirkTimes[stage] * span;
        const double power = powers[stage] - meanPower;
        if (isLit && (stage == 0 || m_problem.moves))
            landed = grid.footprintAt(now.seconds(), m_footprint);
        if (m_backdrop)
            m_backdropLosses = m_backdrop->findDrain(now, m_drain);
        std::vector<double> losses;
        if (stage == 0) {
            losses = addSources(field, power, m_rates[0]);
        } else {
            findBase(stage, span, now);
            predict(field, stage, hasPast);
            if (!solveStage(field, 1 / (esdirkDiagonal * span), power, m_rates[stage], losses))
                return false;
        }
        const double time = span * esdirkWeights.back()[stage];
        grid.deposit.record(time * powers[stage], time * powers[stage] * landed, field.ledger);
        field.ledger.lost += time * std::reduce(losses.begin(), losses.end());
        addLosses(field.ledger.lostThrough, time, losses);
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
        field.closeLedger(m_problem, m_tables);
    return true;
}

void SpectralStepper::predict(SpectralField &field, int stage, bool hasPast) const
{
    std::array<int, 3> known = predictingStages[stage];
    std::vector<double> times;
    for (int &other : known) {
        if (hasPast || other < pastStart)
            times.push_back(m_stages[other].time);
        else
            other = 0;
    }
    std::array<double, 3> weights{};
    polynomialWeights(times, esdirkTimes[stage], weights);
    const auto combine = [&](std::vector<double> Stage::*part, std::vector<double> &out) {
        out.resize(m_start.size());
        const double *a = (m_stages[known[0]].*part).data();
        const double *b = (m_stages[known[1]].*part).data();
        const double *c = (m_stages[known[2]].*part).data();
        double *sum = out.data();
        const double ofA = weights[0]; // Clang takes no structured binding in a simd loop.
        const double ofB = weights[1];
        const double ofC = weights[2];
#pragma omp simd
        for (std::size_t n = 0; n < m_start.size(); ++n)
            sum[n] = ofA * a[n] + ofB * b[n] + ofC * c[n];
    };
    combine(&Stage::potential, field.potential);
    combine(&Stage::outflow, field.outflow);
}

std::vector<double> SpectralStepper::addSources(const SpectralField &field, double power,
                                                std::vector<double> &out)
{
    field.grid->addLight(power, m_footprint, out);
    m_layers.subtractOutflow(*field.grid, own(field), out);
    return subtractLosses(field, out);
}

std::vector<double> SpectralStepper::subtractLosses(const SpectralField &field,
                                                    std::vector<double> &out)
{
    std::vector<double> losses = field.grid->subtractLosses(m_tables, own(field), out, m_stiffness);
    if (m_backdrop) {
        std::ranges::transform(out, m_drain, out.begin(), std::plus());
        addLosses(losses, -1, m_backdropLosses);
    }
    return losses;
}

double SpectralStepper::renewModes(double sigma, const SpectralGrid &grid)
{
    // Those of layers take as long as a few solves, and a storage that is a little off costs less.
    constexpr double ofLayers = 1.3;
    const double leeway = grid.depths.isLayered() ? ofLayers : 1;
    if (m_shifted.of != grid.modes || m_shifted.sigma != sigma ||
        m_storage > leeway * m_shifted.storage || m_shifted.storage > leeway * m_storage)
        m_shifted = {grid.modes, sigma, m_storage, grid.modes->depthModesAt(sigma * m_storage)};
    return sigma * m_shifted.storage;
}

/// The direct solve of the residual, made conjugate to the direction before. K times it follows
/// from the equation that was solved.
FOR_EACH_PROCESSOR void SpectralStepper::findDirection(double sigma, const SpectralGrid &grid,
                                                       int iteration)
{
    // Lifts are not symmetric, and more conjugate directions would keep their errors alive.
    const bool isFirst = iteration == 0 || (grid.depths.isLayered() && iteration > 1);
    const double shift = renewModes(sigma, grid);
    const std::size_t count = m_change.size();
    const double *change = m_change.data();
    const double *stiffness = m_stiffness.data();
    const double *capacity = m_capacity.data();
    const double *capacities = grid.capacities.data();
    const double *load = m_residual.data();
    // The direct solve has one storage. Waves that are too long to be conducted feel each node's
    // own, and short ones none, so the load is scaled for a wave between the two. That is not
    // symmetric either, so it is left out with lifts, and where it has not soon done its work.
    constexpr int scaledIterations = 10;
    // Where a step's heat crosses the spot all of that is conducted, and a scaled load would hide
    // its error. So the time that it takes to cross must be this many times 1/σ.
    constexpr double leastCrossing = 20;
    const double crossing = sigma * m_tables.main().heat(0).slope *
                            std::pow(detailSize(m_problem.heatCase.beams.front()), 2);
    if (m_problem.varies && !grid.depths.isLayered() && crossing > leastCrossing &&
        iteration < scaledIterations) {
        const double conducted = m_conduction + shift;
        double *scaled = m_load.data();
#pragma omp simd
        for (std::size_t n = 0; n < count; ++n)
            scaled[n] = load[n] * (shift + conducted) * capacities[n] /
                        (capacity[n] + conducted * capacities[n]);
        load = scaled;
    }
    grid.modes->solve(m_shifted.inDepth, {load, count}, m_scratch, m_change);
    double *direction = m_direction.data();
    double *flow = m_directionFlow.data();
    double kept = 0;
    if (!isFirst) {
        double cross = 0;
        double own = 0;
#pragma omp simd reduction(+ : cross, own)
        for (std::size_t n = 0; n < count; ++n) {
            const double pushed = flow[n] + stiffness[n] * direction[n];
            cross += pushed * change[n];
            own += pushed * direction[n];
        }
        kept = -cross / own;
    }
#pragma omp simd
    for (std::size_t n = 0; n < count; ++n) {
        direction[n] = change[n] + kept * direction[n];
        flow[n] = load[n] - shift * capacities[n] * change[n] + kept * flow[n];
    }
}

/// By conjugate gradients, with the properties renewed at each iteration. What they leave lies
/// where the storage is not the direct solve's. So the rate is that of the light and the
/// conduction, which hardly feel that, and it does not add up over many short steps.
FOR_EACH_PROCESSOR bool SpectralStepper::solveStage(SpectralField &field, double sigma,
                                                    double power, std::vector<double> &rate,
                                                    std::vector<double> &losses)
{
    constexpr int mostIterations = 100;
    // A contraction that is measured may be a chance one, and one that is remembered ages.
    constexpr Interval contractions{0.05, 0.95};
    constexpr double ageing = 1.2;
    const SpectralGrid &grid = *field.grid;
    const std::size_t count = rate.size();
    const double *volumes = grid.volumes.data();
    const double *capacities = grid.capacities.data();
    const double *direction = m_direction.data();
    const double *flow = m_directionFlow.data();
    const double *solved = m_change.data();
    const double *base = m_base.data();
    double *potential = field.potential.data();
    double *outflow = field.outflow.data();
    double *residual = m_residual.data();
    double *capacity = m_capacity.data();
    double *stiffness = m_stiffness.data();
    double *heating = rate.data();
    field.owed.assign(count, 0);
    double *owed = field.owed.data();
    double lastChange = 0;
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        if (iteration == 0)
            partLayers(field);
        else if (grid.depths.isLayered())
            m_layers.partAgain(grid, sigma * m_storage, field.potential, m_own);
        m_tables.heats(grid.depths, own(field), rate, m_capacity);
#pragma omp simd
        for (std::size_t n = 0; n < count; ++n) {
            heating[n] = sigma * (volumes[n] * heating[n] - base[n]);
            stiffness[n] = capacity[n] *= sigma * volumes[n];
            residual[n] = -heating[n] - outflow[n];
        }
        losses = addSources(field, power, m_residual);
        findDirection(sigma, grid, iteration);

        double pull = 0;
        double resistance = 0;
        double stored = 0;
        double filled = 0;
#pragma omp simd reduction(+ : pull, resistance, stored, filled)
        for (std::size_t n = 0; n < count; ++n) {
            pull += residual[n] * direction[n];
            resistance += (flow[n] + stiffness[n] * direction[n]) * direction[n];
            stored += capacity[n] * direction[n] * direction[n];
            filled += capacities[n] * direction[n] * direction[n];
        }
        if (!std::isfinite(pull + resistance))
            return false;
        if (!(resistance > 0 && filled > 0)) // Nothing is unbalanced.
            return true;
        m_storage = stored / (sigma * filled);
        m_conduction = std::max(resistance - stored, 0.0) / filled;
        const double length = pull / resistance;
        double change = 0;
        double largest = field.largestPotential;
#pragma omp simd reduction(max : change, largest)
        for (std::size_t n = 0; n < count; ++n) {
            const double moved = length * direction[n];
            potential[n] += moved;
            outflow[n] += length * flow[n];
            const double drained = length * flow[n] + (stiffness[n] - capacity[n]) * moved;
            heating[n] += residual[n] - drained;
            owed[n] = (residual[n] - drained - capacity[n] * moved) / sigma;
            // A direction may be a poor one, and its move short of the error.
            change = std::max(change, std::max(std::abs(moved), std::abs(solved[n])));
            largest = std::max(largest, std::abs(potential[n]));
        }
        m_contraction = std::clamp(iteration > 0 ? change / lastChange : ageing * m_contraction,
                                   contractions.from, contractions.to);
        lastChange = change;
        const auto [rise, slope] = m_tables.main().rise(largest);
        if (slope * change * m_contraction / (1 - m_contraction) <= m_errorShare * rise) {
            partLayers(field);
            losses = subtractLosses(field, m_residual);
            return true;
        }
    }
    return false;
}

} // namespace beamheat
