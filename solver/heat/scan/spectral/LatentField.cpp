#include "heat/scan/spectral/LatentField.h"

#include "heat/accuracy/MeltFronts.h"
#include "heat/accuracy/MoltenExtent.h"
#include "heat/scan/spectral/AxisMap.h"

#include <ranges>

namespace beamheat {

Point2 LatentField::pointOf(int behind, int aside) const
{
    return frame.pointAt({grid->behind.nodes[behind], grid->aside.nodes[aside]});
}

std::vector<Point2> LatentField::points() const
{
    std::vector<Point2> all;
    for (int i = 0; i < grid->behind.size(); ++i)
        for (int j = 0; j < grid->aside.size(); ++j)
            all.push_back(pointOf(i, j));
    return all;
}

std::vector<Point2> LatentField::pointsWithin(const Sample &sample) const
{
    const Interval radii{sample.boreRadius, sample.radius};
    std::vector<Point2> all = points();
    for (std::size_t column = 0; column < all.size(); ++column) {
        Point2 &point = all[column];
        const double radius = std::hypot(point.x, point.y);
        const double wall = radiusWithin(radii, radius);
        if (wall != radius && (walls.shares[column] > 0 || std::abs(radius - wall) < grid->margin))
            point =
                rotated({radiusWithin(radii, 2 * wall - radius), 0}, std::atan2(point.y, point.x));
    }
    return all;
}

void LatentField::addTo(std::span<const Point2> atPoints, std::span<const DepthInLayer> depths,
                        std::span<double> potentials) const
{
    std::vector<std::optional<LatentAxis::Stencil>> stencils;
    stencils.reserve(depths.size());
    for (const DepthInLayer depth : depths)
        stencils.push_back(grid->stencilAt(depth));
    for (std::size_t n = 0; n < atPoints.size(); ++n)
        addUnder(atPoints[n], stencils, potentials.subspan(n * depths.size(), depths.size()));
}

std::optional<LatentField::Among> LatentField::among(Point2 point) const
{
    const TrackFrame::Place place = frame.placeOf(point);
    const auto behind = grid->behind.stencilAt(place.behind);
    const auto aside = grid->aside.stencilAt(place.aside);
    return behind && aside ? std::optional(Among{*behind, *aside}) : std::nullopt;
}

void LatentField::interpolate(const Among &place, const std::vector<double> &values,
                              std::span<double> column) const
{
    const auto &[behind, aside] = place;
    for (int i = 0; i < std::ssize(behind.weights); ++i) {
        for (int j = 0; j < std::ssize(aside.weights); ++j) {
            const double weight = behind.weights[i] * aside.weights[j];
            const double *own = &values[grid->firstOf(behind.nodes[i], aside.nodes[j])];
            for (std::size_t k = 0; k < column.size(); ++k)
                column[k] += weight * own[k];
        }
    }
}

LatentField LatentField::turnedTo(const TrackFrame &other) const
{
    const std::vector<double> zeros(grid->size());
    LatentField turned{.grid = grid,
                       .frame = other,
                       .walls = walls,
                       .solid = zeros,
                       .added = {zeros, zeros},
                       .addedBefore = {zeros, zeros},
                       .excess = zeros,
                       .lossRates = lossRates,
                       .lostThrough = lostThrough,
                       .lightGain = lightGain,
                       .light = light};
    const std::size_t count = grid->depths.size();
    const std::vector<Point2> columns = turned.points();
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const std::optional<Among> place = among(columns[column]);
        if (!place)
            continue;
        const auto fill = [&](const std::vector<double> &from, std::vector<double> &to) {
            interpolate(*place, from, std::span(to).subspan(column * count, count));
        };
        fill(solid, turned.solid);
        fill(added.potential, turned.added.potential);
        fill(added.heat, turned.added.heat);
    }
    grid->forEachRun([&](const LatentGrid::Part &part, int first, int end) {
        for (int n = first; n < end; ++n)
            turned.excess[n] = turned.solid[n] + turned.added.potential[n] - part.melting;
    });
    return turned;
}

std::shared_ptr<const LatentField> LatentField::carriedTo(const HeatProblem &problem,
                                                          double time) const
{
    auto carried = std::make_shared<LatentField>(*this);
    carried->frame.moveOn(problem, time);
    return carried;
}

