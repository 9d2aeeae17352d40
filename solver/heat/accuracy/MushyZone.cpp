#include "heat/accuracy/MushyZone.h"

#include "heat/linear/Coefficients.h"
#include "light/Absorption.h"

#include <utility>

namespace beamheat {
namespace {

/// Whether all heat comes from light, over a depth that holds some cells of `mesh`.
bool isHeatedInDepth(const HeatProblem &problem, const Mesh &mesh)
{
    constexpr double leastCells = 2;
    const Case &heatCase = problem.heatCase;
    const auto isDeep = [&](const LayerCrossing &crossing) {
        const std::vector<double> &faces = mesh.axialFaces;
        const double within = std::lerp(crossing.entry, crossing.exit, 1e-9);
        const auto next = std::upper_bound(faces.begin() + 1, faces.end() - 1, within);
        return !crossing.heats() || crossing.penetration > leastCells * (*next - *(next - 1));
    };
    return !problem.driven && !problem.absorptionVaries && heatCase.defects.empty() &&
           std::ranges::all_of(heatCase.beams, [&](const Beam &beam) {
               return beam.surfaceAbsorptance == 0 && beam.exitAbsorptance == 0 && !beam.mirror &&
                      std::ranges::all_of(crossLayers(heatCase, beam), isDeep);
           });
}

} // namespace

MushyZone::MushyZone(const HeatProblem &problem, const Hierarchy &levels)
    : m_problem(problem), m_levels(levels)
{
    const Material &material = problem.heatCase.layers.front().material;
    const double initial = problem.initial();
    if (!problem.melts || levels.size() == 1 || problem.heatCase.layers.size() > 1 ||
        problem.isSettled() || *material.meltingPoint <= initial ||
        !isHeatedInDepth(problem, levels.grid(0).mesh))
        return;
    constexpr double rounding = 1e-12; // Whoever asks whether it has melted must find that it has.
    m_ceiling = (1 + rounding) * (*material.meltingPoint - initial);
}

bool MushyZone::mayBeReached(double peak) const
{
    constexpr double nearShare = 0.8;
    return peak > nearShare * m_ceiling;
}

std::vector<double> MushyZone::sharesOn(int level, const std::vector<Place> &probes) const
{
    const Grid &grid = m_levels.grid(level);
    Solution &solution = *m_levels.solutions[level];
    // Faces hold no heat, so a place on one is read from the cells behind it.
    constexpr double inset = 1e-9;
    constexpr int alongALine = 2;
    const std::vector<double> &radii = grid.mesh.radialFaces;
    std::vector<Stencil> stencils;
    for (Place place : probes) {
        place.z = std::lerp(place.z, m_problem.thickness() / 2, inset);
        place.r = std::lerp(place.r, (radii.front() + radii.back()) / 2, inset);
        place.spotRadius = 0;
        stencils.push_back(stencilAt(grid, place, alongALine));
    }
    std::vector<double> shares;
    solution.readAsEnthalpy([&] {
        shares = evaluate(grid, solution, stencils);
        const Solution::Extreme highest = solution.layerMaxima().front();
        shares.insert(shares.begin(), grid.ranks.max(highest.index < 0 ? 0 : highest.value));
    });
    for (double &share : shares)
        share =
            latentShareAt(m_problem.heatCase.layers.front().material, m_problem.initial(), share);
    return shares;
}

double MushyZone::dropToFaces(const Place &place) const
{
    const Grid &grid = m_levels.finestGrid();
    const Node cell = grid.cellAt(place);
    std::vector<Node> nodes{cell};
    for (const bool back : {false, true})
        if (const int plane = grid.planeOf(0, back); grid.sliceBeside(plane) == cell.level)
            nodes.push_back({cell.ring, cell.sector, plane});
    if (cell.ring + 1 == grid.mesh.rings())
        nodes.push_back({cell.ring + 1, cell.sector, cell.level});
    if (cell.ring == 0 && grid.hasBore())
        nodes.push_back({-1, cell.sector, cell.level});
    const std::vector<double> rises = evaluate(grid, m_levels.finest(), nodes);
    return rises.front() - std::ranges::min(rises);
}

void MushyZone::followFinest(double peak)
{
    if (mayBeReached(peak) && sharesOn(m_levels.size() - 1, {}).front() >= 1)
        m_ceiling = HUGE_VAL;
}

void MushyZone::mend(const std::vector<Place> &probes, std::span<Hierarchy::Estimate> rises)
{
    if (!mayBeReached(rises.front().finest))
        return;
    std::vector<Interval> ranges(rises.size(), {HUGE_VAL, -HUGE_VAL});
    for (int level = 0; level < m_levels.size(); ++level) {
        const std::vector<double> shares = sharesOn(level, probes);
        for (std::size_t n = 0; n < ranges.size(); ++n)
            ranges[n] = {std::min(ranges[n].from, shares[n]), std::max(ranges[n].to, shares[n])};
    }
    // The finest mesh is off by about a third of what the meshes differ by. That matters only while
    // the zone still gains: as it freezes, its last cells differ widely.
    const auto [least, most] = ranges.front();
    if (most > std::exchange(m_mostShare, std::max(most, m_mostShare)) &&
        most + (most - least) >= 1)
        m_ceiling = HUGE_VAL;
    for (std::size_t n = 0; n < ranges.size() && std::isfinite(m_ceiling); ++n) {
        const bool isPoint = n == 0 || probes[n - 1].spotRadius == 0;
        if (isPoint && ranges[n].from > ranges[n].to - ranges[n].from)
            rises[n] = {m_ceiling, m_ceiling, n == 0 ? 0 : dropToFaces(probes[n - 1])};
    }
}

void MushyZone::restore(double peak)
{
    if (peak > m_ceiling)
        m_ceiling = HUGE_VAL;
}

} // namespace beamheat
