#include "model/BeamGeometry.h"

#include "measured/BeamImage.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace beamheat {
namespace {

Point2 turned(Point2 point, double angle)
{
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    return {cosine * point.x - sine * point.y, sine * point.x + cosine * point.y};
}

/// Whole turns are dropped first, so that a long run loses no digits of the angle.
double angleAfter(double rate, double time)
{
    return 2 * std::numbers::pi * std::remainder(rate * time, 1.0);
}

Point2 between(Point2 from, Point2 to, double share)
{
    return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
}

Point2 alongWaypoints(const std::vector<Path::Waypoint> &waypoints, double time)
{
    const auto next = std::ranges::upper_bound(waypoints, time, {}, &Path::Waypoint::time);
    if (next == waypoints.begin())
        return waypoints.front().position;
    if (next == waypoints.end())
        return waypoints.back().position;
    const Path::Waypoint &last = *(next - 1);
    return between(last.position, next->position, (time - last.time) / (next->time - last.time));
}

/// The centre, apart from any circling about the axis.
Point2 centreBeforeCircling(const Beam &beam, double time)
{
    if (!beam.path || beam.path->kind == PathKind::Circle)
        return beam.position;
    if (beam.path->kind == PathKind::Table)
        return alongWaypoints(beam.path->waypoints, time);
    return between(beam.position, beam.path->to,
                   2 * std::abs(std::remainder(time / beam.path->period, 1.0)));
}

double circlingRate(const Beam &beam)
{
    return beam.path && beam.path->kind == PathKind::Circle ? beam.path->rate : 0;
}

bool onlyCircles(const Beam &beam)
{
    if (!beam.path || beam.path->kind == PathKind::Circle)
        return true;
    if (beam.path->kind == PathKind::Line)
        return beam.path->to == beam.position;
    const std::vector<Path::Waypoint> &waypoints = beam.path->waypoints;
    return std::ranges::all_of(waypoints, [&](const Path::Waypoint &waypoint) {
        return waypoint.position == waypoints.front().position;
    });
}

/// ∫ r exp(−2((r − a)/w)²) dr and ∫ r³ exp(−2((r − a)/w)²) dr from zero, by the recurrence
/// Iₙ₊₁ = a Iₙ + n (w²/4) Iₙ₋₁.
std::array<double, 2> ringMoments(const Beam &beam)
{
    const double a = beam.ringRadius;
    const double w = beam.radius.x;
    const double variance = w * w / 4;
    const double zeroth =
        w * std::sqrt(std::numbers::pi / 8) * std::erfc(-std::numbers::sqrt2 * a / w);
    const double first = a * zeroth + variance * std::exp(-2 * a * a / (w * w));
    const double second = a * first + variance * zeroth;
    return {first, a * second + 2 * variance * first};
}

/// ⟨r²⟩/w² of the round beam.
double relativeSecondMoment(const Beam &beam)
{
    if (beam.profile == Profile::SuperGaussian)
        return std::tgamma(4 / beam.order) / std::tgamma(2 / beam.order) /
               std::pow(2, 2 / beam.order);
    if (beam.profile == Profile::Ring) {
        const auto [first, third] = ringMoments(beam);
        return third / first / (beam.radius.x * beam.radius.x);
    }
    return 0.5; // Of a Gaussian and of a top hat alike.
}

} // namespace

BeamPose poseInSample(const Beam &beam, double spin, double time)
{
    return {turned(centreBeforeCircling(beam, time), angleAfter(circlingRate(beam) - spin, time)),
            beam.rotation - angleAfter(spin, time)};
}

bool isRound(const Beam &beam)
{
    return !beam.image && beam.radius.x == beam.radius.y;
}

bool isAtRest(const Beam &beam, double spin)
{
    if (!onlyCircles(beam))
        return false;
    const bool centreRests =
        circlingRate(beam) == spin || centreBeforeCircling(beam, 0) == Point2{};
    return centreRests && (spin == 0 || isRound(beam));
}

double relativeIrradiance(const Beam &beam, double x, double y)
{
    const double u = x / beam.radius.x;
    const double v = y / beam.radius.y;
    const double squared = u * u + v * v;
    switch (beam.profile) {
    case Profile::TopHat:
        return squared <= 1 ? 1 : 0;
    case Profile::SuperGaussian:
        return std::exp(-2 * std::pow(squared, beam.order / 2));
    case Profile::Ring: {
        const double across = std::sqrt(squared) - beam.ringRadius / beam.radius.x;
        return std::exp(-2 * across * across);
    }
    case Profile::Image:
        return beam.image->profile.at(x / beam.pixelSize, y / beam.pixelSize);
    case Profile::Gaussian:
        break;
    }
    return std::exp(-2 * squared);
}

double effectiveArea(const Beam &beam)
{
    const double ellipse = std::numbers::pi * beam.radius.x * beam.radius.y;
    switch (beam.profile) {
    case Profile::TopHat:
        return ellipse;
    case Profile::SuperGaussian:
        return ellipse * std::tgamma(1 + 2 / beam.order) / std::pow(2, 2 / beam.order);
    case Profile::Ring:
        return 2 * std::numbers::pi * ringMoments(beam)[0];
    case Profile::Image: // A beam whose image is at fault has none.
        return beam.image ? beam.image->profile.area() * beam.pixelSize * beam.pixelSize : 0;
    case Profile::Gaussian:
        break;
    }
    return ellipse / 2;
}

Point2 d4Sigma(const Beam &beam)
{
    if (beam.image) {
        const BeamMeasurement &moments = beam.image->measurement;
        const auto widthAlong = [&](Point2 axis) {
            const Point2 own = turned(axis, -beam.rotation);
            const double variance = std::pow(own.x * moments.sigma.x, 2) +
                                    std::pow(own.y * moments.sigma.y, 2) +
                                    2 * own.x * own.y * moments.covariance;
            return 4 * beam.pixelSize * std::sqrt(std::max(variance, 0.0));
        };
        return {widthAlong({1, 0}), widthAlong({0, 1})};
    }
    const double perRadius = 4 * std::sqrt(relativeSecondMoment(beam) / 2);
    const Point2 first = turned({beam.radius.x, 0}, beam.rotation);
    const Point2 second = turned({0, beam.radius.y}, beam.rotation);
    return {perRadius * std::hypot(first.x, second.x), perRadius * std::hypot(first.y, second.y)};
}

} // namespace beamheat
