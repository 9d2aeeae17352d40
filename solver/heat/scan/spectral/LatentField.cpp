#include "heat/scan/spectral/LatentField.h"

#include "heat/accuracy/MeltFronts.h"
#include "heat/accuracy/MeltGauge.h"

#include <numeric>

namespace beamheat {

Point2 LatentField::pointOf(int behind, int aside) const
{
    const double back = grid->behind.nodes[behind];
    const double left = grid->aside.nodes[aside];
    return {centre.x - back * heading.x - left * heading.y,
            centre.y - back * heading.y + left * heading.x};
}

std::vector<Point2> LatentField::points() const
{
    std::vector<Point2> all;
    for (int i = 0; i < grid->behind.size(); ++i)
        for (int j = 0; j < grid->aside.size(); ++j)
            all.push_back(pointOf(i, j));
    return all;
}

void LatentField::addTo(std::span<const Point2> atPoints, std::span<const DepthInLayer> depths,
                        std::span<double> potentials) const
{
    std::vector<std::optional<LatentGrid::Axis::Stencil>> stencils;
    stencils.reserve(depths.size());
    for (const DepthInLayer depth : depths)
        stencils.push_back(grid->depths.stencilAt(depth.z));
    for (std::size_t n = 0; n < atPoints.size(); ++n)
        addUnder(atPoints[n], stencils, potentials.subspan(n * depths.size(), depths.size()));
}

void LatentField::addUnder(Point2 point,
                           std::span<const std::optional<LatentGrid::Axis::Stencil>> depths,
                           std::span<double> potentials) const
{
    const Point2 way{point.x - centre.x, point.y - centre.y};
    const auto behind = grid->behind.stencilAt(-way.x * heading.x - way.y * heading.y);
    const auto aside = grid->aside.stencilAt(std::abs(way.y * heading.x - way.x * heading.y));
    if (!behind || !aside)
        return;
    const std::ptrdiff_t count = grid->depths.size();
    const auto columnAt = [&](int i, int j) { return (i * grid->aside.size() + j) * count; };
    std::vector<double> column(count);
    for (int i = 0; i < std::ssize(behind->weights); ++i) {
        for (int j = 0; j < std::ssize(aside->weights); ++j) {
            const double weight = behind->weights[i] * aside->weights[j];
            const double *values = &added.potential[columnAt(behind->first + i, aside->first + j)];
            for (std::ptrdiff_t k = 0; k < count; ++k)
                column[k] += weight * values[k];
        }
    }
    for (std::size_t n = 0; n < depths.size(); ++n) {
        const auto &depth = depths[n];
        if (!depth)
            continue;
        potentials[n] += std::inner_product(depth->weights.begin(), depth->weights.end(),
                                            &column[depth->first], 0.0);
        if (potentials[n] <= melting)
            continue;
        // A cubic rings at the edge of a pool that has lost its superheat.
        constexpr double plateauShare = 0.01; // Of the melting point's potential.
        double highest = -HUGE_VAL;
        for (const int i : {behind->below, behind->below + 1})
            for (const int j : {aside->below, aside->below + 1})
                for (const int k : {depth->below, depth->below + 1})
                    highest = std::max(highest, excess[columnAt(i, j) + k]);
        if (highest < plateauShare * melting)
            potentials[n] = std::min(potentials[n], melting + std::max(highest, 0.0));
    }
}

double LatentField::largest() const
{
    const auto [least, most] = std::ranges::minmax(added.potential);
    return std::max(most, -least);
}

double LatentField::distanceTo(const LatentField *other) const
{
    double most = 0;
    for (std::size_t n = 0; n < excess.size(); ++n)
        if (std::abs(excess[n]) > MeltFronts::nearShare * melting)
            most = std::max(most,
                            std::abs(added.potential[n] - (other ? other->added.potential[n] : 0)));
    return most;
}

std::pair<Point2, double> LatentField::hottest() const
{
    const auto node = static_cast<int>(std::ranges::max_element(excess) - excess.begin());
    const int count = grid->depths.size();
    return {pointOf(node / grid->plane(), node % grid->plane() / count),
            grid->depths.nodes[node % count]};
}

bool LatentField::hasFrontWithin(int cells, std::array<int, 3> node) const
{
    const auto first = [&](int axis) { return std::max(node[axis] - cells, 0); };
    const auto end = [&](int axis, int size) { return std::min(node[axis] + cells + 1, size); };
    const std::vector<double> &depths = grid->depths.nodes;
    const auto isNear = [&](int k) {
        return std::abs(k - node[2]) <= cells ||
               std::abs(depths[k] - depths[node[2]]) <= grid->aside.nodes[1];
    };
    std::array<bool, 2> holds{};
    for (int k = 0; k < grid->depths.size(); ++k)
        for (int i = first(0); isNear(k) && i < end(0, grid->behind.size()); ++i)
            for (int j = first(1); j < end(1, grid->aside.size()); ++j)
                holds[excess[i * grid->plane() + j * grid->depths.size() + k] > -leastSpread] =
                    true;
    return holds[0] && holds[1];
}

MeltSize LatentField::size() const
{
    const int count = grid->depths.size();
    std::vector<double> line;
    const auto molten = [&](const LatentGrid::Axis &axis, int first, int stride) {
        line.resize(axis.size());
        for (int n = 0; n < axis.size(); ++n)
            line[n] = excess[first + n * stride] + leastSpread;
        return moltenAlong(axis.nodes, line);
    };
    MoltenExtent depth;
    MoltenExtent halfWidth;
    for (int first = 0; first < grid->size(); first += grid->plane()) {
        const MoltenExtent under = molten(grid->depths, first, 1);
        depth = std::max(depth, under);
        for (int k = 0; k < count && under.length > 0; ++k)
            halfWidth = std::max(halfWidth, molten(grid->aside, first + k, count));
    }
    return {depth.length, 2 * halfWidth.length, depth.cell, halfWidth.cell};
}

} // namespace beamheat
