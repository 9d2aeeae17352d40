#include "light/BeamMotion.h"

#include "measured/BeamImage.h"
#include "model/BeamGeometry.h"
#include "model/FaceCover.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace beamheat {
namespace {

double separation(Point2 a, Point2 b)
{
    return std::hypot(a.x - b.x, a.y - b.y);
}

/// Where the straight leg that holds `time` ends.
std::optional<double> legEnd(const Beam &beam, double time)
{
    if (!beam.path || beam.path->kind == PathKind::Circle)
        return std::nullopt;
    const double after = time * (1 + 1e-12);
    if (beam.path->kind == PathKind::Line) {
        const double leg = beam.path->period / 2;
        return (std::floor(after / leg) + 1) * leg;
    }
    const auto &waypoints = beam.path->waypoints;
    const auto next = std::ranges::upper_bound(waypoints, after, {}, &Path::Waypoint::time);
    return next == waypoints.end() ? std::nullopt : std::optional(next->time);
}

/// Halves the line from `a` to `b` until its parts are as `trackOf` gives them.
void appendPieces(Point2 a, Point2 b, double near, std::vector<TrackPiece> &pieces)
{
    const double furthest = std::max(separation(a, {}), separation(b, {}));
    if (furthest > near && separation(a, b) > furthest / 2) {
        const Point2 middle{(a.x + b.x) / 2, (a.y + b.y) / 2};
        appendPieces(a, middle, near, pieces);
        appendPieces(middle, b, near, pieces);
        return;
    }
    const double from = std::atan2(a.y, a.x);
    const double turn = std::remainder(std::atan2(b.y, b.x) - from, fullTurn);
    pieces.push_back({{from + std::min(turn, 0.0), from + std::max(turn, 0.0)}, furthest});
}

} // namespace

std::vector<TrackPiece> trackOf(const Beam &beam, double spin, double duration, double near)
{
    constexpr std::size_t mostLegs = 64; // Each is weighed at every step of laying the mesh.
    const bool circles = beam.path && beam.path->kind == PathKind::Circle;
    const double swept = fullTurn * ((circles ? beam.path->rate : 0) - spin) * duration;
    const double furthest = offsetRange(beam).to;
    Point2 from = poseInSample(beam, spin, 0).centre;
    if (!beam.path || circles) {
        const double start = std::atan2(from.y, from.x);
        return {{{start + std::min(swept, 0.0), start + std::max(swept, 0.0)}, furthest}};
    }
    if (spin != 0 || beam.path->waypoints.size() > mostLegs)
        return {{{0, fullTurn}, furthest}};
    if (beam.path->kind == PathKind::Line) // It comes back the same way.
        duration = std::min(duration, beam.path->period / 2);
    std::vector<TrackPiece> pieces;
    for (double time = 0; pieces.empty() || time < duration;) {
        time = std::min(legEnd(beam, time).value_or(duration), duration);
        const Point2 to = poseInSample(beam, 0, time).centre;
        appendPieces(std::exchange(from, to), to, near, pieces);
    }
    return pieces;
}

double detailSize(const Beam &beam)
{
    const double radius = std::min(beam.radius.x, beam.radius.y);
    if (beam.image)
        return std::min(radius, 2.1 * beam.image->profile.resolution() * beam.pixelSize);
    if (beam.profile == Profile::TopHat)
        return radius / 3;
    return beam.profile == Profile::SuperGaussian ? radius * std::min(1.0, 2.5 / beam.order)
                                                  : radius;
}

double lopsidedness(const Beam &beam)
{
    return beam.image ? beam.image->profile.spread() * beam.pixelSize
                      : std::abs(beam.radius.x - beam.radius.y);
}

double detailOffset(const Beam &beam)
{
    const double wide = std::max(beam.radius.x, beam.radius.y);
    const double ofEdge = beam.profile == Profile::SuperGaussian ? 1 - 2 / beam.order : 0;
    return std::max(lopsidedness(beam), ofEdge * wide);
}

bool isCentred(const Beam &beam)
{
    return offsetRange(beam).to == 0 && isRound(beam);
}

