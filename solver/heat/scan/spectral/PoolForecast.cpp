#include "heat/scan/spectral/PoolForecast.h"

#include "heat/accuracy/MoltenExtent.h"
#include "heat/physics/HeatReach.h"
#include "heat/scan/spectral/BeamEdge.h"
#include "heat/scan/spectral/PoolSteps.h"
#include "heat/time/PulseWindows.h"
#include "light/BeamMotion.h"

#include <numeric>
#include <utility>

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

/// Of a melting point's rise. A pool that has barely begun then still has a size.
constexpr double nearMeltShare = 0.96;

/// How far a melt has got each way: ahead, behind and aside, then its far side from the lit face,
/// and that of its cover from the other.
using Extents = std::array<double, 5>;

/// Of what is near the melting point, or above it, in the layer of its `hottest` point.
Extents extentsIn(const HeatProblem &problem, const SpectralPicture &picture,
                  const TrackFrame &frame, const SpectralSummit &hottest)
{
    const Beam &beam = problem.heatCase.beams.front();
    const DepthInLayer summit = hottest.depth;
    constexpr double firstInPlane = 0.05; // These two are of the beam's radius.
    constexpr double firstInDepth = 1e-4;
    const double melting = nearMeltShare * meltingRiseOf(problem, summit.layer);
    const auto furthest = [&](const std::vector<double> &places, std::vector<double> excesses) {
        for (double &excess : excesses)
            excess -= melting;
        // All before the last point that is molten counts.
        std::inclusive_scan(excesses.rbegin(), excesses.rend(), excesses.rbegin(),
                            [](double a, double b) { return std::max(a, b); });
        return moltenAlong(places, excesses).length;
    };
    const auto reachFrom = [&](double behind, TrackFrame::Place way, double end) {
        const std::vector<double> places = growingSteps(firstInPlane * beam.radius.x, end);
        std::vector<Point2> points;
        points.reserve(places.size());
        for (const double place : places)
            points.push_back(frame.pointAt({behind + place * way.behind, place * way.aside}));
        return furthest(places, picture.rises(points, std::array{summit}));
    };
    const bool isFromFront = beam.face == Face::Front;
    const Interval layer{problem.depths[summit.layer], problem.depths[summit.layer + 1]};
    const double thickness = layer.to - layer.from;
    const std::vector<double> inDepth =
        growingSteps(firstInDepth * std::min(beam.radius.x, thickness), thickness);
    std::vector<DepthInLayer> depths;
    depths.reserve(inDepth.size());
    for (const double depth : inDepth)
        depths.push_back(
            {std::clamp(isFromFront ? layer.from + depth : layer.to - depth, layer.from, layer.to),
             summit.layer});

    constexpr double shareAhead = 0.25; // Of a circle. The rest is where the tail is sought.
    const bool isStraight = frame.isStraight();
    const double wide = 2 * problem.heatCase.sample.radius;
    const double girth = fullTurn * frame.radius();
    const double ahead = reachFrom(0, {-1, 0}, isStraight ? wide : shareAhead * girth);
    const double behind = frame.shape() == TrackFrame::Shape::Arc
                              ? ahead
                              : reachFrom(0, {1, 0}, isStraight ? wide : (1 - shareAhead) * girth);
    std::vector places{frame.placeOf(hottest.point)};
    for (const double share : {0.2, 0.4, 0.6, 0.8})
        places.push_back({std::lerp(-ahead, behind, share)});
    double aside = 0;
    double depth = 0;
    for (const TrackFrame::Place place : places) {
        const auto [narrower, wider] =
            std::minmax({reachFrom(place.behind, {0, 1}, wide),
                         reachFrom(place.behind, {0, -1}, isStraight ? wide : frame.radius())});
        // After a corner the tail lies on one side.
        aside = std::max(aside, frame.shape() == TrackFrame::Shape::Legs ? narrower : wider);
        depth = std::max(
            depth, furthest(inDepth, picture.rises(std::array{frame.pointAt(place)}, depths)));
    }
    if (!(depth > 0))
        return {};
    const double cover = isFromFront ? layer.from : problem.thickness() - layer.to;
    const bool isRound = frame.shape() == TrackFrame::Shape::Round;
    return {isRound ? aside : ahead, isRound ? aside : behind, aside, cover + depth,
            problem.thickness() - cover};
}

/// Raises `most` to what the layers with latent heat show. Returns the highest of their potentials,
/// each over that at which it is near melting.
double includeMelts(const SpectralMedium &medium, const SpectralPicture &picture,
                    const TrackFrame &frame, Extents &most)
{
    const HeatProblem &problem = medium.problem;
    double highest = 0;
    for (const DepthAxis::Part &part : picture.grid().depths.parts) {
        if (problem.heatCase.layers[part.layer].material.latentHeat == 0)
            continue;
        const SpectralSummit summit =
            SummitSearch(picture, part, problem.heatCase.beams.front()).summit(frame.centre());
        const KirchhoffTable &table = medium.tables[part.layer];
        const double share =
            table.potentialAt(summit.rise).value /
            table.potentialAt(nearMeltShare * meltingRiseOf(problem, part.layer)).value;
        highest = std::max(highest, share);
        if (share > 1)
            std::ranges::transform(most, extentsIn(problem, picture, frame, summit), most.begin(),
                                   std::ranges::max);
    }
    return highest;
}

double bandOf(const Beam &beam)
{
    return beam.profile == Profile::Ring ? beam.radius.x : HUGE_VAL;
}

/// Whether a layer ends at this distance from the lit face.
bool endsLayer(const HeatProblem &problem, double distance)
{
    constexpr double rounding = 1e-6;
    const bool isFromFront = problem.heatCase.beams.front().face == Face::Front;
    return std::ranges::any_of(problem.depths, [&](double z) {
        return std::abs((isFromFront ? z : problem.thickness() - z) - distance) <
               rounding * distance;
    });
}

