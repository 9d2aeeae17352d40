#include "heat/scan/spectral/RevolvingStepper.h"

#include "compute/cpu/Processors.h"
#include "heat/scan/spectral/FieldTerms.h"
#include "heat/scan/spectral/RevolvingPlan.h"
#include "heat/time/Revolution.h"

#include <numeric>

namespace beamheat {

struct StepAhead {
    RevolvingStepper::Setting setting;
    double span = 0;
    std::array<std::vector<double>, 4> modes; ///< As ModeFactors::Inputs.
    RevolvingStepper::Flows flows;
};

RevolvingStepper::RevolvingStepper(const SpectralMedium &medium, double errorShare)
    : m_problem(medium.problem), m_tables(medium.tables), m_layers(m_tables),
      m_light(m_problem, medium.ofMean.get()), m_errorShare(errorShare),
      m_skew(skewOf(m_problem.heatCase))
{
}

std::vector<float> *RevolvingStepper::floats()
{
    constexpr double leastShare = 5e-6; // Their rounding is then far under what sweeps may leave.
    return m_errorShare > leastShare ? &m_floats : nullptr;
}

double RevolvingStepper::powerIn(const Stride &stride) const
{
    return PowerHistory::amplitude(m_problem.heatCase.beams.front()) *
           m_problem.histories.front().powerBefore(stride.from + stride.span / 2);
}

void RevolvingStepper::begin(const SpectralField &field, const Stride &stride)
{
    m_setting = {.grid = field.grid,
                 .from = stride.from,
                 .power = powerIn(stride),
                 .lostBefore = field.ledger.lost};
    const SpectralGrid &grid = *field.grid;
    const std::size_t count = field.potential.size();
    for (std::vector<double> *room : {&m_heats, &m_slopes, &m_nodes, &m_modes, &m_spare})
        room->resize(count);
    for (State &state : m_states)
        for (std::vector<double> *room :
             {&state.nodeHeat, &state.diffusivity, &state.heat, &state.forcing})
            room->resize(count);
    m_setting.rates.angularSpeed = m_setting.power > 0 ? fullTurn * revolutionRate(m_problem) : 0;
    m_light.aim(grid, stride.from.seconds());
    m_heating.resize(count);
    m_light.setPower(m_setting.power, true);
    m_light.shine(0, m_heating);
    m_largestPotential = field.largestPotential;

    State &start = m_states.front();
    start.potential = field.potential;
    start.sources.clear();
    m_tables.heats(grid.depths, start.potential, start.nodeHeat, m_slopes);
    chooseRates(start);
    std::ranges::transform(start.nodeHeat, grid.volumes, m_nodes.begin(), std::multiplies());
    grid.modes->toOrders(m_nodes, start.heat);
    findForcing(start);
    if (!field.lossesBeforeMove.empty())
        start.flow.losses = field.lossesBeforeMove;
    for (State &later : std::span(m_states).subspan(1)) {
        later.sources = start.sources;
        later.inSources = start.inSources;
    }
}

/// Sweeps converge quickest about the middle of the diffusivities that there are.
void RevolvingStepper::chooseRates(const State &start)
{
    const SpectralGrid &grid = *m_setting.grid;
    for (std::size_t n = 0; n < m_slopes.size(); ++n)
        m_slopes[n] *= grid.volumes[n] / grid.capacities[n];
    auto [least, most] = std::ranges::minmax(m_slopes);
    if (grid.depths.isLayered()) // A contact conducts the rise itself, as a cold sample does.
        least = std::min(least, m_tables.main().heat(0).slope);
    least /= m_skew.to;
    most /= m_skew.from;
    m_setting.rates.diffusivity = (1 / least + 1 / most) / 2;
    m_diffusivitySpread = 1 / least - m_setting.rates.diffusivity;
    grid.findLosses(m_tables, start.potential, m_losses);
    double cooling = 0;
    for (const SpectralGrid::NodeLoss &face : m_losses)
        cooling += face.slope;
    m_setting.rates.cooling = m_setting.rates.diffusivity * std::max(cooling, 0.0) /
                              std::reduce(grid.capacities.begin(), grid.capacities.end());
}

void RevolvingStepper::findFactors(double span)
{
    m_span = span;
    m_factors[0].find(*m_setting.grid, m_setting.rates, span, 0.5);
    m_factors[1].find(*m_setting.grid, m_setting.rates, span, 1);
}

/// They are transformed again only once the losses have changed by enough to matter.
void RevolvingStepper::findSources(State &state)
{
    constexpr double neglectedShare = 0.05; // Of the step's error, as a share of the light's heat.
    const SpectralGrid &grid = *m_setting.grid;
    state.flow = {grid.findLosses(m_tables, state.potential, m_losses), m_light.fate()};
    if (!state.sources.empty() && !m_light.followsFace()) {
        double change = 0;
        for (std::size_t n = 0; n < m_losses.size(); ++n)
            change += std::abs(m_losses[n].loss - state.inSources[n].loss);
        if (change <= neglectedShare * m_errorShare * m_setting.power * grid.deposit.absorbed)
            return;
    }
    m_nodes = m_heating;
    m_light.addGain(m_tables, state.potential, m_nodes);
    state.flow.light = m_light.fate();
    for (const SpectralGrid::NodeLoss &face : m_losses)
        m_nodes[face.node] -= face.loss;
    state.sources.resize(m_nodes.size());
    grid.modes->toOrders(m_nodes, state.sources, floats());
    std::swap(state.inSources, m_losses);
}

FOR_EACH_PROCESSOR void RevolvingStepper::findForcing(State &state)
{
    const SpectralGrid &grid = *m_setting.grid;
    findSources(state);
    if (RevolvingPlan::isExactFor(m_problem)) {
        state.forcing = state.sources;
        return;
    }
    // Of a potential in `from`: what it has over that of the heat at the one diffusivity.
    const auto transformExcess = [&](const double *from, std::span<double> modes) {
        const double *capacities = grid.capacities.data();
        const double *volumes = grid.volumes.data();
        const double *heats = state.nodeHeat.data();
        double *excess = m_nodes.data();
        const double diffusivity = m_setting.rates.diffusivity;
#pragma omp simd
        for (std::size_t n = 0; n < modes.size(); ++n)
            excess[n] = capacities[n] * from[n] - diffusivity * volumes[n] * heats[n];
        grid.modes->toPlanes(m_nodes, modes, floats());
    };
    const bool isLayered = grid.depths.isLayered();
    const bool spreadsApart = isLayered || m_tables.isSkewed();
    if (m_tables.isSkewed())
        m_tables.planars(grid.depths, state.potential, m_nodes);
    if (spreadsApart)
        transformExcess((m_tables.isSkewed() ? m_nodes : state.potential).data(), m_spare);
    if (isLayered)
        m_layers.join(grid, state.potential, m_nodes);
    transformExcess((isLayered ? m_nodes : state.potential).data(), m_modes);

    addTerms<double>(state.sources,
                     std::array{FieldTerm<double>{m_setting.rates.cooling, state.heat.data()}},
                     state.forcing);
    grid.modes->subtractConduction({m_modes.data(), (spreadsApart ? m_spare : m_modes).data()},
                                   state.heat.data(), m_setting.rates.diffusivity,
                                   state.forcing.data());
}

/// A sweep leaves slow waves right, and of quick ones the share by which the node's diffusivity is
/// not the assumed one. So each node moves as is right for a wave halfway between.
FOR_EACH_PROCESSOR void RevolvingStepper::relax(State &state) const
{
    const double *swept = m_nodes.data();
    const double *own = state.diffusivity.data();
    const double *volumes = m_setting.grid->volumes.data();
    const double *capacities = m_setting.grid->capacities.data();
    double *heats = state.nodeHeat.data();
    const double assumed = m_setting.rates.diffusivity;
#pragma omp simd
    for (std::size_t n = 0; n < m_nodes.size(); ++n)
        heats[n] += (swept[n] - heats[n]) * 2 * assumed * volumes[n] /
                    (assumed * volumes[n] + own[n] * capacities[n]);
}

void RevolvingStepper::findNodeHeats(const SpectralGrid &grid, std::span<const double> modes)
{
    grid.modes->fromOrders(modes, m_spare, m_nodes, floats());
    for (std::size_t n = 0; m_problem.depths.size() > 2 && n < m_nodes.size(); ++n)
        m_nodes[n] *= grid.capacities[n] / grid.volumes[n];
}

double RevolvingStepper::renew(State &state, const ModeFactors &factors, bool relaxes)
{
    factors.combine({m_states[0].heat.data(), m_states[0].forcing.data(),
                     m_states[1].forcing.data(), m_states[2].forcing.data()},
                    state.heat);
    const SpectralGrid &grid = *m_setting.grid;
    findNodeHeats(grid, state.heat);
    if (relaxes)
        relax(state);
    else
        std::swap(state.nodeHeat, m_nodes);
    const double change =
        m_tables.findPotentials(grid.depths, state.nodeHeat, state.potential, state.diffusivity);
    findForcing(state);
    return change;
}

/// Sweeps over the middle and the end until they agree with their own forcings.
bool RevolvingStepper::step(bool hasPast)
{
    constexpr int mostSweeps = 120;
    // A contraction that is measured may be a chance one, and one that is remembered ages.
    constexpr Interval contractions{0.05, 0.95};
    constexpr double ageing = 1.2;
    auto &[start, middle, end] = m_states;
    if (hasPast)
        std::swap(start, end);
    middle.potential = end.potential = start.potential;
    middle.forcing = end.forcing = start.forcing;
    double lastChange = 0;
    for (int sweep = 0; sweep < mostSweeps; ++sweep) {
        double change = renew(middle, m_factors[0], sweep > 0);
        if (sweep == 0)
            std::ranges::transform(middle.forcing, start.forcing, end.forcing.begin(),
                                   [](double later, double first) { return 2 * later - first; });
        change = std::max(change, renew(end, m_factors[1], sweep > 0));
        if (!std::isfinite(change + end.heat.front()))
            return false;
        if (RevolvingPlan::isExactFor(m_problem))
            return true;
        if (sweep == 0) // That change was the step's own.
            continue;
        m_contraction = std::clamp(sweep > 1 ? change / lastChange : ageing * m_contraction,
                                   contractions.from, contractions.to);
        lastChange = change;
        const auto [rise, slope] =
            m_tables.main().rise(std::max(m_largestPotential, std::ranges::max(end.potential)));
        if (slope * change * m_contraction / (1 - m_contraction) <= m_errorShare * rise)
            return true;
    }
    return false;
}

void RevolvingStepper::record(SpectralField &field, const Setting &setting, const Flows &flows,
                              double span, Interval shares) const
{
    const auto integralsTo = [](double x) {
        return std::array{x * (1 + x * (2 * x / 3 - 1.5)), x * x * (2 - 4 * x / 3),
                          x * x * (2 * x / 3 - 0.5)};
    };
    for (std::size_t n = 0; n < flows.size(); ++n) {
        const auto &[losses, light] = flows[n];
        const double weight = span * (integralsTo(shares.to)[n] - integralsTo(shares.from)[n]);
        field.ledger.lost += weight * std::reduce(losses.begin(), losses.end());
        addLosses(field.ledger.lostThrough, weight, losses);
        m_light.record(weight * setting.power, light, *setting.grid, field.ledger);
    }
}

void RevolvingStepper::handOver(SpectralField &field, const Setting &setting, double elapsed,
                                std::span<const double> heats) const
{
    field.grid = setting.grid->turnedBy(setting.rates.angularSpeed * elapsed);

    const Energy &ledger = field.ledger;
    if (!setting.grid->isDriven)
        return field.closeLedger(m_problem, m_tables, ledger.lost - setting.lostBefore);
    // A step that outlasts the cooling has its field more exactly than what its faces have moved.
    const double stored = std::inner_product(heats.begin(), heats.end(),
                                             setting.grid->volumes.begin(), field.unsummed);
    field.loseMore((ledger.absorbed - ledger.lost - stored) * elapsed /
                   (elapsed + coolingTime(m_problem)));
    field.closeLedger(m_problem, m_tables, 0);
}

RevolvingStepper::Flows RevolvingStepper::flows() const
{
    return {m_states[0].flow, m_states[1].flow, m_states[2].flow};
}

void RevolvingStepper::stepAhead(SpectralField &field, const Stride &stride, double span)
{
    begin(field, stride);
    findFactors(span);
    if (!step(false)) {
        m_unsettled = span;
        return;
    }
    field.ahead = std::make_shared<const StepAhead>(
        StepAhead{m_setting,
                  span,
                  {m_states[0].heat, m_states[0].forcing, m_states[1].forcing, m_states[2].forcing},
                  flows()});
}

void RevolvingStepper::readAhead(SpectralField &field, Instant from, double span)
{
    const auto &[setting, length, modes, passed] = *field.ahead;
    const double elapsed = from - setting.from + span;
    for (std::vector<double> *room : {&m_slopes, &m_nodes, &m_modes, &m_spare})
        room->resize(field.potential.size());
    m_factors[0].find(*setting.grid, setting.rates, length, elapsed / length);
    m_factors[0].combine({modes[0].data(), modes[1].data(), modes[2].data(), modes[3].data()},
                         m_modes);
    findNodeHeats(*setting.grid, m_modes);
    m_tables.findPotentials(setting.grid->depths, m_nodes, field.potential, m_slopes);
    record(field, setting, passed, length, {(elapsed - span) / length, elapsed / length});
    handOver(field, setting, elapsed, m_nodes);
}

bool RevolvingStepper::advance(SpectralField &field, const Stride &stride, int steps,
                               double longestStep, const std::function<void()> &afterStep)
{
    m_span = m_unsettled = 0;
    if (field.ahead && (stride.to - field.ahead->setting.from > field.ahead->span ||
                        field.ahead->setting.power != powerIn(stride)))
        field.ahead.reset();
    if (!field.ahead && longestStep > stride.span)
        stepAhead(field, stride, longestStep);
    if (field.ahead && !afterStep)
        steps = 1;
    const double span = stride.span / steps;
    if (!field.ahead) {
        begin(field, stride);
        findFactors(span);
    }
    for (int n = 0; n < steps; ++n) {
        if (field.ahead) {
            readAhead(field, stride.from + n * span, span);
        } else {
            if (!step(n > 0))
                return false;
            record(field, m_setting, flows(), span, {0, 1});
            if (afterStep || n + 1 == steps) {
                field.potential = m_states.back().potential;
                handOver(field, m_setting, (n + 1) * span, m_states.back().nodeHeat);
            }
        }
        if (afterStep)
            afterStep();
    }
    return true;
}

double RevolvingStepper::roughness(const SpectralField &field)
{
    if (m_span == 0)
        return 0;
    for (std::size_t n = 0; n < m_heats.size(); ++n)
        m_heats[n] = m_states[1].forcing[n] - (m_states[0].forcing[n] + m_states[2].forcing[n]) / 2;
    std::ranges::fill(m_spare, 0);
    m_factors[1].combine({m_spare.data(), m_spare.data(), m_heats.data(), m_spare.data()}, m_modes);
    return shareOfLargest(field);
}

double RevolvingStepper::drift(const SpectralField &field, double span)
{
    constexpr double lostAngle =
        5; // A parabola misses half of a wave that turns by this in a step.
    constexpr double mostOfFading = 0.4; // x exp(-x) is at most about this.
    if (m_span == 0)
        return 0;
    const SpectralGrid &grid = *m_setting.grid;
    const int turn = grid.angles.size();
    const State &now = m_states.back();
    const double spread =
        m_diffusivitySpread +
        (grid.depths.isLayered() ? StackModes::misjudgedShare * m_setting.rates.diffusivity : 0);
    std::vector<double> rates(grid.section());
    std::fill_n(m_modes.begin(), grid.section(), 0);
    for (int order = 1; 2 * order < turn; ++order) {
        const double speed = grid.modes->order(order) * m_setting.rates.angularSpeed;
        const double missed = 1 / (1 + std::pow(lostAngle / (speed * span), 4));
        std::size_t real = static_cast<std::size_t>(order) * grid.section();
        std::size_t imaginary = static_cast<std::size_t>(turn - order) * grid.section();
        grid.modes->findRates(order, rates);
        for (const double conducted : rates) {
            const double rate = m_setting.rates.diffusivity * conducted + m_setting.rates.cooling;
            const double misjudged = spread * conducted + m_setting.rates.cooling;
            // The heat, less what the forcing alone would keep up: H + forcing / a.
            const double inverse = 1 / (rate * rate + speed * speed);
            const std::array stirred{
                now.heat[real] +
                    inverse * (speed * now.forcing[imaginary] - rate * now.forcing[real]),
                now.heat[imaginary] -
                    inverse * (speed * now.forcing[real] + rate * now.forcing[imaginary])};
            const double share =
                missed * misjudged * std::min(mostOfFading / rate, m_problem.heatCase.run.duration);
            m_modes[real++] = share * stirred[0];
            m_modes[imaginary++] = share * stirred[1];
        }
    }
    return shareOfLargest(field);
}

double RevolvingStepper::shareOfLargest(const SpectralField &field)
{
    m_setting.grid->modes->fromOrders(m_modes, m_spare, m_nodes, floats());
    const auto [least, most] = std::ranges::minmax(m_nodes);
    const double largest = m_tables.main().heat(field.largestPotential).value;
    return largest > 0 ? std::max(most, -least) / largest : 0;
}

} // namespace beamheat
