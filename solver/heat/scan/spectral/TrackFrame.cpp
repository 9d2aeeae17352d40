#include "heat/scan/spectral/TrackFrame.h"

#include "heat/time/Revolution.h"
#include "light/BeamMotion.h"

#include <utility>

namespace beamheat {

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
    if (revolutionRate(problem) != 0)
        return isOffAxis ? std::optional(Shape::Circle) : std::nullopt;
    if ((beam.path && beam.path->kind != PathKind::Line) || sample.spin != 0 ||
        !(isRound(beam) || mirrorOfBeams(heatCase)))
        return std::nullopt;
    // Only a grid about the axis has the walls, and only a straight one is even across the axis.
    const bool isNearerWall = sample.boreRadius > 0 || sample.radius - offset < offset;
    return !beam.path && isOffAxis && isNearerWall ? Shape::Arc : Shape::Line;
}

TrackFrame::TrackFrame(const HeatProblem &problem, double time)
    : m_shape(shapeFor(problem).value()), m_radius(offsetRange(problem.heatCase.beams.front()).to),
      m_sense(revolutionRate(problem) < 0 ? -1 : 1)
{
    const Beam &beam = problem.heatCase.beams.front();
    const Point2 way =
        beam.path ? Point2{beam.path->to.x - beam.position.x, beam.path->to.y - beam.position.y}
                  : beam.position;
    moveOn(problem, time);
    m_heading = rotated({1, 0}, std::atan2(way.y, way.x));
}

Point2 TrackFrame::pointAt(Place place) const
{
    const auto [behind, aside] = place;
    if (m_shape == Shape::Line)
        return {m_centre.x - behind * m_heading.x - aside * m_heading.y,
                m_centre.y - behind * m_heading.y + aside * m_heading.x};
    const double scale = 1 + aside / m_radius;
    return rotated({scale * m_centre.x, scale * m_centre.y}, -m_sense * behind / m_radius);
}

TrackFrame::Place TrackFrame::placeOf(Point2 point) const
{
    if (m_shape == Shape::Line) {
        const Point2 way{point.x - m_centre.x, point.y - m_centre.y};
        return {-way.x * m_heading.x - way.y * m_heading.y,
                std::abs(way.y * m_heading.x - way.x * m_heading.y)};
    }
    const double angle = std::atan2(m_centre.x * point.y - m_centre.y * point.x,
                                    m_centre.x * point.x + m_centre.y * point.y);
    return {m_radius * (m_shape == Shape::Arc ? std::abs(angle) : -m_sense * angle),
            std::hypot(point.x, point.y) - m_radius};
}

TrackFrame::Move TrackFrame::moveOn(const HeatProblem &problem, double time)
{
    const Case &heatCase = problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    const double before =
        std::exchange(m_time, std::clamp(time, beam.start, followedUntil(problem)));
    const Point2 last =
        std::exchange(m_centre, poseInSample(beam, heatCase.sample.spin, m_time).centre);
    if (m_shape != Shape::Line)
        return {fullTurn * m_radius * std::abs(revolutionRate(problem)) * (m_time - before)};
    const double moved = (m_centre.x - last.x) * m_heading.x + (m_centre.y - last.y) * m_heading.y;
    constexpr double rounding = 1e-9;
    const bool turns = moved < -rounding * heatCase.sample.radius;
    if (turns)
        m_heading = {-m_heading.x, -m_heading.y};
    return {std::abs(moved), turns};
}

} // namespace beamheat
