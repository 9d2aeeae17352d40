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

/// What the blur misses stays near the edge, and soon fades. So it meets nothing cooler than the
/// sample around the beam, however cool that once was.
double lowestAround(const HeatProblem &problem, const SpectralPicture &picture, Point2 centre)
{
    constexpr int bearings = 12;
    constexpr double radii = 1.5; // A wall may be that near.
    const Beam &beam = problem.heatCase.beams.front();
    std::vector<Point2> points;
    for (int bearing = 0; bearing < bearings; ++bearing) {
        const Point2 way = rotated({radii * beam.radius.x, 0}, fullTurn * bearing / bearings);
        points.push_back({centre.x + way.x, centre.y + way.y});
    }
    const double deep = std::min(beam.radius.x / 2, problem.thickness());
    const std::array depths =
        beam.face == Face::Front
            ? std::array<DepthInLayer, 2>{{{0}, {deep}}}
            : std::array<DepthInLayer, 2>{{{problem.thickness() - deep}, {problem.thickness()}}};
    return std::ranges::min(picture.blurred().rises(points, depths));
}

/// The error is at most this share of what that range changes, as measured on steel, silica and
/// silicon. Under a pulse the diffusivity also changes while the missed heat spreads, unless
/// PulseRipples allow for that.
double errorShareOf(const SpectralMedium &medium, Interval diffusivities)
{
    constexpr double whenContinuous = 0.06;
    constexpr Interval inPulses{0.1, 0.3}; // The second from a range of e on.
    return medium.problem.histories.front().isPulsed() && !medium.ripples
               ? std::lerp(inPulses.from, inPulses.to,
                           std::min(std::log(diffusivities.to / diffusivities.from), 1.0))
               : whenContinuous;
}

struct PointDoubt {
    double besideEdge = 0;
    double onEdge = 0; ///< Within a few skins of that of the latest pulse.

    double total() const { return besideEdge + onEdge; }
};

PointDoubt doubtOf(const HeatProblem &problem, double errorShare,
                   const EdgeCorrection::Guesses &guesses)
{
    // These are of the bend, as measured against centred beams in finite volumes.
    constexpr double onEdge = 0.2;
    constexpr double ofTable = 0.01;
    constexpr double forDuty = 5; // The pulse before has then left no even background.
    const PowerHistory &train = problem.histories.front();
    const double duty =
        train.period() > 0 ? problem.heatCase.beams.front().pulse->duration / train.period() : 0;
    constexpr double forMove =
        0.5; // By the second order in the bend, for light that changes meanwhile.
    const auto [blurred, sharp] = guesses.shares;
    return {errorShare * guesses.spread + (ofTable + forDuty * duty + forMove * guesses.move) *
                                              std::abs(sharp - blurred) * guesses.bend,
            std::min(onEdge, std::sqrt(std::abs(sharp)) * std::abs(1 - sharp)) * guesses.bend};
}

} // namespace

bool isBesideEdge(const HeatProblem &problem, Point2 point, Instant time)
{
    return problem.roughEdges.besideBeamEdge(std::hypot(point.x, point.y),
                                             std::atan2(point.y, point.x), time.seconds());
}

std::vector<double> EdgeDoubt::read(const SpectralMedium &medium, const SpectralPicture &picture,
                                    Instant time, const SpectralSummit &summit, Interval rises,
                                    const Communicator &ranks)
{
    constexpr int bearings = 6;
    constexpr int gaps = 10; // On either side, each half of the one before.
    const HeatProblem &problem = medium.problem;
    m_background = std::max(m_background, picture.backgroundAt(summit.point));
    const Case &heatCase = problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    const Point2 centre = poseInSample(beam, heatCase.sample.spin, time.seconds()).centre;
    const double coolest = problem.histories.front().isPulsed()
                               ? rises.from
                               : std::max(rises.from, lowestAround(problem, picture, centre));
    const Interval diffusivities =
        diffusivitiesOver(problem, {coolest, medium.ripples ? m_background : rises.to});
    const double share = errorShareOf(medium, diffusivities);
    const double toSummit = std::atan2(summit.point.y - centre.y, summit.point.x - centre.x);
    const SpectralPicture::Plane plane(picture, summit.depth);
    const auto doubtAt = [&](Point2 point) {
        return doubtOf(problem, share, plane.guessesAt(point, diffusivities));
    };

    ofTargets = std::max(ofTargets, doubtAt(summit.point).total());
    double passing = 0;
    for (int bearing = 0; bearing < bearings; ++bearing) {
        for (int gap = 1; gap <= gaps + 1; ++gap) {
            for (const int side : {-1, 1}) {
                const Point2 way =
                    rotated({beam.radius.x * (1 + (gap > gaps ? 0 : side * std::exp2(-gap))), 0},
                            toSummit + fullTurn * bearing / bearings);
                const Point2 point{centre.x + way.x, centre.y + way.y};
                const PointDoubt doubt = doubtAt(point);
                passing = std::max(passing, doubt.besideEdge);
                anywhere = std::max(anywhere, doubt.total());
                if (doubt.total() > ofTargets)
                    ofTargets = std::max(ofTargets, picture.riseOf(plane.at(point), 0) +
                                                        doubt.total() - summit.rise);
            }
        }
    }
    std::vector<double> ofProbes;
    for (const Probe &probe : heatCase.probes) {
        const SpectralPicture::Plane own(picture, {probe.depth});
        const PointDoubt doubt =
            doubtOf(problem, share, own.guessesAt(probe.position, diffusivities));
        ofProbes.push_back(doubt.onEdge + (isBesideEdge(problem, probe.position, time)
                                               ? std::max(passing, doubt.besideEdge)
                                               : doubt.besideEdge));
    }
    std::array most{ofTargets, std::max(ofPassing, passing), anywhere};
    ranks.max(most);
    std::tie(ofTargets, ofPassing, anywhere) = std::tuple_cat(most);
    ranks.max(ofProbes);
    return ofProbes;
}

void EdgeDoubt::count(std::span<const double> ofProbes)
{
    for (const double doubt : ofProbes)
        ofTargets = std::max(ofTargets, doubt);
}

} // namespace beamheat
