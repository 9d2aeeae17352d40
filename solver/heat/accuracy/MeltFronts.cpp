#include "heat/accuracy/MeltFronts.h"

#include "heat/physics/Timeline.h"

namespace beamheat {
namespace {

/// Of the time since the last edge of the power: a new melt takes this long to be some cells deep.
constexpr double recentShare = 0.5;
/// Of a peak that a front is passing. Each mesh begins to melt at a time of its own, which is felt
/// all over the top of the hill.
constexpr double hillShare = 0.5;
/// Interpolation between three meshes carries a kink this many cells.
constexpr double nearCells = 3;

} // namespace

/// Of many rows one comes close to it on any mesh, so it must leave room for all other errors.
double MeltFronts::rowShare(const HeatProblem &problem)
{
    constexpr double usual = 0.8;
    constexpr double besideLeadIns = 0.45;
    return problem.heatCase.run.isCycle || problem.hasManyPulses() ? besideLeadIns : usual;
}

MeltFronts::MeltFronts(const HeatProblem &problem)
    : m_problem(problem), m_melting(problem.heatCase.layers.size())
{
    for (int layer = 0; layer < std::ssize(m_melting); ++layer)
        m_layers.push_back(layer);
    for (const Probe &probe : problem.heatCase.probes)
        m_layers.push_back(probePlace(problem, probe).layer);
    m_lastNear.assign(m_layers.size(), -1);
}

bool MeltFronts::areSmoothIn(int layer) const
{
    // Cells must differ by a thousandth of the latent heat, which takes a change of some fifty
    // times that. In one dimension finer cells cost less than any exemption.
    constexpr double leastStefanNumber = 0.05;
    const Material &material = m_problem.heatCase.layers[layer].material;
    const double initial = m_problem.initial();
    return !m_problem.oneDimensional && m_problem.heatCase.run.method != Method::Explicit &&
           std::abs(*material.meltingPoint - initial) * material.specificHeat.at(initial) >=
               leastStefanNumber * material.latentHeat;
}

void MeltFronts::noteMelted(int layer)
{
    m_melting[layer] =
        *m_problem.heatCase.layers[layer].material.meltingPoint - m_problem.initial();
    m_hasMelted = true;
}

bool MeltFronts::isInBand(int layer, double rise) const
{
    const auto touching =
        std::span(m_melting).first(std::min<std::size_t>(layer + 2, m_melting.size()));
    return std::ranges::any_of(
        touching.subspan(std::max(layer - 1, 0)), [&](std::optional<double> melting) {
            return melting && std::abs(rise - *melting) <= nearShare * std::abs(*melting);
        });
}

void MeltFronts::follow(int target, double rise, Instant time)
{
    if (isInBand(m_layers[target], rise))
        m_lastNear[target] = time.seconds();
}

bool MeltFronts::isNear(int target, double rise, Instant time) const
{
    const double last = m_lastNear[target];
    return m_hasMelted && (isInBand(m_layers[target], rise) ||
                           (last >= 0 && time.seconds() - last <
                                             recentShare * (time - lastEdge(m_problem, time))));
}

bool MeltFronts::isOnPlateau(int target, double rise) const
{
    constexpr double ringingShare = 0.015; // Of a polynomial through a plateau and its edge.
    const std::optional<double> melting = m_melting[m_layers[target]];
    return melting && std::abs(rise - *melting) <= ringingShare * std::abs(*melting);
}

bool MeltFronts::isBeside(int layer, double rise, double peak, Instant time) const
{
    return isInBand(layer, rise) || (rise > hillShare * peak && isNear(layer, peak, time));
}

void MeltFronts::markZones(const Grid &grid, std::span<const double> field,
                           std::span<const double> peaks, Instant time,
                           std::vector<Zone> &zones) const
{
    const Mesh &mesh = grid.mesh;
    const auto riseAt = [&](Node node) { return field[grid.indexOf(node)]; };
    const auto isNearCell = [&](Node cell, int layer) {
        const double rise = riseAt(cell);
        double difference = 0;
        for (const int way : {-1, 1})
            for (const Node other :
                 {Node{std::clamp(cell.ring + way, 0, mesh.rings() - 1), cell.sector, cell.level},
                  Node{cell.ring, (cell.sector + way + mesh.sectors) % mesh.sectors, cell.level},
                  Node{cell.ring, cell.sector, std::clamp(cell.level + way, 0, mesh.slices() - 1)}})
                difference = std::max(difference, std::abs(riseAt(other) - rise));
        return isBeside(layer, rise, peaks[layer], time) ||
               (m_melting[layer] && std::abs(rise - *m_melting[layer]) <= nearCells * difference);
    };
    const Slab owned = grid.ringsAndWalls(grid.ranks.rank());
    for (auto ring = static_cast<int>(owned.first); ring < owned.end(); ++ring) {
        const int levels = mesh.slices() + (grid.slab.contains(ring) ? mesh.planes() : 0);
        for (int sector = 0; sector < mesh.sectors; ++sector) {
            for (int level = 0; level < levels; ++level) {
                const int layer = grid.layerOf(level);
                const Node cell{std::clamp(ring, 0, mesh.rings() - 1), sector,
                                grid.sliceBeside(level)};
                if (Zone &zone = zones[grid.indexOf({ring, sector, level})];
                    m_hasMelted && isNearCell(cell, layer))
                    zone = std::max(zone, Zone::Sharp);
            }
        }
    }
}

void MeltFronts::restore(const CheckpointState &state)
{
    if (const auto saved = state.find("near_front"); saved != state.end())
        m_lastNear = saved->second;
}

} // namespace beamheat
