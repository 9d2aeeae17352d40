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
    : links(problem, tables, grid), capacity(grid.size()), sensible(grid.size()), m_grid(grid),
      m_inertia(grid.size()), m_correction(correctionFor(problem))
{
}

/// Single precision is twice as quick, but loses what holds a node beside far stiffer links.
LatentSystem::Correction LatentSystem::correctionFor(const HeatProblem &problem) const
{
    constexpr double mostStiffness = 1e5; // A pivot is then right to about a hundredth.
    const auto isKept = [](double own, double hold) { return own < mostStiffness * hold; };
    if (std::ranges::equal(links.own, links.hold, isKept))
        return LatentCorrection<float>(problem, m_grid, links);
    return LatentCorrection<double>(problem, m_grid, links);
}

FOR_EACH_PROCESSOR void LatentSystem::prepare(double sigma, double speed)
{
    constexpr double fromms = 0.5; // Which leaves a quarter of the error of either line.
    const LatentAxis &behind = m_grid.behind;
    m_transport = transportAlong(behind, sigma, speed, fromms);
    const PlaneTransport upwind = transportAlong(behind, sigma, speed, 0);
    for (int i = 0; i < behind.size(); ++i) {
        const double rate = upwind[i][0] / behind.lengths[i];
#pragma omp simd
        for (int n = i * m_grid.plane(); n < (i + 1) * m_grid.plane(); ++n)
            m_inertia[n] = rate * links.volumes[n] / links.hold[n];
    }
    std::visit([&](auto &correction) { correction.prepare(m_transport, upwind); }, m_correction);
}

FOR_EACH_PROCESSOR void LatentSystem::findResidualAt(int i, int j, const double *load,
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
    const std::array<double, 4> carried = m_transport[i];
    const double *lengths = grid.depths.lengths.data();
    const double *inPlane = grid.thicknessesInPlane.data();
    const double *diagonal = &links.own[first];
#pragma omp simd
    for (std::ptrdiff_t k = 0; k < count; ++k)
        out[k] = load[k] - diagonal[k] * own[k] -
                 lengths[k] * width *
                     (carried[0] * heats[0][k] + carried[1] * heats[1][k] +
                      carried[2] * heats[2][k] + carried[3] * heats[3][k]) +
                 inPlane[k] * (pulls[0] * near[0][k] + pulls[1] * near[1][k] +
                               pulls[2] * near[2][k] + pulls[3] * near[3][k]);
    const double *toFront = &links.toFront[first];
    const double *toBack = &links.toBack[first];
    out[0] += toFront[1] * own[1];
#pragma omp simd
    for (std::ptrdiff_t k = 1; k < count - 1; ++k)
        out[k] += toBack[k - 1] * own[k - 1] + toFront[k + 1] * own[k + 1];
    out[count - 1] += toBack[count - 2] * own[count - 2];
}

void LatentSystem::findResidual(std::span<const double> load, std::span<const double> heat,
                                std::span<const double> potential, std::span<double> out) const
{
    for (int i = 0, n = 0; i < m_grid.behind.size(); ++i)
        for (int j = 0; j < m_grid.aside.size(); ++j, n += m_grid.depths.size())
            findResidualAt(i, j, &load[n], heat.data(), potential.data(), &out[n]);
}

double LatentSystem::solve(std::span<const double> load, double reduction, std::span<double> push)
{
    const LatentSlopes slopes{links, capacity, sensible, m_inertia};
    return std::visit(
        [&](auto &correction) { return correction.solve(slopes, load, reduction, push); },
        m_correction);
}

} // namespace beamheat