std::optional<double> mirrorOfBeams(const Case &heatCase)
{
    std::vector<Point2> onPlane;
    std::vector<double> ellipseAngles;
    double narrowest = HUGE_VAL;
    for (const Beam &beam : heatCase.beams) {
        if (isCentred(beam))
            continue;
        if (beam.image || heatCase.sample.spin != 0 ||
            (beam.path && beam.path->kind == PathKind::Circle))
            return std::nullopt;
        narrowest = std::min({narrowest, beam.radius.x, beam.radius.y});
        onPlane.push_back(poseInSample(beam, 0, 0).centre);
        if (beam.path && beam.path->kind == PathKind::Line)
            onPlane.push_back(beam.path->to);
        for (std::size_t n = 0; beam.path && n < beam.path->waypoints.size(); ++n)
            onPlane.push_back(beam.path->waypoints[n].position);
        if (!isRound(beam) || beam.focus) // A focus may be astigmatic.
            ellipseAngles.push_back(beam.rotation);
    }
    if (onPlane.empty())
        return std::nullopt;
    constexpr double rounding = 1e-9;
    const Point2 furthest =
        std::ranges::max(onPlane, {}, [](Point2 point) { return separation(point, {}); });
    const double angle = furthest != Point2{} || ellipseAngles.empty()
                             ? std::atan2(furthest.y, furthest.x)
                             : ellipseAngles.front();
    const auto isOnPlane = [&](Point2 point) {
        return std::abs(rotated(point, -angle).y) < rounding * narrowest;
    };
    const auto isSquare = [&](double rotation) {
        return std::abs(std::remainder(rotation - angle, fullTurn / 4)) < rounding;
    };
    if (!std::ranges::all_of(onPlane, isOnPlane) || !std::ranges::all_of(ellipseAngles, isSquare))
        return std::nullopt;
    return turnsPast(angle, 0);
}

double timeToMove(const Beam &beam, double spin, double time, double distance, double limit)
{
    constexpr double turn = 2 * std::numbers::pi;
    const bool circles = beam.path && beam.path->kind == PathKind::Circle;
    const double turning = turn * std::abs((circles ? beam.path->rate : 0) - spin);
    const double twisting = turn * std::abs(spin) * lopsidedness(beam);
    double spent = 0;
    while (spent < limit) {
        const double now = time + spent;
        const double end = legEnd(beam, now).value_or(time + limit);
        const double span = std::min(limit - spent, end - now);
        if (span <= 0)
            break;
        const Point2 from = poseInSample(beam, 0, now).centre;
        const double straight =
            circles ? 0 : separation(from, poseInSample(beam, 0, now + span).centre) / span;
        const double offset = separation(from, {}) + std::min(distance, straight * span);
        const double speed = std::hypot(straight, turning * offset) + twisting;
        if (speed * span >= distance)
            return spent + distance / speed;
        distance -= speed * span;
        spent += span;
    }
    return limit;
}

bool landsOnCorners(const Beam &beam)
{
    constexpr std::size_t mostCorners = 1000;
    return !beam.path || beam.path->waypoints.size() <= mostCorners;
}

Leg legFrom(const Path &table, std::size_t first)
{
    const std::vector<Path::Waypoint> &points = table.waypoints;
    const auto velocityTo = [&](std::size_t n) {
        if (n == 0 || n == points.size())
            return Point2();
        const double span = points[n].time - points[n - 1].time;
        return Point2{(points[n].position.x - points[n - 1].position.x) / span,
                      (points[n].position.y - points[n - 1].position.y) / span};
    };
    const Point2 before = velocityTo(first);
    const Point2 after = velocityTo(first + 1);
    const double speed = std::hypot(after.x, after.y);
    const double change = std::hypot(after.x - before.x, after.y - before.y);
    return {{points[first].time, first + 1 < points.size() ? points[first + 1].time : HUGE_VAL},
            speed,
            change > 0 ? change / std::max(speed, std::hypot(before.x, before.y)) : 0};
}

std::optional<double> cornerAfter(const Beam &beam, double time)
{
    return landsOnCorners(beam) ? legEnd(beam, time) : std::nullopt;
}

std::optional<double> sharpTurnWithin(const Beam &beam, Interval times)
{
    constexpr double sharp = 0.5;
    const auto isSharp = [&](double corner) {
        const auto &points = beam.path->waypoints;
        const auto at = std::ranges::lower_bound(points, corner, {}, &Path::Waypoint::time);
        return beam.path->kind == PathKind::Line ||
               legFrom(*beam.path, at - points.begin()).turn >= sharp;
    };
    std::optional<double> last;
    for (std::optional<double> corner = cornerAfter(beam, std::max(times.from, 0.0));
         corner && *corner <= times.to * (1 + 1e-12); corner = cornerAfter(beam, *corner))
        last = isSharp(*corner) ? corner : last;
    return last;
}

} // namespace beamheat
