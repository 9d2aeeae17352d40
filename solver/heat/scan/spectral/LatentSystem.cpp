#include "heat/scan/spectral/LatentSystem.h"

#include "compute/Multiply.h"
#include "compute/cpu/Processors.h"

namespace beamheat {

LatentSystem::LatentSystem(const LatentGrid &grid)
    : losses(grid.size() / grid.depths.size()), m_grid(grid)
{
    for (std::vector<double> *room :
         {&capacity, &softness, &m_volumes, &m_conductances, &m_inertia, &m_planePivots,
          &m_columnPivots, &m_heat, &m_scratch, &m_response})
        room->resize(grid.size());
    const auto linksOf = [](const LatentGrid::Axis &axis, int node) {
        return (axis.links[node] + axis.links[node + 1]) / axis.lengths[node];
    };
    grid.forEachNode([&](int n, std::array<int, 3> node) {
        const auto [i, j, k] = node;
        const double cooling =
            k == 0 ? grid.cooling[0] : (k + 1 == grid.depths.size() ? grid.cooling[1] : 0);
        m_volumes[n] = grid.behind.lengths[i] * grid.aside.lengths[j] * grid.depths.lengths[k];
        m_conductances[n] =
            m_volumes[n] * (grid.anisotropy * (linksOf(grid.behind, i) + linksOf(grid.aside, j)) +
                            linksOf(grid.depths, k) + cooling / grid.depths.lengths[k]);
    });
}

void LatentSystem::prepare(double sigma, double speed, double storage)
{
    const LatentGrid::Axis &behind = m_grid.behind;
    // What leaves a cell lies between the line through its node and the one before, and that to
    // the one after.
    const auto transportWith = [&](double onward) {
        Transport weights(behind.size());
        for (int i = 0; i < behind.size(); ++i) {
            const bool isLast = i + 1 == behind.size();
            const double before =
                isLast ? 0 : -(1 - onward) * speed * behind.links[i] / behind.links[i + 1] / 2;
            const double after = isLast ? 0 : onward * speed / 2;
            const double own = speed - before - after;
            weights[i] = {weights[i][0] + own + sigma * behind.lengths[i], weights[i][1] + before,
                          weights[i][2], after};
            if (!isLast)
                weights[i + 1] = {-after, -own, -before};
        }
        return weights;
    };
    constexpr double fromms = 0.5; // Which leaves a quarter of the error of either line.
    m_transport = transportWith(fromms);
    m_upwind = transportWith(0);
    for (int i = 0, n = 0; i < behind.size(); ++i)
        for (const int end = n + m_grid.plane(); n < end; ++n)
            m_inertia[n] = m_upwind[i][0] / behind.lengths[i] * m_volumes[n] / m_conductances[n];
    m_storage = storage;
    factorPlanes();
}

FOR_EACH_PROCESSOR void LatentSystem::applyAt(const Transport &transport, int i, int j,
                                              const double *heat, const double *potential,
                                              double *out) const
{
    const LatentGrid &grid = m_grid;
    const std::ptrdiff_t count = grid.depths.size();
    const std::ptrdiff_t plane = grid.plane();
    const std::ptrdiff_t first = i * plane + j * count;
    const double width = grid.aside.lengths[j];
    const double along = grid.anisotropy * width;
    const double across = grid.anisotropy * grid.behind.lengths[i];
    // A neighbour that is missing has no link, and the column stands in for it.
    const double *own = potential + first;
    const std::array near{own - (i > 0 ? plane : 0), own + (i + 1 < grid.behind.size() ? plane : 0),
                          own - (j > 0 ? count : 0), own + (j + 1 < grid.aside.size() ? count : 0)};
    const std::array links{along * grid.behind.links[i], along * grid.behind.links[i + 1],
                           across * grid.aside.links[j], across * grid.aside.links[j + 1]};
    const std::array heats{heat + first, heat + first - (i > 0 ? plane : 0),
                           heat + first - (i > 1 ? 2 * plane : 0), heat + (near[1] - potential)};
    const std::array<double, 4> carried = transport[i];
    const double *lengths = grid.depths.lengths.data();
    const double *conductances = &m_conductances[first];
#pragma omp simd
    for (std::ptrdiff_t k = 0; k < count; ++k)
        out[k] = conductances[k] * own[k] +
                 lengths[k] * (width * (carried[0] * heats[0][k] + carried[1] * heats[1][k] +
                                        carried[2] * heats[2][k] + carried[3] * heats[3][k]) -
                               links[0] * near[0][k] - links[1] * near[1][k] -
                               links[2] * near[2][k] - links[3] * near[3][k]);
    const double area = width * grid.behind.lengths[i];
    const double *inDepth = grid.depths.links.data();
    out[0] -= area * inDepth[1] * own[1];
#pragma omp simd
    for (std::ptrdiff_t k = 1; k < count - 1; ++k)
        out[k] -= area * (inDepth[k] * own[k - 1] + inDepth[k + 1] * own[k + 1]);
    out[count - 1] -= area * inDepth[count - 1] * own[count - 2];
}

void LatentSystem::apply(std::span<const double> heat, std::span<const double> potential,
                         std::span<double> out) const
{
    for (int i = 0, n = 0; i < m_grid.behind.size(); ++i)
        for (int j = 0; j < m_grid.aside.size(); ++j, n += m_grid.depths.size())
            applyAt(m_transport, i, j, heat.data(), potential.data(), &out[n]);
}

void LatentSystem::respondAt(const Transport &transport, int i, int j, const double *change,
                             double *out) const
{
    applyAt(transport, i, j, m_heat.data(), change, out);
    const std::ptrdiff_t count = m_grid.depths.size();
    const std::ptrdiff_t column = std::ptrdiff_t{i} * m_grid.aside.size() + j;
    out[0] += losses[column][0] * change[column * count];
    out[count - 1] += losses[column][1] * change[(column + 1) * count - 1];
}

/// In the modes of the other two axes, each plane is tied to the two before it and the one after.
FOR_EACH_PROCESSOR void LatentSystem::factorPlanes()
{
    const LatentGrid &grid = m_grid;
    const std::ptrdiff_t plane = grid.plane();
    std::vector<double> rates;
    for (const double aside : grid.asideModes.values)
        for (const double depth : grid.depthModes.values)
            rates.push_back(grid.anisotropy * aside + depth);
    for (int i = 0; i < grid.behind.size(); ++i) {
        const double link = grid.anisotropy * grid.behind.links[i];
        const double own =
            m_storage * m_upwind[i][0] + link + grid.anisotropy * grid.behind.links[i + 1];
        const double second = m_storage * m_upwind[i][1] - link;
        const double third =
            m_storage * m_upwind[i][2] * grid.anisotropy * grid.behind.links[std::max(i - 1, 0)];
        const double length = grid.behind.lengths[i];
        double *pivots = &m_planePivots[i * plane];
        const double *last = pivots - (i > 0 ? plane : 0);
        const double *beforeLast = pivots - (i > 1 ? 2 * plane : 0);
        for (std::ptrdiff_t n = 0; n < plane; ++n)
            pivots[n] =
                1 / (own + length * rates[n] + (second + third * beforeLast[n]) * link * last[n]);
    }
}

FOR_EACH_PROCESSOR void LatentSystem::solveDirectly(std::span<double> values)
{
    const LatentGrid &grid = m_grid;
    const int across = grid.aside.size();
    const int count = grid.depths.size();
    const std::ptrdiff_t plane = grid.plane();
    double *turned = m_scratch.data();
    for (int i = 0; i < grid.behind.size(); ++i) {
        double *own = &values[i * plane];
        multiplyRows(across, count, count, own, grid.depthModes.byNode.data(), turned);
        multiplyRows(across, across, count, grid.asideModes.byMode.data(), turned, own);
        const double second =
            i > 0 ? m_storage * m_upwind[i][1] - grid.anisotropy * grid.behind.links[i] : 0;
        const double third = m_storage * m_upwind[i][2];
        const double link = grid.anisotropy * grid.behind.links[std::max(i - 1, 0)];
        const double *pivots = &m_planePivots[i * plane];
        const std::ptrdiff_t last = i > 0 ? -plane : 0;
        const std::ptrdiff_t beforeLast = i > 1 ? -2 * plane : 0;
#pragma omp simd
        for (std::ptrdiff_t n = 0; n < plane; ++n)
            own[n] = pivots[n] * (own[n] - third * own[beforeLast + n] -
                                  (second + third * link * pivots[beforeLast + n]) * own[last + n]);
    }
    const auto backToNodes = [&](double *own) {
        multiplyRows(across, across, count, grid.asideModes.byNode.data(), own, turned);
        multiplyRows(across, count, count, turned, grid.depthModes.byMode.data(), own);
    };
    for (int i = grid.behind.size() - 1; i > 0; --i) {
        const double link = grid.anisotropy * grid.behind.links[i];
        double *own = &values[i * plane];
        const double *pivots = &m_planePivots[(i - 1) * plane];
#pragma omp simd
        for (std::ptrdiff_t n = 0; n < plane; ++n)
            own[n - plane] += link * pivots[n] * own[n];
        backToNodes(own);
    }
    backToNodes(values.data());
}

void LatentSystem::factorColumns()
{
    const LatentGrid &grid = m_grid;
    const int count = grid.depths.size();
    const int across = grid.aside.size();
    // The columns of a plane take each step together, so that their divisions overlap.
    for (int i = 0; i < grid.behind.size(); ++i) {
        for (int k = 0; k < count; ++k) {
            for (int j = 0; j < across; ++j) {
                const int column = i * across + j;
                const int n = column * count + k;
                const double link =
                    grid.behind.lengths[i] * grid.aside.lengths[j] * grid.depths.links[k];
                m_columnPivots[n] =
                    1 / (m_conductances[n] * (1 + m_inertia[n] * capacity[n]) +
                         (k == 0 ? losses[column][0] : -link * link * m_columnPivots[n - 1]) +
                         (k + 1 == count ? losses[column][1] : 0));
            }
        }
    }
}

/// The direct solve knows no latent heat, so it is kept from the nodes that hold some. A sweep from
/// plane to plane, the way that the sample moves, then solves each column with its true properties.
FOR_EACH_PROCESSOR void LatentSystem::precondition(std::span<const double> load,
                                                   std::span<double> push)
{
    const LatentGrid &grid = m_grid;
    const std::ptrdiff_t count = grid.depths.size();
    const std::ptrdiff_t across = grid.aside.size();
    const std::ptrdiff_t plane = grid.plane();
#pragma omp simd
    for (std::size_t n = 0; n < push.size(); ++n)
        push[n] = softness[n] * load[n];
    solveDirectly(push);
#pragma omp simd
    for (std::size_t n = 0; n < push.size(); ++n) {
        push[n] *= softness[n];
        m_heat[n] = capacity[n] * push[n];
    }
    double *moves = m_scratch.data();
    for (int i = 0; i < grid.behind.size(); ++i) {
        const std::ptrdiff_t first = i * plane;
        const double *pivots = &m_columnPivots[first];
        for (int j = 0; j < across; ++j)
            respondAt(m_upwind, i, j, push.data(), moves + j * count);
#pragma omp simd
        for (std::ptrdiff_t n = 0; n < plane; ++n)
            moves[n] = (load[first + n] - moves[n]) * pivots[n];
        const double *widths = grid.aside.lengths.data();
        for (std::ptrdiff_t k = 1; k < count; ++k) {
            const double link = grid.behind.lengths[i] * grid.depths.links[k];
            for (std::ptrdiff_t j = 0, n = k; j < across; ++j, n += count)
                moves[n] += link * widths[j] * pivots[n] * moves[n - 1];
        }
        for (std::ptrdiff_t k = count - 2; k >= 0; --k) {
            const double link = grid.behind.lengths[i] * grid.depths.links[k + 1];
            for (std::ptrdiff_t j = 0, n = k; j < across; ++j, n += count)
                moves[n] += link * widths[j] * pivots[n] * moves[n + 1];
        }
#pragma omp simd
        for (std::ptrdiff_t n = 0; n < plane; ++n) {
            push[first + n] += moves[n];
            m_heat[first + n] += capacity[first + n] * moves[n];
        }
    }
#pragma omp simd
    for (std::size_t n = 0; n < push.size(); ++n)
        push[n] /= softness[n];
}

void LatentSystem::solve(std::span<const double> load, double reduction, std::span<double> push)
{
    const auto product = [&](std::span<const double> pushes, std::span<double> out) {
        for (std::size_t n = 0; n < out.size(); ++n) {
            out[n] = softness[n] * pushes[n];
            m_heat[n] = capacity[n] * out[n];
        }
        for (int i = 0, n = 0; i < m_grid.behind.size(); ++i)
            for (int j = 0; j < m_grid.aside.size(); ++j, n += m_grid.depths.size())
                respondAt(m_transport, i, j, out.data(), &m_response[n]);
        precondition(m_response, out);
    };
    factorColumns();
    precondition(load, push);
    m_gmres.solve(product, reduction, push);
}

} // namespace beamheat
