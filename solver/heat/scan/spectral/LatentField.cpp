#include "heat/scan/spectral/LatentField.h"

#include "heat/accuracy/MeltFronts.h"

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

void LatentField::addUnder(Point2 point, std::span<const std::optional<LatentAxis::Stencil>> depths,
                           std::span<double> potentials) const
{
    const TrackFrame::Place place = frame.placeOf(point);
    const auto behind = grid->behind.stencilAt(place.behind);
    const auto aside = grid->aside.stencilAt(place.aside);
    if (!behind || !aside)
        return;
    const std::ptrdiff_t count = grid->depths.size();
    const auto columnAt = [&](int i, int j) { return (i * grid->aside.size() + j) * count; };
    std::vector<double> column(count);
    for (int i = 0; i < std::ssize(behind->weights); ++i) {
        for (int j = 0; j < std::ssize(aside->weights); ++j) {
            const double weight = behind->weights[i] * aside->weights[j];
            const double *values = &added.potential[columnAt(behind->nodes[i], aside->nodes[j])];
            for (std::ptrdiff_t k = 0; k < count; ++k)
                column[k] += weight * values[k];
        }
    }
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
        for (const int i : behind->around)
            for (const int j : aside->around)
                for (const int k : depth->around)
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
    grid->forEachRun([&](const LatentGrid::Part &part, int first, int end) {
        for (int n = first; n < end; ++n)
            if (part.latent == 0 || std::abs(excess[n]) > MeltFronts::nearShare * part.melting)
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
            if (excess[n] > highest)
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
    const auto first = [&](int axis) { return std::max(node[axis] - cells, 0); };
    const auto end = [&](int axis, int size) { return std::min(node[axis] + cells + 1, size); };
    const std::vector<double> &depths = grid->depths.nodes;
    const double width = 1 / std::ranges::max(grid->aside.links);
    const auto isNear = [&](int k) {
        return grid->partOf(k).latent > 0 &&
               (std::abs(k - node[2]) <= cells || std::abs(depths[k] - depths[node[2]]) <= width);
    };
    std::array<bool, 2> holds{};
    for (int k = 0; k < grid->depths.size(); ++k)
        for (int i = first(0); isNear(k) && i < end(0, grid->behind.size()); ++i)
            for (int j = first(1); j < end(1, grid->aside.size()); ++j)
                holds[excess[i * grid->plane() + j * grid->depths.size() + k] >
                      -grid->partOf(k).leastSpread] = true;
    return holds[0] && holds[1];
}

MoltenExtent LatentField::moltenOn(const LatentAxis &axis, int first, int stride) const
{
    std::vector<double> places = axis.nodes;
    std::vector<double> line(places.size());
    for (int n = 0, node = first; n < axis.size(); ++n, node += stride)
        line[n] = excess[node] + grid->partOf(node % grid->depths.size()).leastSpread;
    places.front() = axis.range.from;
    if (axis.period > 0) {
        places.push_back(places.front() + axis.period);
        line.push_back(double{line.front()});
    }
    return moltenAlong(places, line);
}

MoltenExtent LatentField::widthAt(int behind, int depth) const
{
    const auto onPlane = [&](int i) {
        return moltenOn(grid->aside, i * grid->plane() + depth, grid->depths.size());
    };
    MoltenExtent width = onPlane(behind);
    if (frame.shape() == TrackFrame::Shape::Line) {
        width.length *= 2;
    } else if (grid->aside.range.from == -frame.radius() &&
               excess[behind * grid->plane() + depth] > 0) { // It goes on across the axis.
        const double half = fullTurn * frame.radius() / 2;
        const double place = grid->behind.nodes[behind];
        if (const auto opposite =
                grid->behind.stencilAt(half + (grid->copies > 1 ? -place : place)))
            width.length += onPlane(opposite->around[0]).length;
    }
    return width;
}

MoltenExtent LatentField::lengthAt(int depth) const
{
    MoltenExtent longest;
    for (int j = 0; j < grid->aside.size(); ++j) {
        const auto [length, cell] =
            moltenOn(grid->behind, j * grid->depths.size() + depth, grid->plane());
        const double scale = frame.shape() == TrackFrame::Shape::Line
                                 ? 1
                                 : 1 + grid->aside.nodes[j] / frame.radius();
        const double halves = frame.shape() == TrackFrame::Shape::Arc ? 2 : 1;
        longest = std::max(longest, {halves * scale * length, scale * cell});
    }
    return longest;
}

MeltSize LatentField::size() const
{
    const int count = grid->depths.size();
    MoltenExtent depth;
    std::vector<MoltenExtent> widths(count);
    for (int i = 0; i < grid->behind.size(); ++i) {
        const auto plane =
            std::span(excess).subspan(std::size_t{1} * i * grid->plane(), grid->plane());
        std::vector<bool> isMolten(count);
        for (int j = 0; j < grid->aside.size(); ++j) {
            bool hasMelt = false;
            for (int k = 0; k < count; ++k)
                if (plane[j * count + k] > -grid->partOf(k).leastSpread)
                    isMolten[k] = hasMelt = true;
            if (hasMelt)
                depth = std::max(depth, moltenOn(grid->depths, i * grid->plane() + j * count, 1));
        }
        for (int k = 0; k < count; ++k)
            widths[k] = isMolten[k] ? std::max(widths[k], widthAt(i, k)) : widths[k];
    }
    const auto widest = std::ranges::max_element(widths);
    const MoltenExtent width =
        std::min(*widest, lengthAt(static_cast<int>(widest - widths.begin())));
    return {depth.length, width.length, depth.cell, width.cell};
}

} // namespace beamheat
