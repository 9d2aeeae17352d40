#include "heat/linear/PatchSolver.h"

#include <numeric>
#include <utility>

namespace beamheat {
namespace {

bool isUneven(const FaceMap &map)
{
    return std::ranges::adjacent_find(map.exposures(), std::not_equal_to()) !=
           map.exposures().end();
}

double dot(const std::vector<double> &a, const std::vector<double> &b)
{
    return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

} // namespace

bool PatchSolver::suits(const HeatProblem &problem)
{
    // The count of iterations grows as the root of the cooling, over the conduction across the
    // sample. Beyond this ratio there are some tens.
    constexpr double leastBiot = 30;
    double sheet = 0;
    for (const Layer &layer : problem.heatCase.layers)
        sheet += layer.thickness * layer.material.conductivityInPlane.at(problem.initial());
    const double radius = problem.heatCase.sample.radius;
    return std::ranges::any_of(problem.boundaries.faces(), [&](const FaceMap &map) {
        const double area =
            radius * (map.isWall() ? problem.thickness() : std::max(radius, problem.thickness()));
        return isUneven(map) && std::ranges::any_of(map.exposures(), [&](const Exposure &exposure) {
                   return exposure.heldRise || exposure.transfer * area > leastBiot * sheet;
               });
    });
}

double PatchSolver::valueCount(const HeatProblem &problem, double rings, double sectors,
                               double slices)
{
    double circles = 0;
    for (const FaceMap &map : problem.boundaries.faces())
        if (isUneven(map) || (map.isWall() && problem.heatCase.layers.size() > 1))
            circles += map.isWall() ? slices : rings;
    constexpr double vectors = 12;
    return sectors * ((rings + 2) * (slices + 2) + circles * (2 * circles + vectors));
}

PatchSolver::PatchSolver(HeatOperator &heat, PatchCells cells)
    : m_heat(heat), m_cells(std::move(cells)),
      m_direct(heat, DirectSolver::Use::FewSigmas, m_cells.least), m_response(heat, m_cells),
      m_nodes(heat.backend), m_strong(m_cells.excess.size()), m_uncooled(heat.newField())
{
    constexpr double leastOfBest = 0.1;
    const std::size_t count = m_cells.circles.size();
    std::vector<std::int64_t> indices;
    for (std::size_t n = 0; n < m_strong.size(); ++n) {
        const auto [ring, slice] = m_cells.circles[n % count];
        const auto sector = static_cast<int>(n / count);
        m_strong[n] = m_cells.excess[n] > leastOfBest * m_cells.most[n % count] *
                                              heat.grid.mesh.relativeWidth(sector)
                          ? 1
                          : 0;
        if (m_cells.excess[n] > 0 && heat.grid.slab.contains(ring)) {
            indices.push_back(heat.grid.indexOf({ring, sector, slice}));
            m_places.push_back(n);
        }
    }
    m_nodes.choose(indices);
}

/// A weak patch beside a strong one hardly changes its own rise.
std::vector<double> PatchSolver::precondition(const std::vector<double> &residual) const
{
    std::vector<double> heat(residual.size());
    std::ranges::transform(residual, m_strong, heat.begin(), std::multiplies());
    heat = m_response.heatIfRound(std::move(heat));
    for (std::size_t n = 0; n < heat.size(); ++n)
        heat[n] = m_strong[n] > 0 ? heat[n] : m_cells.excess[n] * residual[n];
    return heat;
}

std::vector<double> PatchSolver::heatTaken(std::vector<double> rise) const
{
    constexpr int mostIterations = 1000; // Whoever called goes on from what these leave.
    std::vector<double> heat(rise.size());
    std::vector<double> direction = precondition(rise);
    double size = dot(rise, direction);
    // Three digits are wanted. Without the patches the rise may be a thousand times as high, and
    // any heat that is missed raises the sample by a thousand times too much.
    constexpr double reduction = 1e-9;
    const double goal = reduction * reduction * size;
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        if (m_heat.grid.ranks.max(size > goal ? 0 : 1) > 0) // Ranks may round differently.
            break;
        std::vector<double> product = m_response.riseFrom(direction);
        for (std::size_t n = 0; n < heat.size(); ++n)
            product[n] = m_cells.excess[n] > 0 ? product[n] + direction[n] / m_cells.excess[n] : 0;
        const double step = size / dot(direction, product);
        for (std::size_t n = 0; n < heat.size(); ++n) {
            heat[n] += step * direction[n];
            rise[n] -= step * product[n];
        }
        const std::vector<double> next = precondition(rise);
        const double last = std::exchange(size, dot(rise, next));
        for (std::size_t n = 0; n < heat.size(); ++n)
            direction[n] = next[n] + size / last * direction[n];
    }
    return heat;
}

void PatchSolver::solve(double sigma, const Buffer &load, const Buffer &x)
{
    sigma = std::max(sigma, m_cells.leastSigma);
    if (std::exchange(m_sigma, sigma) != sigma)
        m_response.prepare(m_direct.axialModes(sigma));
    m_direct.solve(sigma, load, m_uncooled);
    const std::vector<double> own = m_nodes.read(m_uncooled);
    std::vector<double> rise(m_cells.excess.size());
    for (std::size_t n = 0; n < own.size(); ++n)
        rise[m_places[n]] = own[n];
    m_heat.grid.ranks.sum(rise);

    const std::vector<double> heat = heatTaken(std::move(rise));
    std::vector<double> given(own.size());
    std::ranges::transform(m_places, given.begin(),
                           [&](std::size_t place) { return -heat[place]; });
    m_heat.copy(load, x);
    m_nodes.add(given, x);
    m_direct.solve(sigma, x, x);
}

} // namespace beamheat
