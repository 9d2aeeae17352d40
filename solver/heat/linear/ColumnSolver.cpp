#include "heat/linear/ColumnSolver.h"

#include "compute/Multiply.h"
#include "heat/linear/Bidiagonal.h"

namespace beamheat {

bool ColumnSolver::suits(double columns, double slices)
{
    constexpr double fewestSlices = 256; // Below this, the modes in z take milliseconds.
    constexpr double tallness = 8;       // Pays for the loss of threads, ranks and the device.
    return slices > fewestSlices && slices >= tallness * columns;
}

ColumnSolver::ColumnSolver(HeatOperator &heat)
    : m_heat(heat), m_cells(heat.grid.mesh.cells()), m_passed(heat.grid.mesh.slices())
{
    const Mesh &mesh = heat.grid.mesh;
    if (mesh.sectors > 1 && !heat.shape.inModes)
        m_hartley.emplace(mesh.sectors, mesh.slices());
    const std::vector<double> rings = ringRecords(mesh, {0, mesh.rings()});
    for (const double turn : equalTurns(heat.grid))
        m_radial.push_back(findRadialModes(rings, turn));
}

ColumnSolver::RadialModes ColumnSolver::findRadialModes(const std::vector<double> &rings,
                                                        double turn) const
{
    using namespace kernels;
    const std::size_t count = rings.size() / RingRecord;
    std::vector<double> grounds(count);
    std::vector<double> links(count);
    std::vector<double> areas(count);
    for (std::size_t i = 0; i < count; ++i) {
        const double *ring = &rings[i * RingRecord];
        grounds[i] = ring[RingAround] * turn;
        links[i] = ring[RingOutward];
        areas[i] = ring[RingArea];
    }
    grounds.front() += m_heat.cooling().bore;
    grounds.back() += m_heat.cooling().rim;

    Eigensystem found = eigensystem(factorChain(grounds, links, areas));
    RadialModes modes{std::move(found.values), std::move(found.vectors),
                      std::vector<double>(count * count)};
    const int sectors = m_hartley ? m_heat.grid.mesh.sectors : 1; // The transform is unscaled.
    for (std::size_t mode = 0; mode < count; ++mode) {
        for (std::size_t i = 0; i < count; ++i) {
            modes.forward[mode * count + i] /= std::sqrt(areas[i]);
            modes.backward[i * count + mode] = modes.forward[mode * count + i] / sectors;
        }
    }
    return modes;
}

void ColumnSolver::transformAround()
{
    for (std::size_t at = 0; m_hartley && at < m_cells.size(); at += m_heat.grid.ringSize())
        (*m_hartley)(&m_cells[at], &m_cells[at]);
}

/// Without a subtraction, as in kernels/Tridiagonal.cl.
void ColumnSolver::solveColumn(double sigma, double rate, double *values)
{
    const auto planar = m_heat.slices[kernels::SlicePlanar];
    const auto capacity = m_heat.slices[kernels::SliceCapacity];
    const auto links = m_heat.slices[kernels::SliceAxial];
    const std::size_t count = m_passed.size();
    double inherited = m_heat.cooling().front;
    double carried = 0;
    for (std::size_t k = 0; k < count; ++k) {
        const double ground = inherited + sigma * capacity[k] + rate * planar[k] +
                              (k + 1 == count ? m_heat.cooling().back : 0);
        const double inverse = 1 / (ground + links[k + 1]);
        values[k] = (values[k] + carried) * inverse;
        m_passed[k] = links[k + 1] * inverse;
        inherited = ground * m_passed[k];
        carried = links[k + 1] * values[k];
    }
    for (std::size_t k = count - 1; k > 0; --k)
        values[k - 1] += m_passed[k - 1] * values[k];
}

void ColumnSolver::solve(double sigma, const Buffer &load, const Buffer &x)
{
    const Grid &grid = m_heat.grid;
    const int rings = grid.mesh.rings();
    const std::int64_t slices = grid.mesh.slices();
    const auto own = std::span(m_cells).subspan(grid.slab.first * grid.ringSize(), grid.cells());
    std::ranges::fill(m_cells, 0);
    if (!own.empty())
        m_heat.backend.read(load, grid.ringSize(), own);
    grid.ranks.sum(m_cells);

    transformAround();
    std::vector<double> section(rings * slices); // [ring][slice] of one θ mode.
    std::vector<double> columns(rings * slices);
    for (std::int64_t j = 0; j < grid.mesh.sectors; ++j) {
        const RadialModes &modes = m_radial[j];
        for (std::int64_t i = 0; i < rings; ++i)
            std::copy_n(&m_cells[i * grid.ringSize() + j * slices], slices, &section[i * slices]);
        multiplyRows(rings, rings, grid.mesh.slices(), modes.forward.data(), section.data(),
                     columns.data());
        for (std::int64_t mode = 0; mode < rings; ++mode)
            solveColumn(sigma, modes.rates[mode], &columns[mode * slices]);
        multiplyRows(rings, rings, grid.mesh.slices(), modes.backward.data(), columns.data(),
                     section.data());
        for (std::int64_t i = 0; i < rings; ++i)
            std::copy_n(&section[i * slices], slices, &m_cells[i * grid.ringSize() + j * slices]);
    }
    transformAround();
    if (!own.empty())
        m_heat.backend.write(x, grid.ringSize(), own);
}

} // namespace beamheat
