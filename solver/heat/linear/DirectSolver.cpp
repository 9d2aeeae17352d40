#include "heat/linear/DirectSolver.h"

namespace beamheat {

DirectSolver::DirectSolver(HeatOperator &heat, Use use) : DirectSolver(heat, use, heat.cooling()) {}

DirectSolver::DirectSolver(HeatOperator &heat, Use use, const UniformCooling &cooling)
    : m_heat(heat), m_use(use), m_cooling(cooling), m_anySigma(modesHoldForAnySigma(heat.slices)),
      m_width(ModeTransform::width(heat.shape.slices)), m_plane(heat.shape.sectors * m_width)
{
    const Grid &grid = heat.grid;
    Backend &backend = heat.backend;
    const double columns = 1.0 * grid.mesh.rings() * grid.mesh.sectors;
    const bool isEqual = grid.mesh.hasEqualSectors();
    if (isEqual && !m_heat.grid.isOneRow() && ColumnSolver::suits(columns, grid.mesh.slices())) {
        m_columns.emplace(heat);
        m_anySigma = true;
        return;
    }
    m_scratch = backend.allocate(grid.slab.count * m_plane);
    if (m_heat.grid.isOneRow() || grid.slab.count == 0)
        return;
    m_transform = isEqual ? backend.planTransform(heat.shape)
                          : backend.planGradedTransform(heat.shape, heat.sectorModes.matrices);
    m_modes = backend.allocate(grid.slab.count * m_plane);
    if (const int slabs = std::min(grid.ranks.size(), grid.mesh.rings()); slabs > 1) {
        m_coupling.emplace(grid.ranks, slabs, m_plane);
        m_ends = backend.allocate(std::ssize(m_coupling->ends()));
    }
}

double DirectSolver::valueCount(double rings, double sectors, double slices, bool keepsManyModes,
                                bool hasEqualSectors)
{
    const double cells = rings * sectors * (slices + 1); // With the padding mode.
    if (rings * sectors == 1)
        return cells;
    if (hasEqualSectors && ColumnSolver::suits(rings * sectors, slices))
        return 3 * cells + 2 * sectors * rings * rings;
    // Two matrices for each σ that is kept, one an octave, and three more while they are found.
    constexpr double mostOctaves = 38;
    constexpr double sectorMatrices = 8; // Two, their copies, and four more while they are found.
    return 2 * cells + slices * slices * (3 + 2 * (keepsManyModes ? mostOctaves : 1)) +
           (hasEqualSectors ? 0 : sectorMatrices * sectors * sectors);
}

bool DirectSolver::isExact() const
{
    return m_heat.grid.isOneRow() || (m_cooling.isExact && (m_anySigma || m_use == Use::FewSigmas));
}

const DirectSolver::Modes &DirectSolver::modesAt(double sigma)
{
    if (const auto known = m_known.find(sigma); known != m_known.end())
        return known->second;
    if (m_use == Use::FewSigmas)
        m_known.clear();
    const AxialModes &found = m_lastFound = findAxialModes(m_heat.slices, m_cooling, sigma);
    const std::int64_t slices = m_heat.shape.slices;
    std::vector<double> forward(slices * m_width);
    std::vector<double> backward(m_width * slices);
    std::vector<double> rates(2 * m_width, 1); // The padding mode needs a pivot too.
    for (std::int64_t mode = 0; mode < slices; ++mode) {
        rates[mode] = found.rates[mode];
        rates[m_width + mode] = found.growth[mode];
        for (std::int64_t k = 0; k < slices; ++k) {
            forward[k * m_width + mode] = found.vectors[mode * slices + k];
            backward[mode * slices + k] = found.vectors[mode * slices + k] /
                                          (m_heat.shape.inModes ? 1 : m_heat.shape.sectors);
        }
    }
    Backend &backend = m_heat.backend;
    return m_known[sigma] = {backend.upload(forward), backend.upload(backward),
                             backend.upload(rates)};
}

double DirectSolver::anchorFor(double sigma) const
{
    if (m_anySigma)
        return 0;
    return m_use == Use::ManySigmas && sigma > 0 ? std::exp2(std::floor(std::log2(sigma))) : sigma;
}

AxialModes DirectSolver::axialModes(double sigma)
{
    const double anchor = anchorFor(sigma);
    modesAt(anchor);
    AxialModes modes = m_lastFound;
    for (std::size_t mode = 0; mode < modes.rates.size(); ++mode)
        modes.rates[mode] += (sigma - anchor) * modes.growth[mode];
    return modes;
}

void DirectSolver::solve(double sigma, const Buffer &load, const Buffer &x)
{
    const kernels::Shape &shape = m_heat.shape;
    if (m_columns)
        return m_columns->solve(sigma, load, x);
    if (shape.rings == 0)
        return;
    if (m_heat.grid.isOneRow())
        return m_heat.solveRow(sigma, load, m_scratch, x);

    const double anchor = anchorFor(sigma);
    const Modes &modes = modesAt(anchor);
    Backend &backend = m_heat.backend;
    const Work work{(m_plane + kernels::ModeRun - 1) / kernels::ModeRun, shape.rings * m_plane};
    const double bore = shape.hasBore ? m_cooling.bore : 0;
    const double rim = shape.hasRim ? m_cooling.rim : 0;

    m_transform->forward(load, modes.forward, m_modes, m_scratch);
    if (m_coupling) {
        backend.launch(Kernel::EliminateRings, work,
                       {shape, m_width, m_heat.rings(), modes.rates, sigma - anchor, bore, rim,
                        m_modes, m_ends});
        const std::span<double> ends = m_coupling->ends();
        backend.read(m_ends, 0, ends);
        m_coupling->solve();
        backend.write(m_ends, 0, ends.first(2 * m_plane));
    }
    backend.launch(Kernel::SolveRings, work,
                   {shape, m_width, m_heat.rings(), modes.rates, sigma - anchor, bore, rim, m_ends,
                    m_scratch, m_modes});
    m_transform->backward(m_modes, modes.backward, x, m_scratch);
}

} // namespace beamheat
