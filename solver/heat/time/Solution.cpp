#include "heat/time/Solution.h"

#include "heat/mesh/MirroredHalf.h"

namespace beamheat {
namespace {

/// Of the values at `slot` of each record, which their indices follow, the highest times `sign`.
Solution::Extreme bestOf(const Partials &partials, std::size_t slot, double sign)
{
    Solution::Extreme best;
    for (std::size_t at = slot; at < partials.records.size(); at += kernels::PartialRecord) {
        const double *record = &partials.records[at];
        if (best.index < 0 || sign * record[0] > sign * best.value)
            best = {record[0], std::llround(record[1] * double{kernels::IndexBase} + record[2])};
    }
    return best;
}

} // namespace

DeviceSolution::DeviceSolution(const HeatProblem &problem, const Grid &grid, Backend &backend)
    : wholeGrid(grid), heat(problem, grid.solved(), backend), rise(heat.newField()),
      m_gathered(backend)
{
    potentials = problem.potentials;
}

void DeviceSolution::readWhole(const Buffer &field, std::span<double> whole)
{
    if (!wholeGrid.half)
        return heat.backend.read(field, 0, whole);
    std::vector<double> half(heat.grid.nodes());
    heat.backend.read(field, 0, half);
    std::ranges::fill(whole, 0);
    wholeGrid.half->addUnfolded(half, whole);
}

void DeviceSolution::writeWhole(std::span<const double> whole, const Buffer &field)
{
    if (wholeGrid.half)
        heat.backend.write(field, 0, wholeGrid.half->folded(whole));
    else
        heat.backend.write(field, 0, whole);
}

Solution::Extreme DeviceSolution::inWhole(Extreme found) const
{
    if (wholeGrid.half && found.index >= 0)
        found.index = wholeGrid.indexOf(wholeGrid.half->inWhole(heat.grid.nodeAt(found.index)));
    return found;
}

std::vector<double> DeviceSolution::gather(std::span<const Node> nodes)
{
    std::vector<std::int64_t> indices(nodes.size());
    std::ranges::transform(nodes, indices.begin(),
                           [&](Node node) { return wholeGrid.solvedIndexOf(node); });
    m_gathered.choose(indices);
    return m_gathered.read(rise);
}

void DeviceSolution::readNodes(std::span<double> field)
{
    readWhole(rise, field);
}

std::array<Solution::Extreme, 2> DeviceSolution::extremes()
{
    return extremesOf(rise);
}

std::array<Solution::Extreme, 2> DeviceSolution::extremesOf(const Buffer &field)
{
    const Grid &grid = heat.grid;
    const Slab owned = grid.ringsAndWalls(grid.ranks.rank());
    const std::int64_t first = (owned.first - grid.slab.first + 1) * grid.ringSize();
    const std::int64_t head = owned.count * grid.ringSize();
    const std::int64_t count = head + grid.nodes() - grid.planesStart();
    const Partials partials =
        heat.backend.reduce(Kernel::FindExtremes, Work::flat(count),
                            {first, count, head, grid.planesStart() - first - head, field});
    return {inWhole(bestOf(partials, 0, 1)), inWhole(bestOf(partials, 3, -1))};
}

double DeviceSolution::largestIn(const Buffer &field)
{
    const auto [highest, lowest] = extremesOf(field);
    return heat.grid.ranks.max(std::max(highest.value, -lowest.value));
}

std::vector<Solution::Extreme> DeviceSolution::layerMaxima()
{
    const Grid &grid = heat.grid;
    const std::int64_t rows = grid.ringsAndWalls(grid.ranks.rank()).count * grid.mesh.sectors;
    const std::int64_t slices = grid.mesh.slices();
    std::vector<Extreme> maxima;
    for (int layer = 0; layer < heat.shape.layers; ++layer) {
        const int front = grid.planeOf(layer, false);
        const int back = grid.planeOf(layer, true);
        const std::int64_t first = grid.sliceBeside(front);
        const std::int64_t count = grid.sliceBeside(back) + 1 - first;
        maxima.push_back(inWhole(bestOf(
            heat.backend.reduce(Kernel::FindLayerMaximum, {rows, rows * count},
                                {heat.shape, first, count, front - slices, back - slices, rise}),
            0, 1)));
    }
    return maxima;
}

} // namespace beamheat
