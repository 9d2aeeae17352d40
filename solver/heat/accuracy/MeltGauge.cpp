#include "heat/accuracy/MeltGauge.h"

namespace beamheat {
namespace {

/// Collective. The most that is molten along any line in z.
MoltenExtent meltDepth(const Grid &grid, std::span<const double> field,
                       const std::vector<double> &melting)
{
    const std::vector<int> levels = grid.levelsInDepth();
    std::vector<double> depths;
    std::vector<double> limits;
    for (const int level : levels) {
        depths.push_back(grid.depth(level));
        limits.push_back(melting[grid.layerOf(level)]);
    }
    MoltenExtent deepest;
    std::vector<double> excesses(levels.size());
    for (auto ring = static_cast<int>(grid.slab.first); ring < grid.slab.end(); ++ring) {
        for (int sector = 0; sector < grid.mesh.sectors; ++sector) {
            for (std::size_t n = 0; n < levels.size(); ++n)
                excesses[n] = field[grid.indexOf({ring, sector, levels[n]})] - limits[n];
            deepest = std::max(deepest, moltenAlong(depths, excesses));
        }
    }
    const double length = grid.ranks.max(deepest.length);
    return {length, grid.ranks.max(deepest.length == length ? deepest.cell : 0)};
}

/// The widest circle within the melt, of one level's excesses in [ring][sector].
MoltenExtent widestCircle(const Grid &grid, const std::vector<double> &excesses)
{
    const Mesh &mesh = grid.mesh;
    const auto spotOf = [&](int ring, int sector) {
        return std::polar(grid.radius(ring), grid.angle(sector));
    };
    const auto excessOf = [&](int ring, int sector) {
        return excesses[std::int64_t{ring} * mesh.sectors + (sector + mesh.sectors) % mesh.sectors];
    };
    MoltenLevel level;
    for (int ring = 0; ring < mesh.rings(); ++ring) {
        for (int sector = 0; sector < mesh.sectors; ++sector) {
            const double own = excessOf(ring, sector);
            if (!(own > 0))
                continue;
            const MoltenLevel::Spot here = level.molten.emplace_back(spotOf(ring, sector));
            for (const auto &[other, beside] : {std::pair{ring - 1, sector},
                                                {ring + 1, sector},
                                                {ring, sector - 1},
                                                {ring, sector + 1}}) {
                const MoltenLevel::Spot way = spotOf(other, beside) - here;
                if (other >= 0 && other < mesh.rings() && excessOf(other, beside) <= 0)
                    level.edge.emplace_back(here + frontBetween(own, excessOf(other, beside)) * way,
                                            std::abs(way));
            }
        }
    }
    return level.widestCircle(
        {.radius = mesh.radialFaces.back(), .boreRadius = mesh.radialFaces.front()});
}

/// Collective. Across the level of `summit`: a pool's diameter, or the width of a track or a ring.
MoltenExtent meltWidth(const Grid &grid, std::span<const double> field, const Summit &summit,
                       double melting)
{
    const Mesh &mesh = grid.mesh;
    int level = grid.cellAt(summit.place).level;
    for (const bool back : {false, true})
        if (const int plane = grid.planeOf(summit.place.layer, back);
            grid.sliceBeside(plane) == level)
            level = plane;
    std::vector<double> excesses(static_cast<std::size_t>(mesh.rings()) * mesh.sectors);
    for (auto ring = static_cast<int>(grid.slab.first); ring < grid.slab.end(); ++ring)
        for (int sector = 0; sector < mesh.sectors; ++sector)
            excesses[std::int64_t{ring} * mesh.sectors + sector] =
                field[grid.indexOf({ring, sector, level})] - melting;
    grid.ranks.sum(excesses);
    if (mesh.sectors > 1)
        return widestCircle(grid, excesses);

    std::vector<double> radii;
    for (int ring = -1; ring <= mesh.rings(); ++ring)
        radii.push_back(grid.radius(ring));
    const bool crossesAxis = !grid.hasBore() && excesses.front() > 0;
    excesses.insert(excesses.begin(), double{excesses.front()});
    excesses.push_back(double{excesses.back()});
    MoltenExtent width = moltenAlong(radii, excesses);
    width.length *= crossesAxis ? 2 : 1;
    return width;
}

} // namespace

MeltGauge::MeltGauge(const HeatProblem &problem)
{
    // What stands at the melting point is part molten, and counts.
    constexpr double rounding = 1e-6;
    for (const Layer &layer : problem.heatCase.layers) {
        const double rise = layer.material.meltingPoint.value_or(0) - problem.initial();
        m_melting.push_back(rise >= 0 ? (1 - rounding) * rise
                                      : std::numeric_limits<double>::infinity());
    }
}

void MeltGauge::measure(const Grid &grid, Solution &solution, const std::vector<Summit> &summits)
{
    std::vector<double> field;
    for (const Summit &summit : summits) {
        const double melting = m_melting[summit.place.layer];
        if (!(summit.value > melting))
            continue;
        if (field.empty()) {
            field.resize(grid.nodes());
            solution.readNodes(field);
            const MoltenExtent depth = meltDepth(grid, field, m_melting);
            m_greatest.include({.depth = depth.length, .depthCell = depth.cell});
        }
        const MoltenExtent width = meltWidth(grid, field, summit, melting);
        m_greatest.include({.width = width.length, .widthCell = width.cell});
    }
}

std::optional<MeltSize> MeltGauge::greatest() const
{
    return m_isKnown && m_greatest.depth > 0 ? std::optional(m_greatest) : std::nullopt;
}

void MeltGauge::save(CheckpointState &state) const
{
    if (m_isKnown)
        state["melt"] = {m_greatest.depth, m_greatest.width, m_greatest.depthCell,
                         m_greatest.widthCell};
}

void MeltGauge::restore(const CheckpointState &state, const std::vector<Interval> &rises)
{
    if (const auto melt = state.find("melt"); melt != state.end())
        m_greatest = {melt->second.at(0), melt->second.at(1), melt->second.at(2),
                      melt->second.at(3)};
    else
        m_isKnown = std::ranges::equal(rises, m_melting, std::less_equal(), &Interval::to);
}

} // namespace beamheat