void LatentField::addUnder(Point2 point, std::span<const std::optional<LatentAxis::Stencil>> depths,
                           std::span<double> potentials) const
{
    const std::optional<Among> place = among(point);
    if (!place)
        return;
    std::vector<double> column(grid->depths.size());
    interpolate(*place, added.potential, column);
    for (std::size_t n = 0; n < depths.size(); ++n) {
        const auto &depth = depths[n];
        if (!depth)
            continue;
        for (std::size_t k = 0; k < depth->nodes.size(); ++k)
            potentials[n] += depth->weights[k] * column[depth->nodes[k]];
        const LatentGrid::Part &part = grid->partOf(depth->nodes.front());
        const double melting = part.melting;
        if (potentials[n] <= melting || part.latent == 0)
            continue;
        // A cubic rings at the edge of a pool that has lost its superheat.
        constexpr double plateauShare = 0.01; // Of the melting point's potential.
        double highest = -HUGE_VAL;
        for (const int i : place->behind.around)
            for (const int j : place->aside.around)
                for (const int k : depth->around)
                    highest = std::max(highest, excess[grid->firstOf(i, j) + k]);
        if (highest < plateauShare * melting)
            potentials[n] = std::min(potentials[n], melting + std::max(highest, 0.0));
    }
}

double LatentField::integratedRise(const LayerTables &tables) const
{
    std::vector<double> whole(grid->size());
    std::vector<double> without(grid->size());
    std::ranges::transform(solid, added.potential, whole.begin(), std::plus());
    grid->forEachRun([&](const LatentGrid::Part &part, int first, int end) {
        const std::span run = std::span(whole).subspan(first, end - first);
        tables[part.layer].rises(run, run, {});
        tables[part.layer].rises({&solid[first], run.size()}, {&without[first], run.size()}, {});
    });
    double sum = 0;
    grid->forEachNode([&](int n, std::array<int, 3> node) {
        const auto [i, j, k] = node;
        sum += walls.shares[i * grid->aside.size() + j] * grid->behind.lengths[i] *
               grid->aside.lengths[j] * grid->depths.lengths[k] * (whole[n] - without[n]);
    });
    return grid->copies * sum;
}

double LatentField::largest() const
{
    double most = 0;
    for (int first = 0; first < grid->size(); first += grid->depths.size())
        for (int n = first; n < first + grid->depths.size() && holds(first); ++n)
            most = std::max(most, std::abs(added.potential[n]));
    return most;
}

double LatentField::distanceTo(const LatentField *other) const
{
    double most = 0;
    grid->forEachRun([&](const LatentGrid::Part &part, int first, int end) {
        for (int n = first; n < end; ++n)
            if ((part.latent == 0 || std::abs(excess[n]) > MeltFronts::nearShare * part.melting) &&
                holds(n))
                most = std::max(
                    most, std::abs(added.potential[n] - (other ? other->added.potential[n] : 0)));
    });
    return most;
}

std::optional<std::pair<Point2, double>> LatentField::hottest(int layer) const
{
    int node = -1;
    double highest = -HUGE_VAL;
    grid->forEachRun([&](const LatentGrid::Part &part, int first, int end) {
        for (int n = first; n < end && part.layer == layer; ++n)
            if (excess[n] > highest && holds(n))
                highest = excess[node = n];
    });
    if (node < 0)
        return std::nullopt;
    const int count = grid->depths.size();
    return std::pair(pointOf(node / grid->plane(), node % grid->plane() / count),
                     grid->depths.nodes[node % count]);
}

bool LatentField::hasFrontWithin(int cells, std::array<int, 3> node) const
{
    const LatentAxis &behind = grid->behind;
    const LatentAxis &aside = grid->aside;
    const std::vector<double> &depths = grid->depths.nodes;
    const double width = aside.leastGap();
    const auto isNear = [&](int k) {
        return grid->partOf(k).latent > 0 &&
               (std::abs(k - node[2]) <= cells || std::abs(depths[k] - depths[node[2]]) <= width);
    };
    std::array<bool, 2> isFound{};
    for (int i = node[0] - cells; i <= node[0] + cells; ++i) {
        const int plane = behind.period > 0 ? (i + behind.size()) % behind.size()
                                            : std::clamp(i, 0, behind.size() - 1);
        for (int j = std::max(node[1] - cells, 0); j <= std::min(node[1] + cells, aside.size() - 1);
             ++j)
            for (int k = 0; k < grid->depths.size(); ++k)
                if (isNear(k))
                    isFound[moltenBy(grid->firstOf(plane, j) + k) > 0] = true;
    }
    return isFound[0] && isFound[1];
}

