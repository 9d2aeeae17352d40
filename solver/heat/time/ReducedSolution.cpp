#include "heat/time/ReducedSolution.h"

#include "heat/mesh/MirroredHalf.h"

#include <set>

namespace beamheat {
namespace {

/// At most about `most` of [0, count), with both ends.
std::set<int> spreadOver(int count, int most)
{
    std::set<int> chosen;
    for (int n = 0; n <= most; ++n)
        chosen.insert(static_cast<int>(std::int64_t{count - 1} * n / most));
    return chosen;
}

} // namespace

ReducedSolution::ReducedSolution(const HeatProblem &problem, const Grid &grid, Backend &backend,
                                 const std::vector<double> &shifts, const Heartbeat &heartbeat)
    : m_problem(problem), m_grid(grid)
{
    const std::shared_ptr<Backend> cpu = makeCpuBackend(backend.hostThreads());
    if (AngularModes::suit(problem, grid.mesh))
        m_modes = std::make_unique<AngularModes>(problem, grid);
    HeatOperator host(problem, m_modes ? m_modes->grid() : grid.solved(), *cpu);
    HeatOperator device(problem, host.grid, backend);
    LinearSolver solver(device, DirectSolver::Use::FewSigmas, heartbeat);
    for (const SourceGroup &group : sourceGroups(problem))
        m_models.emplace_back(group, shifts, problem.heatCase.run.duration, device, solver, host);
    for (const ReducedModel &model : m_models)
        m_readers.emplace_back(model.vectors, model.modes.size() + 1, grid, m_modes.get());
    seek({});
}

FieldCount ReducedSolution::fieldCount(const HeatProblem &problem, bool isExact, std::size_t shifts)
{
    // An operator on the host, and one on the device.
    const double building = ReducedModel::buildingFields + 2 * HeatOperator::fieldCount(problem) +
                            LinearSolver::fieldCount(isExact);
    return {static_cast<double>(sourceGroups(problem).size()) * ReducedModel::vectorCount(shifts),
            building};
}

void ReducedSolution::seek(Instant time)
{
    m_time = time;
    m_latticeRises.clear();
    m_weights.clear();
    for (const ReducedModel &model : m_models)
        m_weights.push_back(model.weightsAt(time));
}

void ReducedSolution::seekWave(double omega, double angle)
{
    const std::complex<double> turn = std::polar(1.0, -angle);
    m_latticeRises.clear();
    m_weights.clear();
    for (const ReducedModel &model : m_models)
        m_weights.push_back(model.weightsFor(
            turn.real(), [&](double rate) { return (turn * waveResponse(rate, omega)).real(); }));
}

std::vector<double> ReducedSolution::modeRises(std::size_t model, std::span<const Node> nodes,
                                               std::span<const double> weights)
{
    const ReducedModel &of = m_models[model];
    const std::size_t size = of.modes.size();
    std::vector<double> rises(size + 1);
    if (nodes.empty())
        return rises;
    const std::vector<double> ofVectors = m_readers[model].sample(nodes).products(
        static_cast<int>(size) + 1, weights, 0, std::ssize(nodes));
    rises[0] = ofVectors[0];
    for (std::size_t n = 0; n < size; ++n)
        for (std::size_t vector = 0; vector < size; ++vector)
            rises[n + 1] +=
                of.modes[n].load * of.mixtures[n * size + vector] * ofVectors[vector + 1];
    return rises;
}

ReducedSolution::Samples ReducedSolution::sample(std::vector<Node> nodes)
{
    Samples samples{std::move(nodes)};
    for (BasisReader &reader : m_readers)
        samples.vectors.push_back(reader.sample(samples.nodes));
    return samples;
}

std::vector<double> ReducedSolution::risesAt(const Samples &samples) const
{
    std::vector<double> rises(samples.nodes.size());
    for (std::size_t model = 0; model < m_models.size() && !rises.empty(); ++model)
        samples.vectors[model].addTo(rises, 1, m_weights[model]);
    return rises;
}

std::vector<double> ReducedSolution::gather(std::span<const Node> nodes)
{
    constexpr std::size_t keptReads = 12; // A row makes about half as many.
    const auto known = std::ranges::find_if(
        m_recent, [&](const Samples &samples) { return std::ranges::equal(samples.nodes, nodes); });
    if (known == m_recent.end())
        m_recent.push_front(sample({nodes.begin(), nodes.end()}));
    else
        m_recent.splice(m_recent.begin(), m_recent, known);
    if (m_recent.size() > keptReads)
        m_recent.pop_back();
    return risesAt(m_recent.front());
}

void ReducedSolution::readNodes(std::span<double> field)
{
    std::ranges::fill(field, 0);
    for (std::size_t model = 0; model < m_models.size(); ++model)
        m_readers[model].addAll(m_weights[model], field);
}

void ReducedSolution::chooseLattice()
{
    const Mesh &mesh = m_grid.mesh;
    const int most = mesh.sectors > 1 ? 12 : 48;
    std::set<int> rings = spreadOver(mesh.rings(), most);
    std::set<int> sectors = spreadOver(mesh.sectors, most);
    std::set<int> levels = spreadOver(mesh.slices(), most);
    rings.insert({-1, mesh.rings()});
    for (int plane = 0; plane < mesh.planes(); ++plane)
        levels.insert(mesh.slices() + plane);
    for (const Beam &beam : m_problem.spots) {
        for (const Place &place : brightPlaces(m_problem, beam, 0)) {
            const Node cell = m_grid.cellAt(place);
            rings.insert(cell.ring);
            sectors.insert(cell.sector);
        }
    }
    std::set<int> solvedSectors; // An image would add nothing.
    for (const int sector : sectors)
        solvedSectors.insert(
            m_grid.half ? m_grid.half->inWhole(m_grid.half->inHalf({0, sector})).sector : sector);
    std::vector<Node> lattice;
    for (const int ring : rings)
        for (const int sector : solvedSectors)
            for (const int level : levels)
                if (m_grid.owns(ring) && (level < mesh.slices() || m_grid.slab.contains(ring)))
                    lattice.push_back({ring, sector, level});
    m_lattice = sample(std::move(lattice));
}

const std::vector<double> &ReducedSolution::latticeRises()
{
    if (m_lattice.nodes.empty())
        chooseLattice();
    if (m_latticeRises.empty())
        m_latticeRises = risesAt(m_lattice);
    return m_latticeRises;
}

std::array<Solution::Extreme, 2> ReducedSolution::extremes()
{
    const std::vector<double> &values = latticeRises();
    if (values.empty())
        return {};
    std::size_t lowest = 0;
    std::size_t highest = 0;
    for (std::size_t n = 1; n < values.size(); ++n) {
        if (values[n] >= values[highest]) [[unlikely]]
            highest = n;
        if (values[n] < values[lowest]) [[unlikely]]
            lowest = n;
    }
    return {Extreme{values[highest], m_grid.indexOf(m_lattice.nodes[highest])},
            Extreme{values[lowest], m_grid.indexOf(m_lattice.nodes[lowest])}};
}

std::vector<Solution::Extreme> ReducedSolution::layerMaxima()
{
    const std::vector<double> &values = latticeRises();
    std::vector<int> layers(m_grid.mesh.slices() + m_grid.mesh.planes());
    for (int level = 0; level < std::ssize(layers); ++level)
        layers[level] = m_grid.layerOf(level);
    std::vector<Extreme> maxima(m_problem.heatCase.layers.size());
    for (std::size_t n = 0; n < values.size(); ++n)
        if (Extreme &best = maxima[layers[m_lattice.nodes[n].level]];
            best.index < 0 || values[n] > best.value)
            best = {values[n], m_grid.indexOf(m_lattice.nodes[n])};
    return maxima;
}

Solution::Totals ReducedSolution::totals()
{
    Totals totals;
    for (const ReducedModel &model : m_models) {
        const double delivered = model.history.response(0, m_time);
        accumulate(totals.energy, delivered, model.powerLedger);
        for (const ReducedModel::Mode &mode : model.modes) {
            const double response = model.history.response(mode.rate, m_time);
            totals.energy.stored += mode.stored * mode.load * response;
            totals.mean += mode.mean * mode.load * response;
            if (mode.rate > 0) { // The mode's flux through the faces, times its integral over time.
                const double integral = mode.load * (delivered - response) / mode.rate;
                totals.energy.lost += mode.loss * integral;
                addLosses(totals.energy.lostThrough, integral, mode.lossThrough);
            }
        }
    }
    return totals;
}

} // namespace beamheat
