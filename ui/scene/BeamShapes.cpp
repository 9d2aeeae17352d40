#include "scene/SceneGeometry.h"

#include "model/BeamGeometry.h"

#include <QtMath>

namespace beamheat {

namespace {

/// Whether a point of a beam is near enough to what is shown to be drawn.
bool isNearScene(const QVector3D &position)
{
    return std::hypot(position.x(), position.y()) < 1.3;
}

std::vector<QVector3D> footprint(const Placement &placement, const BeamPose &pose, Point2 radius,
                                 double depth)
{
    constexpr int corners = 64;
    const double thinnest = 0.006 / placement.unitsPerMetre();
    std::vector<QVector3D> outline;
    for (int i = 0; i <= corners; ++i) {
        const double x = std::max(radius.x, thinnest) * std::cos(2 * M_PI * i / corners);
        const double y = std::max(radius.y, thinnest) * std::sin(2 * M_PI * i / corners);
        const double cosine = std::cos(pose.rotation);
        const double sine = std::sin(pose.rotation);
        outline.push_back(placement.position(
            {pose.centre.x + x * cosine - y * sine, pose.centre.y + x * sine + y * cosine}, depth));
    }
    return outline;
}

void addPolyline(Segments &segments, const std::vector<QVector3D> &points)
{
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (isNearScene(points[i - 1]) && isNearScene(points[i]))
            segments.insert(segments.end(), {points[i - 1], points[i]});
    }
}

/// It points at `spot` from along `away`, and stops short of it.
void addArrow(Segments &segments, const QVector3D &spot, const QVector3D &away)
{
    if (!isNearScene(spot))
        return;
    const QVector3D tip = spot + 0.2F * away;
    segments.insert(segments.end(), {tip, spot + 0.8F * away});
    constexpr int barbs = 24; // So many that they look like a cone.
    for (int barb = 0; barb < barbs; ++barb) {
        const double angle = 2 * M_PI * barb / barbs;
        const QVector3D outward(float(std::cos(angle)), float(std::sin(angle)), 0);
        segments.insert(segments.end(), {tip, tip + 0.11F * away + 0.018F * outward});
    }
}

/// A tube that stands on `outline`, and fades towards both of its ends.
void addTube(Light &light, const std::vector<QVector3D> &outline, const QVector3D &away)
{
    // A wide beam covers much of the picture, so it is fainter.
    const float width = outline[0].distanceToPoint(outline[outline.size() / 2]);
    const float opacity = std::clamp(0.08F / width, 0.16F, 0.7F);
    for (std::size_t i = 1; i < outline.size(); ++i) {
        const QVector3D a = outline[i - 1];
        const QVector3D b = outline[i];
        if (!isNearScene(a) || !isNearScene(b))
            continue;
        const auto band = [&](float from, float to, float first, float last) {
            light.positions.insert(light.positions.end(),
                                   {a + from * away, b + from * away, b + to * away,
                                    a + from * away, b + to * away, a + to * away});
            light.opacities.insert(light.opacities.end(), {first, first, last, first, last, last});
        };
        band(0, 0.3F, 0, opacity);
        band(0.3F, 1, opacity, 0);
    }
}

/// Where the beam goes on the sample: the whole run or, when that would be a tangle, the last
/// dozen turns up to `time`.
std::vector<QVector3D> track(const Placement &placement, const Case &heatCase, const Beam &beam,
                             double time, double depth)
{
    double rate = std::abs(heatCase.sample.spin);
    int steps = 1500;
    if (beam.path && beam.path->kind == PathKind::Table)
        steps = std::clamp(4 * int(beam.path->waypoints.size()), steps, 40'000);
    else if (beam.path)
        rate +=
            beam.path->kind == PathKind::Line ? 1 / beam.path->period : std::abs(beam.path->rate);
    const double length = std::min(heatCase.run.duration, rate > 0 ? 12 / rate : qInf());
    const double start = std::max(time - length, 0.0);
    std::vector<QVector3D> points;
    for (int step = 0; step <= steps; ++step) {
        const double then = start + length * step / steps;
        points.push_back(
            placement.position(poseInSample(beam, heatCase.sample.spin, then).centre, depth));
    }
    return points;
}

} // namespace

void addBeams(SceneGeometry &geometry, const SceneContent &content)
{
    const Placement &placement = geometry.placement;
    const Case &heatCase = content.heatCase;
    const double time = content.field->time();
    const Interval faces = content.field->extent(FieldAxis::Depth);
    const Interval shown = placement.region().depth;
    for (const Beam &beam : heatCase.beams) {
        const bool front = beam.face == Face::Front;
        const double depth = front ? faces.from : faces.to;
        if (depth < shown.from || depth > shown.to)
            continue;
        const BeamPose pose = poseInSample(beam, heatCase.sample.spin, time);
        const double ring = beam.profile == Profile::Ring ? beam.ringRadius : 0;
        const auto outline =
            footprint(placement, pose, {ring + beam.radius.x, ring + beam.radius.y}, depth);
        // A narrower outline would blot out the spot inside it.
        const double widest = ring + std::max(beam.radius.x, beam.radius.y);
        if (!content.solved || widest * placement.unitsPerMetre() > hotSpotClearance)
            addPolyline(geometry.tracks, outline);
        if (const double inner = ring - beam.radius.x; inner > 0)
            addPolyline(geometry.tracks, footprint(placement, pose, {inner, inner}, depth));
        if (!isAtRest(beam, heatCase.sample.spin))
            addPolyline(geometry.tracks, track(placement, heatCase, beam, time, depth));
        const bool lit = time >= beam.start && time <= beam.stop.value_or(time);
        if (!lit && content.solved && !heatCase.run.steady)
            continue;
        const QVector3D away(0, 0, front ? 0.7F : -0.7F);
        addTube(geometry.light, outline, away);
        addArrow(geometry.arrows, placement.position(pose.centre, depth), away);
    }
}

} // namespace beamheat
