#include "elastic/RiseDetail.h"

#include "heat/physics/RoughEdges.h"
#include "model/Lagrange.h"

#include <algorithm>

namespace beamheat {
namespace {

/// A node's value less the cubic through its neighbours, as weights. It does not cross a contact.
RiseGrid::Blend roughnessAt(const RiseGrid &grid, RiseGrid::Axis axis, int node)
{
    constexpr int reach = 2;
    const int count = static_cast<int>(grid.nodes(axis).size());
    const auto goesOn = [&](int from, int to) {
        return axis == RiseGrid::Angular ||
               (to >= 0 && to < count && grid.position(axis, from) != grid.position(axis, to));
    };
    int first = node;
    int last = node;
    for (int step = 0; step < 2 * reach; ++step) {
        first -= last - first < 2 * reach && goesOn(first, first - 1) ? 1 : 0;
        last += last - first < 2 * reach && goesOn(last, last + 1) ? 1 : 0;
    }
    std::vector<double> others;
    for (int other = first; other <= last; ++other)
        if (other != node)
            others.push_back(grid.position(axis, other));
    RiseGrid::Blend blend{first, std::vector<double>(others.size())};
    polynomialWeights(others, grid.position(axis, node), blend.weights);
    blend.weights.insert(blend.weights.begin() + (node - first), -1);
    return blend;
}

} // namespace

RiseDetail::RiseDetail(std::span<const RiseGrid> frames, const RoughEdges &roughEdges, int order,
                       double slack)
    : m_frames(frames), m_order(order)
{
    // Beside a rough edge the frame itself is off by more than this, and the stress is exempt.
    constexpr double leniency = 10;
    const RiseGrid &grid = frames.front();
    const std::size_t depths = grid.nodes(RiseGrid::Axial).size();
    m_strides = {grid.nodes(RiseGrid::Angular).size() * depths, depths, 1};
    for (const RiseGrid &frame : frames) {
        std::vector<double> &slacks = m_slacks.emplace_back();
        for (const double r : grid.nodes(RiseGrid::Radial))
            for (const double angle : grid.nodes(RiseGrid::Angular))
                slacks.push_back(roughEdges.besideBeamEdge(r, angle, frame.time()) ||
                                         roughEdges.nearBoundaryEdge(r, angle)
                                     ? leniency * slack
                                     : slack);
    }
}

std::vector<RiseDetail::Line> RiseDetail::roughestLines(RiseGrid::Axis axis,
                                                        std::optional<Plane> plane) const
{
    const RiseGrid &grid = m_frames.front();
    std::array<std::size_t, 3> first{};
    std::array<std::size_t, 3> end{grid.nodes(RiseGrid::Radial).size(),
                                   grid.nodes(RiseGrid::Angular).size(),
                                   grid.nodes(RiseGrid::Axial).size()};
    std::vector<Line> roughest(end[axis]);
    end[axis] = 1;
    if (plane) {
        first[plane->axis] = plane->node;
        end[plane->axis] = plane->node + 1;
    }
    for (int node = 0; node < std::ssize(roughest); ++node) {
        const RiseGrid::Blend blend = roughnessAt(grid, axis, node);
        std::vector<std::size_t> offsets;
        offsets.reserve(blend.weights.size());
        for (int n = 0; n < std::ssize(blend.weights); ++n)
            offsets.push_back(grid.wrapped(axis, blend.first + n) * m_strides[axis]);
        double worst = -1;
        const auto consider = [&](std::size_t frame, std::size_t start, std::size_t column) {
            const double *values = &m_frames[frame].values()[start];
            for (std::size_t k = 0; k < end[2] - first[2]; ++k) {
                double miss = 0;
                for (std::size_t n = 0; n < offsets.size(); ++n)
                    miss += blend.weights[n] * values[offsets[n] + k];
                if (std::abs(miss) > worst * m_slacks[frame][column]) {
                    worst = std::abs(miss) / m_slacks[frame][column];
                    roughest[node] = {frame, start + k};
                }
            }
        };
        const std::size_t angles = m_strides[0] / m_strides[1];
        const std::size_t own = axis == RiseGrid::Axial ? 0 : node * m_strides[axis] / m_strides[1];
        for (std::size_t frame = 0; frame < m_frames.size(); ++frame)
            for (std::size_t i = first[0]; i < end[0]; ++i)
                for (std::size_t j = first[1]; j < end[1]; ++j)
                    consider(frame, (i * angles + j) * m_strides[1] + first[2],
                             i * angles + j + own);
    }
    return roughest;
}

bool RiseDetail::fits(RiseGrid::Axis axis, Interval span, const std::vector<Line> &roughest) const
{
    const RiseGrid &grid = m_frames.front();
    const int count = static_cast<int>(roughest.size());
    int first = grid.nodeFrom(axis, span.from);
    int end = grid.nodeFrom(axis, span.to);
    if (axis != RiseGrid::Angular) {
        first += first + 1 < count && grid.position(axis, first + 1) == span.from ? 1 : 0;
        end += end < count && grid.position(axis, end) == span.to ? 1 : 0;
    }
    // The frame tells nothing of an element with fewer nodes than a cubic has.
    constexpr int fewestNodes = 4;
    if (end - first < fewestNodes)
        return true;

    const LineMesh element({span.from, span.to}, {m_order});
    std::vector<RiseGrid::Blend> atPoints;
    for (const LinePlace &point : element.gaussPoints())
        atPoints.push_back(grid.blend(axis, point));
    std::vector<Line> lines;
    std::vector<ShapeValues> atNodes;
    for (int node = first; node < end; ++node) {
        lines.push_back(roughest[grid.wrapped(axis, node)]);
        atNodes.push_back(element.shapesAt({grid.position(axis, node)}).rise);
    }
    std::ranges::sort(lines);
    lines.erase(std::ranges::unique(lines).begin(), lines.end());
    for (const Line &line : lines) {
        const auto indexOf = [&](int node) {
            return line.first + grid.wrapped(axis, node) * m_strides[axis];
        };
        const auto valueAt = [&](int node) { return m_frames[line.frame].values()[indexOf(node)]; };
        ShapeValues sampled{};
        for (int point = 0; point < m_order; ++point)
            for (int n = 0; n < std::ssize(atPoints[point].weights); ++n)
                sampled[point] += atPoints[point].weights[n] * valueAt(atPoints[point].first + n);
        for (int node = first; node < end; ++node) {
            double miss = -valueAt(node);
            for (int point = 0; point < m_order; ++point)
                miss += atNodes[node - first][point] * sampled[point];
            if (std::abs(miss) > m_slacks[line.frame][indexOf(node) / m_strides[1]])
                return false;
        }
    }
    return true;
}

std::vector<SizeLimit> RiseDetail::along(RiseGrid::Axis axis, const std::vector<double> &breaks,
                                         std::optional<Plane> plane) const
{
    constexpr double sizeStep = 1.2; // Finer steps would hardly change the count of elements.
    const std::vector<Line> roughest = roughestLines(axis, plane);
    std::vector<SizeLimit> limits;
    for (std::size_t n = 1; n < breaks.size(); ++n) {
        const Interval stretch{breaks[n - 1], breaks[n]};
        const double whole = stretch.to - stretch.from;
        if (fits(axis, stretch, roughest))
            continue;
        // Each search begins at the size of the last, and the next place is a part of that on.
        constexpr double stride = 0.25;
        double size = whole / sizeStep;
        for (double at = stretch.from;; at = std::min(at + stride * size, stretch.to)) {
            const auto fitsAt = [&](double width) {
                const double from =
                    std::max(std::min(at - width / 2, stretch.to - width), stretch.from);
                return fits(axis, {from, std::min(from + width, stretch.to)}, roughest);
            };
            while (size * sizeStep < whole && fitsAt(size * sizeStep))
                size *= sizeStep;
            while (!fitsAt(size))
                size /= sizeStep;
            limits.push_back({at, size});
            if (at == stretch.to)
                break;
        }
    }
    return limits;
}

} // namespace beamheat
