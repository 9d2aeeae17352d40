#include "light/BeamMotion.h"

#include "measured/BeamImage.h"
#include "model/BeamGeometry.h"

#include <algorithm>
#include <cmath>
#include <numbers>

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

} // namespace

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

bool isCentred(const Beam &beam)
{
    return offsetRange(beam).to == 0 && isRound(beam);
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

std::optional<double> cornerAfter(const Beam &beam, double time)
{
    // A logged path turns a little at each of its many points, which needs no step of its own.
    constexpr std::size_t mostCorners = 1000;
    return beam.path && beam.path->waypoints.size() > mostCorners ? std::nullopt
                                                                  : legEnd(beam, time);
}

} // namespace beamheat
