#include "heat/scan/spectral/EdgeDoubt.h"

#include "heat/physics/HeatReach.h"

namespace beamheat {
namespace {

Interval diffusivitiesOver(const HeatProblem &problem, Interval rises)
{
    constexpr int looks = 16;
    Interval range{HUGE_VAL, 0};
    for (int n = 0; n <= looks; ++n) {
        const double there =
            diffusivityAt(problem.heatCase.layers.front().material,
                          problem.initial() + std::lerp(rises.from, rises.to, 1.0 * n / looks));
        range = {std::min(range.from, there), std::max(range.to, there)};
    }
    return range;
}

/// The error is at most this share of what that range changes, as measured on steel, silica and
/// silicon. Under a pulse the diffusivity also changes while the missed heat spreads.
double errorShareOf(const HeatProblem &problem, Interval diffusivities)
{
    constexpr double whenContinuous = 0.06;
    constexpr Interval inPulses{0.1, 0.3}; // The second from a range of e on.
    return problem.histories.front().isPulsed()
               ? std::lerp(inPulses.from, inPulses.to,
                           std::min(std::log(diffusivities.to / diffusivities.from), 1.0))
               : whenContinuous;
}

} // namespace

bool isBesideEdge(const HeatProblem &problem, Point2 point, Instant time)
{
    return problem.roughEdges.besideBeamEdge(std::hypot(point.x, point.y),
                                             std::atan2(point.y, point.x), time.seconds());
}

EdgeDoubt edgeDoubtOf(const HeatProblem &problem, const SpectralPicture &picture, Instant time,
                      const SpectralSummit &summit, Interval rises)
{
    constexpr int bearings = 6;
    constexpr int gaps = 10; // On either side, each half of the one before.
    const Interval diffusivities = diffusivitiesOver(problem, rises);
    const double share = errorShareOf(problem, diffusivities);
    const Case &heatCase = problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    const Point2 centre = poseInSample(beam, heatCase.sample.spin, time.seconds()).centre;
    const double toSummit = std::atan2(summit.point.y - centre.y, summit.point.x - centre.x);
    const SpectralPicture::Plane plane(picture, summit.depth);
    const auto doubtAt = [&](Point2 point) { return share * plane.spreadAt(point, diffusivities); };

    EdgeDoubt doubt{doubtAt(summit.point)};
    for (int bearing = 0; bearing < bearings; ++bearing) {
        for (int gap = 1; gap <= gaps; ++gap) {
            for (const int side : {-1, 1}) {
                const Point2 way = rotated({beam.radius.x * (1 + side * std::exp2(-gap)), 0},
                                           toSummit + fullTurn * bearing / bearings);
                const Point2 point{centre.x + way.x, centre.y + way.y};
                const double size = doubtAt(point);
                doubt.anywhere = std::max(doubt.anywhere, size);
                if (size > doubt.ofTargets)
                    doubt.ofTargets = std::max(doubt.ofTargets, picture.riseOf(plane.at(point), 0) +
                                                                    size - summit.rise);
            }
        }
    }
    for (const Probe &probe : heatCase.probes)
        doubt.ofTargets = std::max(doubt.ofTargets, isBesideEdge(problem, probe.position, time)
                                                        ? doubt.anywhere
                                                        : doubtAt(probe.position));
    return doubt;
}

} // namespace beamheat
