#include "heat/scan/spectral/PoolForecast.h"

#include "heat/accuracy/MeltGauge.h"
#include "heat/physics/HeatReach.h"
#include "heat/time/PulseWindows.h"
#include "light/BeamMotion.h"

#include <numeric>

namespace beamheat {
namespace {

/// From zero to `end`, in steps that grow from the `first`.
std::vector<double> growingSteps(double first, double end)
{
    constexpr double growth = 1.25;
    std::vector<double> places{0};
    for (double place = first; place < end; place *= growth)
        places.push_back(place);
    places.push_back(end);
    return places;
}

/// Of what is above the rise `melting`, seen from a beam at `centre`.
PoolReach reachIn(const HeatProblem &problem, const SpectralPicture &picture, Point2 centre,
                  double heading, DepthInLayer hottest, double melting)
{
    const Beam &beam = problem.heatCase.beams.front();
    constexpr double firstInPlane = 0.05; // These two are of the beam's radius.
    constexpr double firstInDepth = 1e-4;
    const std::vector<double> inPlane =
        growingSteps(firstInPlane * beam.radius.x, 2 * problem.heatCase.sample.radius);
    const std::vector<double> inDepth = growingSteps(
        firstInDepth * std::min(beam.radius.x, problem.thickness()), problem.thickness());
    const auto furthest = [&](const std::vector<double> &places, std::vector<double> excesses) {
        for (double &excess : excesses)
            excess -= melting;
        // All before the last point that is molten counts.
        std::inclusive_scan(excesses.rbegin(), excesses.rend(), excesses.rbegin(),
                            [](double a, double b) { return std::max(a, b); });
        return moltenAlong(places, excesses).length;
    };
    const auto pointAt = [&](Point2 seen) {
        const Point2 way = rotated(seen, heading);
        return Point2{centre.x + way.x, centre.y + way.y};
    };
    const auto reachFrom = [&](double along, Point2 way) {
        std::vector<Point2> points;
        points.reserve(inPlane.size());
        for (const double place : inPlane)
            points.push_back(pointAt({along + place * way.x, place * way.y}));
        return furthest(inPlane, picture.rises(points, std::array{hottest}));
    };
    std::vector<DepthInLayer> depths;
    depths.reserve(inDepth.size());
    for (const double depth : inDepth)
        depths.push_back({beam.face == Face::Front ? depth : problem.thickness() - depth});
    PoolReach reach{reachFrom(0, {1, 0}), reachFrom(0, {-1, 0})};
    for (const double share : {0.2, 0.4, 0.6, 0.8}) {
        const double along = std::lerp(reach.ahead, -reach.behind, share);
        reach.aside = std::max(reach.aside, reachFrom(along, {0, 1}));
        reach.depth = std::max(
            reach.depth, furthest(inDepth, picture.rises(std::array{pointAt({along, 0})}, depths)));
    }
    return reach;
}

/// Whether a pool of that depth leaves only a slight trace of its latent heat to the next pulse.
bool freezesSoon(const HeatProblem &problem, double depth)
{
    constexpr double livesInPeriod = 15;
    const PowerHistory &train = problem.histories.front();
    const double life = train.pulseLength() + depth * depth / meltDiffusivityOf(problem);
    return hasTrain(problem) && livesInPeriod * life < train.period();
}

} // namespace

double dwellOf(const HeatProblem &problem)
{
    const Beam &beam = problem.heatCase.beams.front();
    const PowerHistory &history = problem.histories.front();
    return timeToMove(beam, 0, beam.start, beam.radius.x,
                      history.isPulsed() ? history.pulseLength()
                                         : history.end(problem.heatCase.run.duration) - beam.start);
}

PoolReach roughPool(const HeatProblem &problem, double rise)
{
    constexpr double leastFolds = 0.25;
    constexpr double skinsForFold = 0.6; // The field falls by e in so many diffusion lengths.
    const Beam &beam = problem.heatCase.beams.front();
    const PowerHistory &history = problem.histories.front();
    const double diffusivity = meltDiffusivityOf(problem);
    const double radius = beam.radius.x;
    const double dwell = dwellOf(problem);
    const double folds = std::max(std::log(rise / problem.riseToMelt), leastFolds);
    const double skin = std::min(std::sqrt(diffusivity * dwell), radius);
    const double depth = std::min(skinsForFold * skin * folds, problem.thickness());
    const double aside = radius * std::sqrt(folds / 2);
    const double tail =
        beam.path && !history.isPulsed() ? radius * depth * depth / (diffusivity * dwell) : 0;
    constexpr double tailsBehind = 10;
    return {aside, aside + tailsBehind * tail, aside, depth, freezesSoon(problem, depth)};
}

std::optional<PoolReach> foreseePool(SpectralMarch &march, const std::function<void()> &beat)
{
    // Of the melting point's rise. A pool that has barely begun then still has a size.
    constexpr double nearShare = 0.96;
    constexpr double leastGrowth = 1.1; // Over a doubling of the time.
    const HeatProblem &problem = march.problem;
    const Beam &beam = problem.heatCase.beams.front();
    const double melting = meltingRiseOf(problem);
    const Instant end{problem.histories.front().end(problem.heatCase.run.duration)};
    std::array<double, 4> most{};
    double speed = 0;
    double betweenPulses = 0; // The highest rise then.
    double onset = HUGE_VAL;
    double grewAt = HUGE_VAL;
    double grewTo = 0;
    // Between its first and its last few pulses, a train shines with its mean power.
    constexpr std::int64_t fewPulses = 2;
    const PowerHistory &train = problem.histories.front();
    std::vector<Instant> ends{end};
    if (const std::int64_t count = train.pulsesBegun(end); count > 3 * fewPulses)
        ends = {end, changeoverBefore(train, count - fewPulses),
                changeoverBefore(train, fewPulses)};
    for (SpectralState state; end - state.now > 0;) {
        beat();
        if (ends.back() - state.now <= 0) {
            ends.pop_back();
            state.changeOver(!state.meanSince);
        }
        const Stride stride = march.plan.strideAfter(state, ends.back());
        march.cross(stride, state);
        const SpectralPicture picture = march.pictureOf(state.fine());
        const SpectralSummit summit = Targets(problem, picture, state.now).summit;
        const Point2 from = poseInSample(beam, 0, stride.from.seconds()).centre;
        const Point2 to = poseInSample(beam, 0, state.now.seconds()).centre;
        speed = std::max(speed, std::hypot(to.x - from.x, to.y - from.y) / stride.span);
        if (stride.averages || train.endsPeriod(state.now))
            betweenPulses = std::max(betweenPulses, summit.rise);
        if (summit.rise > nearShare * melting) {
            onset = std::min(onset, stride.from.seconds());
            const PoolReach now =
                reachIn(problem, picture, to, std::atan2(to.y - from.y, to.x - from.x),
                        summit.depth, nearShare * melting);
            std::ranges::transform(most, std::array{now.ahead, now.behind, now.aside, now.depth},
                                   most.begin(), std::ranges::max);
        }
        march.ranks.max(most);
        const double age = state.now.seconds() - beam.start;
        if (const double size = std::max(most[0] + most[1], 2 * most[2]);
            size > leastGrowth * grewTo)
            std::tie(grewAt, grewTo) = std::pair(age, size);
        if (age > 2 * grewAt && !train.isPulsed() && problem.moves && !turnsAbout(problem))
            break;
    }
    // Where the beam has turned back, its tail lies ahead of it for a while.
    most[1] = std::max(most[0], most[1]);
    most[0] = std::min(most[0], most[2]);
    const auto [ahead, behind, aside, depth] = most;
    if (!(aside > 0 && depth > 0))
        return std::nullopt;
    onset = train.isPulsed() ? 0 : -march.ranks.max(-onset);
    const double diffusivity = meltDiffusivityOf(problem);
    if (march.ranks.max(betweenPulses) < nearShare * melting && freezesSoon(problem, depth))
        return PoolReach{ahead, behind, aside, depth, true};
    // The tail lasts until its latent heat has gone too, which takes longer than the beam does to
    // pass only where that outruns its heat.
    const double peclet = speed * aside / diffusivity;
    const double latentShare = latentShareOf(problem);
    const double superheated = std::min(2 * depth / aside, 1.0);
    return PoolReach{
        ahead, behind + (ahead + behind) * latentShare * superheated * peclet / (1 + peclet),
        aside, depth,
        false, onset};
}

} // namespace beamheat
