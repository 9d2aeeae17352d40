#include "heat/scan/spectral/TrackFrame.h"

#include "heat/physics/HeatReach.h"
#include "heat/time/Revolution.h"
#include "light/BeamMotion.h"

#include <utility>

namespace beamheat {
namespace {

/// Whether the pool stays with a beam on a table. One that was made slowly must not be left behind
/// in the wake's cells, where both levels would lose it alike. Nor may the beam loop within it.
bool leadsPool(const HeatProblem &problem)
{
    constexpr double mostGain = 3;       // Of the speed, over that of any earlier leg or rest.
    constexpr double turnInRadius = 0.5; // These two as Leg counts them.
    constexpr double freeTurns = 4;
    const Beam &beam = problem.heatCase.beams.front();
    const Path &table = *beam.path;
    const double until = problem.histories.front().end(problem.heatCase.run.duration);
    // No pool is outrun at less than this speed.
    const double withHeat = meltDiffusivityOf(problem) / beam.radius.x;
    double slowest = beam.start < table.waypoints.front().time ? 0 : HUGE_VAL;
    double length = 0;
    double turns = 0;
    for (std::size_t first = 0; first < table.waypoints.size(); ++first) {
        const Leg leg = legFrom(table, first);
        const double lit = std::min(leg.time.to, until) - std::max(leg.time.from, beam.start);
        if (lit <= 0)
            continue;
        if (leg.speed > std::max(mostGain * slowest, withHeat))
            return false;
        slowest = std::min(slowest, leg.speed);
        length += leg.speed * lit;
        turns += leg.turn;
    }
    return turns <= freeTurns + turnInRadius * length / beam.radius.x;
}

} // namespace

double followedUntil(const HeatProblem &problem)
{
    constexpr double idleRadii = 0.1; // So short a way back is not worth a grid that can turn.
    const Beam &beam = problem.heatCase.beams.front();
    const double end = problem.histories.front().end(problem.heatCase.run.duration);
    const double turn = std::min(cornerAfter(beam, beam.start).value_or(end), end);
    const double back = end - turn;
    return back > 0 && timeToMove(beam, 0, turn, idleRadii * beam.radius.x, back) < back ? end
                                                                                         : turn;
}

bool turnsAbout(const HeatProblem &problem)
{
    const Beam &beam = problem.heatCase.beams.front();
    return cornerAfter(beam, beam.start).value_or(HUGE_VAL) < followedUntil(problem);
}

std::optional<TrackFrame::Shape> TrackFrame::shapeFor(const HeatProblem &problem)
{
    constexpr double leastRadii = 0.5; // A smaller circle is no track.
    const Case &heatCase = problem.heatCase;
    const Sample &sample = heatCase.sample;
    const Beam &beam = heatCase.beams.front();
    const double offset = offsetRange(beam).to;
    const bool isOffAxis = offset >= leastRadii * std::max(beam.radius.x, beam.radius.y);
    if (problem.axisymmetric)
        return Shape::Round;
    if (revolutionRate(problem) != 0)
        return isOffAxis ? std::optional(Shape::Circle) : std::nullopt;
    if ((beam.path && beam.path->kind == PathKind::Circle) || sample.spin != 0)
        return std::nullopt;
    if (beam.path && beam.path->kind == PathKind::Table)
        return leadsPool(problem) ? std::optional(Shape::Legs) : std::nullopt;
    if (!mirrorOfBeams(heatCase))
        return Shape::Chord;
    // A grid about the axis fits the walls, and a straight one is even across the axis.
    const bool isNearerWall = sample.boreRadius > 0 || sample.radius - offset < offset;
    return !beam.path && isOffAxis && isNearerWall ? Shape::Arc : Shape::Line;
}

TrackFrame::TrackFrame(const HeatProblem &problem, double time)
    : m_shape(shapeFor(problem).value()),
      m_radius(m_shape == Shape::Round ? problem.heatCase.beams.front().radius.x
                                       : offsetRange(problem.heatCase.beams.front()).to),
      m_sense(revolutionRate(problem) < 0 ? -1 : 1)
{
    const Beam &beam = problem.heatCase.beams.front();
    moveOn(problem, time);
    const Point2 end =
        beam.path && beam.path->kind == PathKind::Line ? beam.path->to : beam.position;
    m_way = rotated({1, 0}, end == beam.position
                                ? mirrorOfBeams(problem.heatCase).value_or(beam.rotation)
                                : std::atan2(end.y - beam.position.y, end.x - beam.position.x));
}

Point2 TrackFrame::pointAt(Place place) const
{
    const auto [behind, aside] = place;
    if (isStraight())
        return {m_centre.x - m_sense * behind * m_way.x - aside * m_way.y,
                m_centre.y - m_sense * behind * m_way.y + aside * m_way.x};
    if (m_shape == Shape::Round)
        return rotated({aside, 0}, behind / m_radius);
    const double scale = 1 + aside / m_radius;
    return rotated({scale * m_centre.x, scale * m_centre.y}, -m_sense * behind / m_radius);
}

TrackFrame::Place TrackFrame::placeOf(Point2 point) const
{
    if (isStraight()) {
        const Point2 seen{point.x - m_centre.x, point.y - m_centre.y};
        const double left = seen.y * m_way.x - seen.x * m_way.y;
        return {-m_sense * (seen.x * m_way.x + seen.y * m_way.y),
                isMirrored() ? std::abs(left) : left};
    }
    if (m_shape == Shape::Round)
        return {0, std::hypot(point.x, point.y)};
    const double angle = std::atan2(m_centre.x * point.y - m_centre.y * point.x,
                                    m_centre.x * point.x + m_centre.y * point.y);
    return {m_radius * (m_shape == Shape::Arc ? std::abs(angle) : -m_sense * angle),
            std::hypot(point.x, point.y) - m_radius};
}

TrackFrame TrackFrame::before(double distance) const
{
    TrackFrame earlier = *this;
    earlier.m_centre = pointAt({distance});
    return earlier;
}

TrackFrame::Move TrackFrame::moveOn(const HeatProblem &problem, double time)
{
    const Case &heatCase = problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    const double before =
        std::exchange(m_time, std::clamp(time, beam.start, followedUntil(problem)));
    const Point2 last =
        std::exchange(m_centre, poseInSample(beam, heatCase.sample.spin, m_time).centre);
    if (m_shape == Shape::Round)
        return {};
    if (!isStraight())
        return {fullTurn * m_radius * std::abs(revolutionRate(problem)) * (m_time - before)};
    const double rounding = 1e-9 * heatCase.sample.radius;
    const Point2 step{m_centre.x - last.x, m_centre.y - last.y};
    const double moved = m_sense * (step.x * m_way.x + step.y * m_way.y);
    if (m_shape == Shape::Legs) {
        const double distance = std::hypot(step.x, step.y);
        const bool turns =
            std::hypot(step.x - distance * m_way.x, step.y - distance * m_way.y) > rounding;
        m_way = turns ? Point2{step.x / distance, step.y / distance} : m_way;
        return {distance, turns};
    }
    const bool turns = moved < -rounding;
    m_sense = turns ? -m_sense : m_sense;
    return {std::abs(moved), turns};
}

} // namespace beamheat
