#include "heat/scan/spectral/WallCuts.h"

namespace beamheat {
namespace {

/// Where its cells begin and end.
std::vector<double> boundsOf(const LatentAxis &axis)
{
    std::vector<double> bounds{axis.range.from};
    for (const double length : axis.lengths)
        bounds.push_back(bounds.back() + length);
    return bounds;
}

/// Of a side, from the clearances at its ends.
double shareOfSide(double first, double second)
{
    const auto [low, high] = std::minmax(first, second);
    return low >= 0 ? 1 : high <= 0 ? 0 : high / (high - low);
}

/// Of a square, from those at its corners in turn. The wall is straight within it.
double shareOfSquare(const std::array<double, 4> &clearances)
{
    constexpr std::array<Point2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    std::vector<Point2> outline;
    for (std::size_t n = 0; n < corners.size(); ++n) {
        const std::size_t next = (n + 1) % corners.size();
        if (clearances[n] >= 0)
            outline.push_back(corners[n]);
        if ((clearances[n] >= 0) != (clearances[next] >= 0)) {
            const double share = clearances[n] / (clearances[n] - clearances[next]);
            outline.push_back({std::lerp(corners[n].x, corners[next].x, share),
                               std::lerp(corners[n].y, corners[next].y, share)});
        }
    }
    double area = 0;
    for (std::size_t n = 0; n < outline.size(); ++n) {
        const Point2 next = outline[(n + 1) % outline.size()];
        area += (outline[n].x * next.y - next.x * outline[n].y) / 2;
    }
    return area;
}

} // namespace

WallCuts::WallCuts(const LatentGrid &grid, const TrackFrame &frame, const Sample &sample)
    : shares(grid.size() / grid.depths.size(), 1)
{
    if (!frame.isStraight())
        return;
    const std::vector<double> across = boundsOf(grid.aside);
    std::vector<double> radii;
    for (const double behind : boundsOf(grid.behind)) {
        for (const double aside : across) {
            const Point2 point = frame.pointAt({behind, aside});
            radii.push_back(std::sqrt(point.x * point.x + point.y * point.y));
        }
    }
    for (int i = 0, column = 0; i < grid.behind.size(); ++i) {
        for (int j = 0; j < grid.aside.size(); ++j, ++column) {
            const double *first = &radii[i * across.size() + j];
            const double *next = first + across.size();
            std::array corners{first[0], next[0], next[1], first[1]};
            for (double &corner : corners)
                corner = clearanceAt(sample, corner);
            const auto [least, most] = std::ranges::minmax(corners);
            if (least >= 0)
                continue;
            shares[column] = most > 0 ? shareOfSquare(corners) : 0;
            if (!(shares[column] > 0))
                continue;
            const std::array sides{
                shareOfSide(corners[0], corners[3]), shareOfSide(corners[1], corners[2]),
                shareOfSide(corners[0], corners[1]), shareOfSide(corners[3], corners[2])};
            const bool isRim =
                std::ranges::max({first[0], first[1], next[0], next[1]}) > sample.radius;
            cuts.push_back({column, isRim ? Face::Rim : Face::Bore,
                            std::hypot((sides[1] - sides[0]) * grid.aside.lengths[j],
                                       (sides[3] - sides[2]) * grid.behind.lengths[i]),
                            shares[column], sides});
        }
    }
}

} // namespace beamheat
