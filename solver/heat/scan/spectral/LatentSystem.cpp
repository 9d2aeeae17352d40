#include "heat/scan/spectral/LatentSystem.h"

#include "compute/cpu/Processors.h"

namespace beamheat {
namespace {

/// What leaves a cell lies a share `onward` of the way from the line through its node and the one
/// before, to that through the one after. What crosses a circle's seam is of first order.
PlaneTransport transportAlong(const LatentAxis &behind, double sigma, double speed, double onward)
{
    PlaneTransport weights(behind.size());
    for (int i = 0; i < behind.size(); ++i) {
        const bool isLast = i + 1 == behind.size();
        const double before =
            isLast || i == 0 ? 0
                             : -(1 - onward) * speed * behind.links[i] / behind.links[i + 1] / 2;
        const double after = isLast ? 0 : onward * speed / 2;
        const double own = speed - before - after;
        weights[i] = {weights[i][0] + own + sigma * behind.lengths[i], weights[i][1] + before,
                      weights[i][2], after};
        if (!isLast)
            weights[i + 1] = {-after, -own, -before};
    }
    weights.front()[1] = behind.period > 0 ? -speed : 0;
    return weights;
}

} // namespace

LatentSystem::LatentSystem(const HeatProblem &problem, const LayerTables &tables,
                           const LatentGrid &grid)
    : links(problem, tables, grid), m_grid(grid), m_modes(problem, grid), m_moves(grid.plane())
{
    for (std::vector<double> *room :
         {&capacity, &sensible, &m_softness, &m_inertia, &m_columnPivots, &m_heat, &m_response})
        room->resize(grid.size());
}

void LatentSystem::prepare(double sigma, double speed)
{
    constexpr double fromms = 0.5; // Which leaves a quarter of the error of either line.
    const LatentAxis &behind = m_grid.behind;
    m_transport = transportAlong(behind, sigma, speed, fromms);
    m_upwind = transportAlong(behind, sigma, speed, 0);
    for (int i = 0, n = 0; i < behind.size(); ++i) {
        const double rate = m_upwind[i][0] / behind.lengths[i];
        for (const int end = n + m_grid.plane(); n < end; ++n)
            m_inertia[n] = rate * links.volumes[n] / links.hold[n];
    }
    m_modes.factor(m_upwind);
}

FOR_EACH_PROCESSOR void LatentSystem::applyAt(const PlaneTransport &transport, int i, int j,
                                              const double *heat, const double *potential,
                                              double *out) const
{
    const LatentGrid &grid = m_grid;
    const std::ptrdiff_t count = grid.depths.size();
    const std::ptrdiff_t plane = grid.plane();
    const std::ptrdiff_t first = i * plane + j * count;
    const double width = grid.aside.lengths[j];
    // A neighbour that is missing has no link, and another column stands in for it.
    const std::ptrdiff_t before = i > 0 ? -plane : grid.size() - plane;
    const std::ptrdiff_t after = i + 1 < grid.behind.size() ? plane : plane - grid.size();
    const double *own = potential + first;
    const std::array near{own + before, own + after, own - (j > 0 ? count : 0),
                          own + (j + 1 < grid.aside.size() ? count : 0)};
    const std::array<double, 4> pulls = links.pulls[i * grid.aside.size() + j];
    const std::array heats{heat + first, heat + first + before,
                           heat + first - (i > 1 ? 2 * plane : 0), heat + first + after};
    const std::array<double, 4> carried = transport[i];
    const double *lengths = grid.depths.lengths.data();
    const double *inPlane = grid.thicknessesInPlane.data();
    const double *diagonal = &links.own[first];
#pragma omp simd
    for (std::ptrdiff_t k = 0; k < count; ++k)
        out[k] = diagonal[k] * own[k] +
                 lengths[k] * width *
                     (carried[0] * heats[0][k] + carried[1] * heats[1][k] +
                      carried[2] * heats[2][k] + carried[3] * heats[3][k]) -
                 inPlane[k] * (pulls[0] * near[0][k] + pulls[1] * near[1][k] +
                               pulls[2] * near[2][k] + pulls[3] * near[3][k]);
    const double *toFront = &links.toFront[first];
    const double *toBack = &links.toBack[first];
    out[0] -= toFront[1] * own[1];
#pragma omp simd
    for (std::ptrdiff_t k = 1; k < count - 1; ++k)
        out[k] -= toBack[k - 1] * own[k - 1] + toFront[k + 1] * own[k + 1];
    out[count - 1] -= toBack[count - 2] * own[count - 2];
}

void LatentSystem::apply(std::span<const double> heat, std::span<const double> potential,
                         std::span<double> out) const
{
    for (int i = 0, n = 0; i < m_grid.behind.size(); ++i)
        for (int j = 0; j < m_grid.aside.size(); ++j, n += m_grid.depths.size())
            applyAt(m_transport, i, j, heat.data(), potential.data(), &out[n]);
}

FOR_EACH_PROCESSOR void LatentSystem::factorColumns()
{
    const LatentGrid &grid = m_grid;
    const int count = grid.depths.size();
    // The columns of a plane take each step together, so that their divisions overlap.
    for (int i = 0; i < grid.behind.size(); ++i) {
        const double rate = m_upwind[i][0] / grid.behind.lengths[i];
#pragma omp simd
        for (int n = i * grid.plane(); n < (i + 1) * grid.plane(); ++n)
            m_softness[n] = (links.own[n] + rate * links.volumes[n] * sensible[n]) /
                            (links.own[n] + rate * links.volumes[n] * capacity[n]);
        for (int k = 0; k < count; ++k)
            for (int n = i * grid.plane() + k; n < (i + 1) * grid.plane(); n += count)
                m_columnPivots[n] =
                    1 /
                    (links.own[n] + rate * links.volumes[n] * capacity[n] -
                     (k == 0 ? 0 : links.toBack[n - 1] * links.toFront[n] * m_columnPivots[n - 1]));
    }
    links.forEachWall([&](int n, double rate) {
        m_softness[n] *= 1 - rate / (links.own[n] + m_inertia[n] * links.hold[n] * sensible[n]);
    });
}

/// The direct solve knows no latent heat and no WallCuts, so it is kept from their nodes. A sweep
/// from plane to plane, the way that the sample moves, then solves each column with its true
/// properties.
FOR_EACH_PROCESSOR void LatentSystem::precondition(std::span<const double> load,
                                                   std::span<double> push)
{
    const LatentGrid &grid = m_grid;
    const std::ptrdiff_t count = grid.depths.size();
    const std::ptrdiff_t plane = grid.plane();
#pragma omp simd
    for (std::size_t n = 0; n < push.size(); ++n)
        push[n] = m_softness[n] * load[n];
    m_modes.solve(push);
#pragma omp simd
    for (std::size_t n = 0; n < push.size(); ++n) {
        push[n] *= m_softness[n];
        m_heat[n] = capacity[n] * push[n];
    }
    double *moves = m_moves.data();
    for (int i = 0; i < grid.behind.size(); ++i) {
        const std::ptrdiff_t first = i * plane;
        const double *pivots = &m_columnPivots[first];
        const double *toFront = &links.toFront[first];
        const double *toBack = &links.toBack[first];
        for (int j = 0; j < grid.aside.size(); ++j)
            applyAt(m_upwind, i, j, m_heat.data(), push.data(), moves + j * count);
#pragma omp simd
        for (std::ptrdiff_t n = 0; n < plane; ++n)
            moves[n] = (load[first + n] - moves[n]) * pivots[n];
        for (std::ptrdiff_t k = 1; k < count; ++k)
            for (std::ptrdiff_t n = k; n < plane; n += count)
                moves[n] += toBack[n - 1] * pivots[n] * moves[n - 1];
        for (std::ptrdiff_t k = count - 2; k >= 0; --k)
            for (std::ptrdiff_t n = k; n < plane; n += count)
                moves[n] += toFront[n + 1] * pivots[n] * moves[n + 1];
#pragma omp simd
        for (std::ptrdiff_t n = 0; n < plane; ++n) {
            push[first + n] += moves[n];
            m_heat[first + n] += capacity[first + n] * moves[n];
        }
    }
#pragma omp simd
    for (std::size_t n = 0; n < push.size(); ++n)
        push[n] /= m_softness[n];
}

double LatentSystem::solve(std::span<const double> load, double reduction, std::span<double> change)
{
    const auto product = [&](std::span<const double> pushes, std::span<double> out) {
        for (std::size_t n = 0; n < out.size(); ++n) {
            out[n] = m_softness[n] * pushes[n];
            m_heat[n] = capacity[n] * out[n];
        }
        apply(m_heat, out, m_response);
        precondition(m_response, out);
    };
    factorColumns();
    precondition(load, change);
    const double left = m_gmres.solve(product, reduction, change);
    std::ranges::transform(change, m_softness, change.begin(), std::multiplies());
    return left;
}

} // namespace beamheat
