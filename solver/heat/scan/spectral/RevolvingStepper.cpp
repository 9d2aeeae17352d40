#include "heat/scan/spectral/RevolvingStepper.h"

#include "compute/cpu/Processors.h"
#include "heat/time/Revolution.h"

#include <complex>
#include <numeric>

// In the beam's frame each mode of the heat H obeys dH/dt = a H + forcing, with the complex rate
//     a = i m ω − diffusivity · λ − cooling rate.
// Rows m and −m of the modes are the two parts of the complex amplitude of order m.
namespace beamheat {
namespace {

using Complex = std::complex<double>;

/// Without the checks for infinities that make the operator slow.
Complex timesFinite(Complex a, Complex b)
{
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

/// φ₀ = exp z, and φₖ₊₁ = (φₖ − 1/k!) / z.
using Phis = std::array<Complex, 4>;

Phis phisOf(Complex z, Complex exponential)
{
    constexpr double leastSize = 0.02; // Both ways then leave about ten digits.
    const double size = z.real() * z.real() + z.imag() * z.imag();
    Phis phi{exponential};
    if (size < leastSize * leastSize) {
        phi[3] = 1.0 / 6 + timesFinite(z, 1.0 / 24 + timesFinite(z, 1.0 / 120 + z / 720.0));
        phi[2] = 0.5 + timesFinite(z, phi[3]);
        phi[1] = 1.0 + timesFinite(z, phi[2]);
        return phi;
    }
    const Complex inverse = std::conj(z) * (1 / size);
    phi[1] = timesFinite(phi[0] - 1.0, inverse);
    phi[2] = timesFinite(phi[1] - 1.0, inverse);
    phi[3] = timesFinite(phi[2] - 0.5, inverse);
    return phi;
}

/// Those of 2z.
Phis doubled(const Phis &phi)
{
    return {timesFinite(phi[0], phi[0]), timesFinite(phi[0] + 1.0, phi[1]) * 0.5,
            (timesFinite(phi[0] + 1.0, phi[2]) + phi[1]) * 0.25,
            (timesFinite(phi[0] + 1.0, phi[3]) + phi[1] * 0.5 + phi[2]) * 0.125};
}

/// The factors after `share` of a step of length `span`, from the φ of that time.
Phis factorsAfter(double share, double span, const Phis &phi)
{
    const Complex level = span * share * phi[1];
    const Complex linear = span * share * share * phi[2];
    const Complex square = 2 * span * share * share * share * phi[3];
    return {phi[0], level - 3.0 * linear + 2.0 * square, 4.0 * (linear - square),
            2.0 * square - linear};
}

} // namespace

RevolvingStepper::RevolvingStepper(const HeatProblem &problem, const LayerTables &tables,
                                   double errorShare)
    : m_problem(problem), m_tables(tables), m_layers(tables), m_errorShare(errorShare),
      m_skew(skewOf(problem.heatCase)),
      m_hasHeldFace(std::ranges::any_of(problem.boundaries.faces(), [](const FaceMap &map) {
          return map.at(0, 0).heldRise.has_value();
      }))
{
}

void RevolvingStepper::begin(const SpectralField &field, const Stride &stride)
{
    const SpectralGrid &grid = *(m_grid = field.grid);
    const std::size_t count = field.potential.size();
    for (std::vector<double> *room : {&m_heats, &m_slopes, &m_nodes, &m_modes, &m_spare})
        room->resize(count);
    for (State &state : m_states) {
        for (std::vector<double> *room :
             {&state.nodeHeat, &state.diffusivity, &state.heat, &state.forcing})
            room->resize(count);
        state.sources.clear();
    }
    m_power = PowerHistory::amplitude(m_problem.heatCase.beams.front()) *
              m_problem.histories.front().powerBefore(stride.from + stride.span / 2);
    m_angularSpeed = m_power > 0 ? fullTurn * revolutionRate(m_problem) : 0;
    std::vector<double> footprint;
    m_landed = grid.footprintAt(stride.from.seconds(), footprint);
    m_light.resize(count);
    grid.findLight(m_power, footprint, m_light);
    m_largestPotential = field.largestPotential;
    m_lostBefore = field.ledger.lost;

    State &start = m_states.front();
    start.potential = field.potential;
    m_tables.heats(grid.depths, start.potential, start.nodeHeat, m_slopes);
    chooseRates(start);
    std::ranges::transform(start.nodeHeat, grid.volumes, m_nodes.begin(), std::multiplies());
    grid.modes->toOrders(m_nodes, start.heat);
    findForcing(start);
}

/// Sweeps converge quickest about the middle of the diffusivities that there are.
void RevolvingStepper::chooseRates(const State &start)
{
    const SpectralGrid &grid = *m_grid;
    for (std::size_t n = 0; n < m_slopes.size(); ++n)
        m_slopes[n] *= grid.volumes[n] / grid.capacities[n];
    auto [least, most] = std::ranges::minmax(m_slopes);
    if (grid.depths.isLayered()) // A contact conducts the rise itself, as a cold sample does.
        least = std::min(least, m_tables.main().heat(0).slope);
    least /= m_skew.to;
    most /= m_skew.from;
    m_diffusivity = (1 / least + 1 / most) / 2;
    m_diffusivitySpread = 1 / least - m_diffusivity;
    grid.findLosses(m_tables, start.potential, m_losses);
    double cooling = 0;
    for (const SpectralGrid::NodeLoss &face : m_losses)
        cooling += face.slope;
    m_coolingRate = m_diffusivity * std::max(cooling, 0.0) /
                    std::reduce(grid.capacities.begin(), grid.capacities.end());
}

FOR_EACH_PROCESSOR void RevolvingStepper::findFactors(double span)
{
    const SpectralGrid &grid = *m_grid;
    const int orders = grid.angles.size() / 2 + 1;
    for (Factors &factors : m_factors)
        for (auto &factor : factors)
            for (std::vector<double> &part : factor)
                part.resize(static_cast<std::size_t>(orders) * grid.section());
    const double half = span / 2;
    std::vector<double> inDepth;
    for (const double rate : grid.modes->depthRates())
        inDepth.push_back(std::exp(-half * m_diffusivity * rate));
    std::size_t at = 0;
    for (int order = 0; order < orders; ++order) {
        const double angle = half * grid.modes->order(order) * m_angularSpeed;
        const Complex turned = std::polar(1.0, angle);
        for (const double ringRate : grid.modes->ringRates(order)) {
            const double decay =
                half * (m_diffusivity * grid.modes->withFilms(ringRate) + m_coolingRate);
            const Complex inPlane = std::exp(-decay) * turned;
            for (int depth = 0; depth < std::ssize(inDepth); ++depth, ++at) {
                const Phis phi =
                    phisOf({-decay - half * m_diffusivity * grid.modes->depthRates()[depth], angle},
                           inPlane * inDepth[depth]);
                const std::array found{factorsAfter(0.5, span, phi),
                                       factorsAfter(1, span, doubled(phi))};
                for (std::size_t time = 0; time < found.size(); ++time) {
                    for (std::size_t n = 0; n < phi.size(); ++n) {
                        m_factors[time][n][0][at] = found[time][n].real();
                        m_factors[time][n][1][at] = found[time][n].imag();
                    }
                }
            }
        }
    }
}

/// They are transformed again only once the losses have changed by enough to matter.
void RevolvingStepper::findSources(State &state)
{
    constexpr double neglectedShare = 0.05; // Of the step's error, as a share of the light's heat.
    const SpectralGrid &grid = *m_grid;
    state.losses = grid.findLosses(m_tables, state.potential, m_losses);
    if (!state.sources.empty()) {
        double change = 0;
        for (std::size_t n = 0; n < m_losses.size(); ++n)
            change += std::abs(m_losses[n].loss - state.inSources[n].loss);
        if (change <= neglectedShare * m_errorShare * m_power * grid.deposit.absorbed)
            return;
    }
    m_nodes = m_light;
    for (const SpectralGrid::NodeLoss &face : m_losses)
        m_nodes[face.node] -= face.loss;
    state.sources.resize(m_nodes.size());
    grid.modes->toOrders(m_nodes, state.sources);
    std::swap(state.inSources, m_losses);
}

FOR_EACH_PROCESSOR void RevolvingStepper::findForcing(State &state)
{
    const SpectralGrid &grid = *m_grid;
    findSources(state);
    // Of a potential in `from`: what it has over that of the heat at the one diffusivity.
    const auto transformExcess = [&](const double *from, std::span<double> modes) {
        const double *capacities = grid.capacities.data();
        const double *volumes = grid.volumes.data();
        const double *heats = state.nodeHeat.data();
        double *excess = m_nodes.data();
        const double diffusivity = m_diffusivity;
#pragma omp simd
        for (std::size_t n = 0; n < modes.size(); ++n)
            excess[n] = capacities[n] * from[n] - diffusivity * volumes[n] * heats[n];
        grid.modes->toOrders(m_nodes, modes);
    };
    const bool isLayered = grid.depths.isLayered();
    const bool spreadsApart = isLayered || m_tables.isSkewed();
    if (spreadsApart) {
        const std::vector<double> &spreading = grid.modes->spreading();
        if (m_tables.isSkewed())
            m_tables.planars(grid.depths, state.potential, m_nodes);
        const std::vector<double> &planar = m_tables.isSkewed() ? m_nodes : state.potential;
        for (std::size_t first = 0; first < m_nodes.size(); first += spreading.size())
            for (std::size_t k = 0; k < spreading.size(); ++k)
                m_nodes[first + k] = spreading[k] * planar[first + k];
        transformExcess(m_nodes.data(), m_spare);
    }
    if (isLayered)
        m_layers.join(grid, state.potential, m_nodes);
    transformExcess((isLayered ? m_nodes : state.potential).data(), m_modes);

    const int turn = grid.angles.size();
    const int through = grid.depths.size();
    const double *depthRates = grid.modes->depthRates().data();
    const double *potential = m_modes.data();
    const double *spread = spreadsApart ? m_spare.data() : potential;
    const double *heat = state.heat.data();
    const double *sources = state.sources.data();
    double *forcing = state.forcing.data();
    for (int row = 0; row < turn; ++row) {
        for (const double ringRate : grid.modes->ringRates(std::min(row, turn - row))) {
            const double exact =
                m_coolingRate + m_diffusivity * (grid.modes->withFilms(ringRate) - ringRate);
#pragma omp simd
            for (int k = 0; k < through; ++k)
                forcing[k] = sources[k] + exact * heat[k] - ringRate * spread[k] -
                             depthRates[k] * potential[k];
            potential += through;
            spread += through;
            heat += through;
            sources += through;
            forcing += through;
        }
    }
}

FOR_EACH_PROCESSOR void RevolvingStepper::combine(const Factors &factors,
                                                  const std::array<const double *, 4> &inputs,
                                                  std::vector<double> &out) const
{
    const std::size_t turn = m_grid->angles.size();
    const std::size_t section = m_grid->section();
    for (std::size_t order = 0; 2 * order < turn; ++order) {
        const std::size_t first = order * section;
        const std::size_t second = (turn - order) % turn * section;
        std::array<const double *, 4> reals{};
        std::array<const double *, 4> imaginaries{};
        for (std::size_t n = 0; n < inputs.size(); ++n) {
            reals[n] = &factors[n][0][first];
            imaginaries[n] = &factors[n][1][first];
        }
        double *sums = out.data();
        // Order zero does not turn, so its factors are real and both sums are its own.
#pragma omp simd
        for (std::size_t k = 0; k < section; ++k) {
            double sum = 0;
            double otherSum = 0;
#pragma GCC unroll 4
            for (std::size_t n = 0; n < inputs.size(); ++n) {
                const double own = inputs[n][first + k];
                const double other = inputs[n][second + k];
                sum += reals[n][k] * own - imaginaries[n][k] * other;
                otherSum += reals[n][k] * other + imaginaries[n][k] * own;
            }
            sums[first + k] = sum;
            sums[second + k] = otherSum;
        }
    }
}

/// A sweep leaves slow waves right, and of quick ones the share by which the node's diffusivity is
/// not the assumed one. So each node moves as is right for a wave halfway between.
FOR_EACH_PROCESSOR void RevolvingStepper::relax(State &state) const
{
    const double *swept = m_nodes.data();
    const double *own = state.diffusivity.data();
    const double *volumes = m_grid->volumes.data();
    const double *capacities = m_grid->capacities.data();
    double *heats = state.nodeHeat.data();
    const double assumed = m_diffusivity;
#pragma omp simd
    for (std::size_t n = 0; n < m_nodes.size(); ++n)
        heats[n] += (swept[n] - heats[n]) * 2 * assumed * volumes[n] /
                    (assumed * volumes[n] + own[n] * capacities[n]);
}

double RevolvingStepper::renew(State &state, const Factors &factors, bool relaxes)
{
    combine(factors,
            {m_states[0].heat.data(), m_states[0].forcing.data(), m_states[1].forcing.data(),
             m_states[2].forcing.data()},
            state.heat);
    const SpectralGrid &grid = *m_grid;
    grid.modes->fromOrders(state.heat, m_spare, m_nodes);
    for (std::size_t n = 0; m_problem.depths.size() > 2 && n < m_nodes.size(); ++n)
        m_nodes[n] *= grid.capacities[n] / grid.volumes[n];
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

void RevolvingStepper::handOver(SpectralField &field, double elapsed)
{
    field.grid = m_grid->turnedBy(m_angularSpeed * elapsed);
    field.potential = m_states.back().potential;
    const std::vector<double> &heats = m_states.back().nodeHeat;

    // A step that loses more heat than the sample holds has its field more exactly than its loss.
    const Energy &ledger = field.ledger;
    const double stored =
        std::inner_product(heats.begin(), heats.end(), m_grid->volumes.begin(), field.unsummed);
    // That through a held face is a tiny potential times a huge rate, and is the less exact.
    constexpr double ofHeldFace = 100;
    const double lost = (ledger.lost - m_lostBefore) * (m_hasHeldFace ? ofHeldFace : 1);
    const double share = m_grid->isDriven         ? elapsed / (elapsed + coolingTime(m_problem))
                         : lost > 0 && stored > 0 ? lost / (lost + stored)
                                                  : 0;
    field.loseMore((ledger.absorbed - ledger.lost - stored) * share);
    field.closeLedger(m_problem, m_tables);
}

bool RevolvingStepper::advance(SpectralField &field, const Stride &stride, int steps,
                               const std::function<void()> &afterStep)
{
    constexpr std::array simpson{1.0 / 6, 4.0 / 6, 1.0 / 6};
    const double span = stride.span / steps;
    begin(field, stride);
    findFactors(span);
    for (int n = 0; n < steps; ++n) {
        if (!step(n > 0))
            return false;
        m_grid->deposit.record(span * m_power, span * m_power * m_landed, field.ledger);
        for (std::size_t time = 0; time < simpson.size(); ++time) {
            const std::vector<double> &losses = m_states[time].losses;
            field.ledger.lost += simpson[time] * span * std::reduce(losses.begin(), losses.end());
            addLosses(field.ledger.lostThrough, simpson[time] * span, losses);
        }
        if (afterStep || n + 1 == steps)
            handOver(field, (n + 1) * span);
        if (afterStep)
            afterStep();
    }
    return true;
}

double RevolvingStepper::roughness(const SpectralField &field)
{
    for (std::size_t n = 0; n < m_heats.size(); ++n)
        m_heats[n] = m_states[1].forcing[n] - (m_states[0].forcing[n] + m_states[2].forcing[n]) / 2;
    std::ranges::fill(m_spare, 0);
    combine(m_factors[1], {m_spare.data(), m_spare.data(), m_heats.data(), m_spare.data()},
            m_modes);
    return shareOfLargest(field);
}

double RevolvingStepper::drift(const SpectralField &field, double span)
{
    constexpr double lostAngle =
        5; // A parabola misses half of a wave that turns by this in a step.
    constexpr double mostOfFading = 0.4; // x exp(-x) is at most about this.
    const SpectralGrid &grid = *m_grid;
    const int turn = grid.angles.size();
    const State &now = m_states.back();
    std::fill_n(m_modes.begin(), grid.section(), 0);
    for (int order = 1; 2 * order < turn; ++order) {
        const double speed = grid.modes->order(order) * m_angularSpeed;
        const double missed = 1 / (1 + std::pow(lostAngle / (speed * span), 4));
        std::size_t real = static_cast<std::size_t>(order) * grid.section();
        std::size_t imaginary = static_cast<std::size_t>(turn - order) * grid.section();
        for (const double ringRate : grid.modes->ringRates(order)) {
            const double exact = grid.modes->withFilms(ringRate);
            const double ofLayers = m_diffusivity * grid.modes->misjudged(ringRate);
            for (const double depthRate : grid.modes->depthRates()) {
                const double rate = m_diffusivity * (exact + depthRate) + m_coolingRate;
                const double misjudged =
                    m_diffusivitySpread * (ringRate + depthRate) + ofLayers + m_coolingRate;
                const Complex inverse =
                    Complex(-rate, -speed) * (1 / (rate * rate + speed * speed));
                const Complex stirred =
                    Complex(now.heat[real], now.heat[imaginary]) +
                    timesFinite({now.forcing[real], now.forcing[imaginary]}, inverse);
                const double share = missed * misjudged *
                                     std::min(mostOfFading / rate, m_problem.heatCase.run.duration);
                m_modes[real++] = share * stirred.real();
                m_modes[imaginary++] = share * stirred.imag();
            }
        }
    }
    return shareOfLargest(field);
}

double RevolvingStepper::shareOfLargest(const SpectralField &field)
{
    m_grid->modes->fromOrders(m_modes, m_spare, m_nodes);
    const auto [least, most] = std::ranges::minmax(m_nodes);
    const double largest = m_tables.main().heat(field.largestPotential).value;
    return largest > 0 ? std::max(most, -least) / largest : 0;
}

} // namespace beamheat
