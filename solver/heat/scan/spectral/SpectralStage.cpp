#include "heat/scan/spectral/SpectralStage.h"

#include "heat/scan/spectral/FieldTerms.h"
#include "light/BeamMotion.h"

namespace beamheat {

template <typename Real>
SpectralStage<Real>::SpectralStage(const HeatProblem &problem, const LayerTables &tables)
    : m_problem(problem), m_tables(tables), m_layers(tables), m_storage(tables.main().heat(0).slope)
{
}

template <typename Real>
double SpectralStage<Real>::renewModes(double sigma, const SpectralGrid &grid)
{
    if (m_shifted.of != grid.modes) {
        m_capacities.assign(grid.capacities.begin(), grid.capacities.end());
        for (std::vector<Real> *room :
             {&m_residual, &m_stiffness, &m_load, &m_change, &m_direction, &m_flow, &m_scratch})
            room->assign(m_capacities.size(), 0);
    }
    // Those of layers take as long as a few solves, and a storage that is a little off costs less.
    constexpr double ofLayers = 1.3;
    const double leeway = grid.depths.isLayered() ? ofLayers : 1;
    if (m_shifted.of != grid.modes || m_shifted.sigma != sigma ||
        m_storage > leeway * m_shifted.storage || m_shifted.storage > leeway * m_storage)
        m_shifted = {grid.modes, sigma, m_storage,
                     grid.modes->depthModesAt(sigma * m_storage).template as<Real>()};
    return sigma * m_shifted.storage;
}

/// Scaling is not symmetric, so it is left out with lifts, and where it has not soon done its work.
template <typename Real>
bool SpectralStage<Real>::scalesLoad(double sigma, const SpectralGrid &grid, int iteration) const
{
    constexpr int scaledIterations = 10;
    // Where a step's heat crosses the spot all of that is conducted, and a scaled load would hide
    // its error. So the time that it takes to cross must be this many times 1/σ.
    constexpr double leastCrossing = 20;
    const double crossing = sigma * m_tables.main().heat(0).slope *
                            std::pow(detailSize(m_problem.heatCase.beams.front()), 2);
    return m_problem.varies && !grid.depths.isLayered() && crossing > leastCrossing &&
           iteration < scaledIterations;
}

template <typename Real>
double SpectralStage<Real>::findResidual(const StageEquation &equation, const SpectralField &field,
                                         std::span<const double> own,
                                         std::span<const double> heating)
{
    constexpr std::size_t columnsInCache = 16;
    const SpectralGrid &grid = *field.grid;
    const std::size_t block = columnsInCache * grid.depths.size();
    m_readings.resize(2 * block);
    double *heats = m_readings.data();
    double *slopes = heats + block;
    const double sigma = equation.sigma;
    double largest = 0;
    for (std::size_t first = 0; first < own.size(); first += block) {
        const std::size_t count = std::min(block, own.size() - first);
        m_tables.heats(grid.depths, own.subspan(first, count), {heats, count}, {slopes, count});
        const double *volumes = &grid.volumes[first];
        const double *base = &equation.base[first];
        const double *sources = &heating[first];
        const double *potential = &field.potential[first];
        const double *outflow = &field.outflow[first];
        Real *residual = &m_residual[first];
        Real *stiffness = &m_stiffness[first];
#pragma omp simd reduction(max : largest)
        for (std::size_t n = 0; n < count; ++n) {
            residual[n] = static_cast<Real>(sources[n] - outflow[n] -
                                            sigma * (volumes[n] * heats[n] - base[n]));
            stiffness[n] = static_cast<Real>(sigma * volumes[n] * slopes[n]);
            largest = greaterSize(largest, potential[n]);
        }
    }
    return largest;
}

/// The direct solve has one storage. Waves that are too long to be conducted feel each node's own,
/// and short ones none, so the load is scaled for a wave between the two.
template <typename Real>
void SpectralStage<Real>::scaleLoad(double shift)
{
    const auto conducted = static_cast<Real>(m_conduction + shift);
    const auto assumed = static_cast<Real>(m_conduction + 2 * shift);
    const Real *residual = m_residual.data();
    const Real *stiffness = m_stiffness.data();
    const Real *capacities = m_capacities.data();
    Real *load = m_load.data();
#pragma omp simd
    for (std::size_t n = 0; n < m_load.size(); ++n)
        load[n] =
            residual[n] * (assumed * capacities[n] / (stiffness[n] + conducted * capacities[n]));
}

template <typename Real>
double SpectralStage<Real>::conjugateShare() const
{
    const Real *change = m_change.data();
    const Real *stiffness = m_stiffness.data();
    const Real *direction = m_direction.data();
    const Real *flow = m_flow.data();
    double cross = 0;
    double own = 0;
#pragma omp simd reduction(+ : cross, own)
    for (std::size_t n = 0; n < m_change.size(); ++n) {
        const double pushed = flow[n] + stiffness[n] * direction[n];
        cross += pushed * change[n];
        own += pushed * direction[n];
    }
    return -cross / own;
}

/// K times the direct solve's answer follows from the equation that was solved.
template <typename Real>
auto SpectralStage<Real>::findDirection(double shift, std::span<const Real> load, double kept)
    -> Measures
{
    const Real *loads = load.data();
    const Real *change = m_change.data();
    const Real *residual = m_residual.data();
    const Real *stiffness = m_stiffness.data();
    const Real *capacities = m_capacities.data();
    Real *direction = m_direction.data();
    Real *flow = m_flow.data();
    const auto share = static_cast<Real>(kept);
    const auto storage = static_cast<Real>(shift);
    double pull = 0;
    double conducted = 0;
    double stored = 0;
    double filled = 0;
    Real longest = 0;
    Real solved = 0;
#pragma omp simd reduction(+ : pull, conducted, stored, filled) reduction(max : longest, solved)
    for (std::size_t n = 0; n < load.size(); ++n) {
        const Real own = direction[n] = change[n] + share * direction[n];
        flow[n] = loads[n] - storage * capacities[n] * change[n] + share * flow[n];
        const double wide = own; // Its products may be beyond the range of a float.
        pull += wide * residual[n];
        conducted += wide * flow[n];
        stored += wide * wide * stiffness[n];
        filled += wide * wide * capacities[n];
        longest = greaterSize(longest, own);
        solved = greaterSize(solved, change[n]);
    }
    Measures measures{pull, conducted + stored, stored, filled, longest, solved};
    for (const SpectralGrid::NodeLoss &face : m_losses)
        measures.stored -= face.slope * direction[face.node] * direction[face.node];
    return measures;
}

template <typename Real>
void SpectralStage<Real>::move(double length, SpectralField &field) const
{
    const Real *direction = m_direction.data();
    const Real *flow = m_flow.data();
    double *potential = field.potential.data();
    double *outflow = field.outflow.data();
#pragma omp simd
    for (std::size_t n = 0; n < m_flow.size(); ++n) {
        potential[n] += length * direction[n];
        outflow[n] += length * flow[n];
    }
}

/// The heating is wanted at the true solution. Further iterations would have conducted away a share
/// of what is still unbalanced, about as the last one did, and stored the rest. Later stages would
/// magnify the first part in a long step, and the second would add up over many short ones.
template <typename Real>
void SpectralStage<Real>::finish(const StageEquation &equation, double length,
                                 double conductedShare, SpectralField &field,
                                 std::span<double> heating) const
{
    const Real *direction = m_direction.data();
    const Real *flow = m_flow.data();
    const Real *residual = m_residual.data();
    const Real *stiffness = m_stiffness.data();
    const auto unbalancedAt = [=](std::size_t n) {
        return residual[n] - length * (flow[n] + stiffness[n] * direction[n]);
    };
    const double *outflow = field.outflow.data();
    double *left = heating.data();
#pragma omp simd
    for (std::size_t n = 0; n < heating.size(); ++n)
        left[n] -= outflow[n] + conductedShare * unbalancedAt(n);
    for (const SpectralGrid::NodeLoss &face : m_losses)
        left[face.node] -= face.slope * length * direction[face.node];
    if (!equation.endsStep)
        return;
    field.owed.resize(heating.size());
    double *owed = field.owed.data();
    const double span = (1 - conductedShare) / equation.sigma;
#pragma omp simd
    for (std::size_t n = 0; n < heating.size(); ++n)
        owed[n] = span * unbalancedAt(n);
}

template <typename Real>
auto SpectralStage<Real>::iterate(const StageEquation &equation, int iteration,
                                  SpectralField &field, std::span<double> own,
                                  std::span<double> heating) -> Measures
{
    const SpectralGrid &grid = *field.grid;
    const double sigma = equation.sigma;
    const bool isLayered = grid.depths.isLayered();
    if (isLayered && iteration == 0)
        m_layers.part(grid, field.potential, own);
    else if (isLayered)
        m_layers.partAgain(grid, sigma * m_storage, field.potential, own);
    if (isLayered || m_tables.isSkewed() || equation.light.followsFace()) {
        if (iteration == 0)
            m_sources.assign(heating.begin(), heating.end());
        std::ranges::copy(m_sources, heating.begin());
        m_layers.subtractOutflow(grid, own, heating);
        equation.light.addGain(m_tables, own, heating);
    } else if (iteration > 0) {
        for (const SpectralGrid::NodeLoss &face : m_losses)
            heating[face.node] += face.loss;
    }
    grid.findLosses(m_tables, own, m_losses);
    for (const SpectralGrid::NodeLoss &face : m_losses)
        heating[face.node] -= face.loss;

    const double shift = renewModes(sigma, grid);
    const double largest = findResidual(equation, field, own, heating);
    const bool scales = scalesLoad(sigma, grid, iteration);
    if (scales)
        scaleLoad(shift);
    for (const SpectralGrid::NodeLoss &face : m_losses)
        m_stiffness[face.node] += static_cast<Real>(face.slope);
    const std::span<const Real> load = scales ? m_load : m_residual;
    grid.modes->solve<Real>(m_shifted.inDepth, load, m_scratch, m_change);
    // Lifts are not symmetric, and more conjugate directions would keep their errors alive.
    const bool isFirst = iteration == 0 || (isLayered && iteration > 1);
    Measures measures = findDirection(shift, load, isFirst ? 0 : conjugateShare());
    measures.largestPotential = largest;
    return measures;
}

template <typename Real>
bool SpectralStage<Real>::solve(const StageEquation &equation, SpectralField &field,
                                std::span<double> own, std::span<double> heating)
{
    constexpr int mostIterations = 100;
    // A contraction that is measured may be a chance one, and one that is remembered ages.
    constexpr Interval contractions{0.05, 0.95};
    constexpr double ageing = 1.2;
    // Lifts that take longer swing to and fro, since each move overshoots what they then add.
    constexpr int usualWithLifts = 6;
    constexpr double damping = 0.7;
    double lastChange = 0;
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        const Measures found = iterate(equation, iteration, field, own, heating);
        if (!std::isfinite(found.pull + found.resistance))
            return false;
        if (!(found.resistance > 0 && found.filled > 0)) { // Nothing is unbalanced.
            finish(equation, 0, 0, field, heating);
            return true;
        }
        m_storage = found.stored / (equation.sigma * found.filled);
        m_conduction = std::max(found.resistance - found.stored, 0.0) / found.filled;
        const bool swings = field.grid->depths.isLayered() && iteration >= usualWithLifts;
        const double length = (swings ? damping : 1) * found.pull / found.resistance;
        move(length, field);
        const double moved = std::abs(length) * found.longest;
        // A direction may be a poor one, and its move short of the error.
        const double change = std::max(moved, found.longestSolved);
        m_contraction = std::clamp(iteration > 0 ? change / lastChange : ageing * m_contraction,
                                   contractions.from, contractions.to);
        lastChange = change;
        const auto [rise, slope] = m_tables.main().rise(std::max(
            {field.largestPotential, found.largestPotential, moved - found.largestPotential}));
        // A move that is lengthened for the long waves overshoots the short ones, which the direct
        // solve had right.
        constexpr double shortShare = 0.5;
        const double left = std::max(change * m_contraction / (1 - m_contraction),
                                     shortShare * (length - 1) * found.longestSolved);
        if (slope * left <= equation.errorShare * rise) {
            finish(equation, length, std::clamp(1 - found.stored / found.resistance, 0.0, 1.0),
                   field, heating);
            return true;
        }
    }
    return false;
}

template class SpectralStage<float>;
template class SpectralStage<double>;

} // namespace beamheat
