#include "heat/scan/TrailSummit.h"

namespace beamheat {
namespace {

/// Newton's method on differences; where the field is no dome, steps uphill that grow while they
/// gain.
void climbAcross(const Trail &trail, TrailSummit &summit, double size, double tolerance)
{
    constexpr int mostMoves = 60;
    constexpr double leastGain = 0.01; // Of the tolerance.
    const double gap = 0.02 * size;    // Of the differences.
    double reach = size / 2;
    summit.rise = trail.at(summit.point, summit.depth);
    for (int move = 0; move < mostMoves && summit.rise > 0; ++move) {
        const auto change = [&](double x, double y) {
            return trail.at({summit.point.x + x, summit.point.y + y}, summit.depth) - summit.rise;
        };
        const std::array changes{change(gap, 0), change(-gap, 0), change(0, gap), change(0, -gap)};
        const Point2 slope{(changes[0] - changes[1]) / 2, (changes[2] - changes[3]) / 2};
        const Point2 bend{changes[0] + changes[1], changes[2] + changes[3]};
        const double twist = change(gap, gap) - changes[0] - changes[2];
        const double determinant = bend.x * bend.y - twist * twist;
        const bool isDome = bend.x < 0 && determinant > 0;
        Point2 way = isDome ? Point2{(twist * slope.y - bend.y * slope.x) / determinant,
                                     (twist * slope.x - bend.x * slope.y) / determinant}
                            : slope;
        const double length = std::hypot(way.x, way.y);
        const double enough = leastGain * tolerance * summit.rise;
        if (!(length > 0) || (isDome && (slope.x * way.x + slope.y * way.y) / 2 <= enough))
            return;
        double step = isDome ? std::min(length * gap, reach) : reach;
        way = {way.x / length, way.y / length};
        double gain = change(step * way.x, step * way.y);
        while (gain <= 0 && step > gap / 4) {
            step /= 4;
            gain = change(step * way.x, step * way.y);
        }
        if (gain <= 0)
            return;
        summit.point = {summit.point.x + step * way.x, summit.point.y + step * way.y};
        summit.rise += gain;
        reach = 2 * step;
    }
}

} // namespace

TrailSummit highestUnderSpot(const Trail &trail, TrailSummit start, Point2 centre, double radius,
                             double blur, double behind)
{
    // A place is an angle, and the times that its gap to the edge has been halved.
    Point2 best{behind, 0};
    const auto visit = [&](Point2 place) {
        const Point2 spoke = rotated({radius * (1 - std::exp2(-place.y)), 0}, place.x);
        const Point2 point{centre.x + spoke.x, centre.y + spoke.y};
        const double rise = trail.at(point, start.depth);
        if (!(rise > start.rise))
            return false;
        start.point = point;
        start.rise = rise;
        best = place;
        return true;
    };
    start.rise = -HUGE_VAL;
    for (int halvings = 0; halvings == 0 || std::ldexp(radius, -halvings) > blur; ++halvings)
        visit({behind, 1.0 * halvings});
    constexpr int mostMoves = 40;
    constexpr double leastStep = 0.1; // Newton's method takes over from there.
    double step = 0.5;
    for (int move = 0; move < mostMoves && step > leastStep; ++move)
        if (!visit({best.x + step, best.y}) && !visit({best.x - step, best.y}) &&
            !visit({best.x, best.y + step}) && !visit({best.x, best.y - step}))
            step /= 2;
    return start;
}

TrailSummit climbTrail(const Trail &trail, TrailSummit start, std::span<const Place> places,
                       double size, double tolerance)
{
    TrailSummit summit = start;
    const auto isInLayer = [&](int depth) {
        return depth >= 0 && depth < std::ssize(places) &&
               places[depth].layer == places[start.depth].layer;
    };
    for (int before = -1; before != summit.depth;) {
        before = summit.depth;
        climbAcross(trail, summit, size, tolerance);
        for (const int way : {-1, 1}) {
            for (int depth = summit.depth + way; isInLayer(depth); depth += way) {
                const double rise = trail.at(summit.point, depth);
                if (!(rise > summit.rise + 1e-9 * std::abs(summit.rise)))
                    break;
                summit.depth = depth;
                summit.rise = rise;
            }
        }
    }
    summit.z = places[summit.depth].z;
    if (!isInLayer(summit.depth - 1) || !isInLayer(summit.depth + 1))
        return summit;

    // Within the layer, the parabola through three depths has it.
    const std::array depths{places[summit.depth - 1].z, summit.z, places[summit.depth + 1].z};
    const std::array rises{trail.at(summit.point, summit.depth - 1), summit.rise,
                           trail.at(summit.point, summit.depth + 1)};
    const double slope = (rises[1] - rises[0]) / (depths[1] - depths[0]);
    const double bend =
        ((rises[2] - rises[1]) / (depths[2] - depths[1]) - slope) / (depths[2] - depths[0]);
    if (bend < 0) {
        summit.z = std::clamp((depths[0] + depths[1] - slope / bend) / 2, depths[0], depths[2]);
        summit.rise = rises[0] + (summit.z - depths[0]) * (slope + bend * (summit.z - depths[1]));
    }
    return summit;
}

} // namespace beamheat