double LatentField::moltenBy(int node) const
{
    return excess[node] + grid->partOf(node % grid->depths.size()).leastSpread;
}

MoltenLevel LatentField::levelAt(int depth) const
{
    constexpr int cutsInCell = 4; // Along a track they may be longer than the pool is wide.
    const LatentAxis &behind = grid->behind;
    const LatentAxis &aside = grid->aside;
    MoltenLevel level;
    const auto spotAt = [&](TrackFrame::Place place) {
        const Point2 point = frame.pointAt(place);
        return MoltenLevel::Spot(point.x, point.y);
    };
    // Between two places, if one of them is molten.
    const auto addFront = [&](TrackFrame::Place from, double first, TrackFrame::Place to,
                              double second) {
        if ((first > 0) == (second > 0))
            return;
        const double share = frontBetween(first, second);
        const TrackFrame::Place front{std::lerp(from.behind, to.behind, share),
                                      std::lerp(from.aside, to.aside, share)};
        const double cell = std::abs(spotAt(to) - spotAt(from));
        level.edge.emplace_back(spotAt(front), cell);
        if (frame.isMirrored())
            level.edge.emplace_back(frame.isStraight() ? spotAt({front.behind, -front.aside})
                                                       : spotAt({-front.behind, front.aside}),
                                    cell);
    };
    for (int i = 0; i < behind.size(); ++i) {
        const int next = i + 1 < behind.size() ? i + 1 : behind.period > 0 ? 0 : i;
        const Interval cell{behind.nodes[i], behind.nodes[next] + (next < i ? behind.period : 0)};
        const auto valueAt = [&](int j, double share) {
            const int node = j * grid->depths.size() + depth;
            return std::lerp(moltenBy(i * grid->plane() + node),
                             moltenBy(next * grid->plane() + node), share);
        };
        for (int j = 0; j < aside.size(); ++j) {
            if (valueAt(j, 0) > 0)
                level.molten.push_back(spotAt({cell.from, aside.nodes[j]}));
            addFront({cell.from, aside.nodes[j]}, valueAt(j, 0), {cell.to, aside.nodes[j]},
                     valueAt(j, 1));
            for (int cut = 0; cut < cutsInCell && j > 0; ++cut) {
                const double share = 1.0 * cut / cutsInCell;
                const double along = std::lerp(cell.from, cell.to, share);
                addFront({along, aside.nodes[j - 1]}, valueAt(j - 1, share),
                         {along, aside.nodes[j]}, valueAt(j, share));
            }
        }
    }
    return level;
}

MoltenExtent LatentField::roundWidthAt(int depth) const
{
    const std::vector<double> &radii = grid->aside.nodes;
    std::vector<double> spoke(radii.size());
    for (int j = 0; j < std::ssize(spoke); ++j)
        spoke[j] = moltenBy(grid->firstOf(0, j) + depth);
    const auto [length, cell] = moltenAlong(radii, spoke);
    return {spoke.front() > 0 ? 2 * (radii.front() + length) : length, cell};
}

MeltSize LatentField::size(const Sample &sample) const
{
    const int count = grid->depths.size();
    MoltenExtent depth;
    std::vector<int> moltenNodes(count); // At each depth.
    std::vector<double> column(count);
    for (int first = 0; first < grid->size(); first += count) {
        for (int k = 0; k < count; ++k)
            column[k] = moltenBy(first + k);
        if (!holds(first) || std::ranges::max(column) <= 0)
            continue;
        depth = std::max(depth, moltenAlong(grid->depths.nodes, column));
        for (int k = 0; k < count; ++k)
            moltenNodes[k] += column[k] > 0 ? 1 : 0;
    }
    if (depth.length == 0)
        return {};
    // Of those with the most, the hottest.
    const auto hottestColumn = std::span(excess).subspan(
        (std::ranges::max_element(excess) - excess.begin()) / count * count, count);
    const int level = std::ranges::max(std::views::iota(0, count), {}, [&](int k) {
        return std::pair(moltenNodes[k], hottestColumn[k]);
    });
    const MoltenExtent width = frame.shape() == TrackFrame::Shape::Round
                                   ? roundWidthAt(level)
                                   : levelAt(level).widestCircle(sample);
    return {depth.length, width.length, depth.cell, width.cell};
}

} // namespace beamheat