/// Whether a pool of that depth leaves only a slight trace of its latent heat to the next pulse.
bool freezesSoon(const HeatProblem &problem, double depth)
{
    constexpr double livesInPeriod = 15;
    if (!hasTrain(problem) || problem.absorptionVaries) // What it absorbs more does not fade.
        return false;
    constexpr double ofGaussian = 2.5; // Durations, which hold 99.7 % of its energy.
    const PowerHistory &train = problem.histories.front();
    const double lit = train.isGaussian()
                           ? ofGaussian * problem.heatCase.beams.front().pulse->duration
                           : train.pulseLength();
    return livesInPeriod * (lit + depth * depth / meltDiffusivityOf(problem)) < train.period();
}

} // namespace

double dwellOf(const HeatProblem &problem)
{
    const Beam &beam = problem.heatCase.beams.front();
    const PowerHistory &history = problem.histories.front();
    return timeToMove(beam, problem.heatCase.sample.spin, beam.start, beam.radius.x,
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
    const double folds =
        std::max(std::log(rise / meltingRiseOf(problem, meltingLayerOf(problem))), leastFolds);
    const double skin = std::min(std::sqrt(diffusivity * dwell), radius);
    const double depth = std::min(skinsForFold * skin * folds, problem.thickness());
    const double aside = radius * std::sqrt(folds / 2) + brightestOf(beam, {}).x;
    const double tail =
        problem.moves && !history.isPulsed() ? radius * depth * depth / (diffusivity * dwell) : 0;
    constexpr double tailsBehind = 10;
    // A spot at rest warms ever more slowly, so one that barely melts does so late.
    const double onset =
        problem.moves || history.isPulsed() ? 0 : beam.start + dwell * std::exp(-2 * folds);
    return {.ahead = aside,
            .behind = aside + tailsBehind * tail,
            .aside = aside,
            .depth = depth,
            .isFleeting = freezesSoon(problem, depth),
            .onset = onset,
            .band = bandOf(beam)};
}

std::optional<PoolReach> foreseePool(SpectralMarch &march, const std::function<void()> &beat)
{
    constexpr double sizesToWall = 2;   // A pool that comes nearer grows again.
    constexpr double leastGrowth = 1.1; // Over a doubling of the time.
    const HeatProblem &problem = march.problem;
    const Beam &beam = problem.heatCase.beams.front();
    const Instant end{problem.histories.front().end(problem.heatCase.run.duration)};
    TrackFrame frame(problem, 0);
    Extents most{};
    double speed = 0;
    bool outlastsPulses = false;
    double onset = HUGE_VAL;
    bool hasMelted = false;
    double delay = HUGE_VAL;
    double share = 0; // As `includeMelts` returns.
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
        if (!march.tryToCross(stride, state))
            continue;
        speed = std::max(speed, frame.moveOn(problem, state.now.seconds()).distance / stride.span);
        const double before = std::exchange(
            share, includeMelts(march.medium, march.pictureOf(state.fine()), frame, most));
        if (share > 1) {
            if (before <= 1 && !stride.averages) // A face warms as the root of the time.
                delay =
                    std::min(delay, (stride.from - lightBegan(train, stride.to)) +
                                        stride.span * std::pow((1 - before) / (share - before), 2));
            // Steps cost little more until something melts in earnest.
            onset = hasMelted ? onset : stride.from.seconds();
            hasMelted |= share * nearMeltShare > 1;
            outlastsPulses |= stride.averages || train.endsPeriod(state.now);
        }
        march.ranks.max(most);
        const double age = state.now.seconds() - beam.start;
        if (const double size = std::max(most[0] + most[1], 2 * most[2]);
            size > leastGrowth * grewTo)
            std::tie(grewAt, grewTo) = std::pair(age, size);
        if (age > 2 * grewAt && !train.isPulsed() && problem.moves && frame.isStraight() &&
            !turnsAbout(problem) &&
            clearsWalls(beam, problem.heatCase.sample, sizesToWall * grewTo))
            break;
    }
    // Where the beam has turned back, its tail lies ahead of it for a while.
    most[1] = std::max(most[0], most[1]);
    most[0] = std::min(most[0], most[2]);
    const double cover = problem.thickness() - most[4];
    PoolReach pool{most[0], most[1], most[2], most[3] - cover};
    if (!(pool.aside > 0 && pool.depth > 0))
        return std::nullopt;
    pool.cover = cover;
    pool.band = bandOf(beam);
    pool.isThrough = endsLayer(problem, most[3]);
    pool.onset = train.isPulsed() ? 0 : -march.ranks.max(-onset);
    pool.isFleeting =
        march.ranks.max(outlastsPulses ? 1 : 0) == 0 && freezesSoon(problem, pool.depth);
    constexpr double lateShare = 0.3; // Of the light's length.
    delay = -march.ranks.max(-delay);
    const double lit = train.isPulsed() ? train.pulseLength() : end.seconds() - train.start();
    if (march.ranks.max(outlastsPulses && hasTrain(problem) ? 1 : 0) == 0 &&
        delay > lateShare * lit && delay < lit)
        pool.delay = delay;
    if (pool.isFleeting)
        return pool;
    // The tail lasts until its latent heat has gone too, which takes longer than the beam does to
    // pass only where that outruns its heat.
    const double peclet = speed * pool.aside / meltDiffusivityOf(problem);
    const double superheated = std::min(2 * pool.depth / pool.aside, 1.0);
    pool.behind +=
        (pool.ahead + pool.behind) * latentShareOf(problem) * superheated * peclet / (1 + peclet);
    return pool;
}

} // namespace beamheat
