#include "heat/run/ScanModel.h"

#include "heat/physics/HeatReach.h"
#include "heat/run/OnAxis.h"
#include "heat/run/SpectralModel.h"
#include "heat/scan/SpotScales.h"
#include "heat/scan/TrailFrames.h"
#include "light/BeamMotion.h"
#include "model/BeamGeometry.h"

namespace beamheat {
namespace {

bool hasSummableProfile(const Beam &beam)
{
    // The others have a cusp at their centre, which the tables do not resolve.
    return isRound(beam) && beam.profile != Profile::Ring &&
           (beam.profile != Profile::SuperGaussian || beam.order >= 2);
}

/// When each leg of the last trail begins; the first `most` of them.
std::vector<double> legsAtEnd(const HeatProblem &problem, const SpotScales &scales, int most)
{
    const Beam &beam = problem.heatCase.beams.front();
    const double duration = problem.heatCase.run.duration;
    const double end = problem.histories.front().end(duration);
    std::vector<double> legs;
    for (double time = problem.histories.front().start(); time < end && std::ssize(legs) < most;) {
        legs.push_back(time);
        const double corner = cornerAfter(beam, time).value_or(end);
        time = std::min(corner, time + scales.legTime(time, (duration - time) / 2, duration));
    }
    return legs;
}

/// On one ordinary core. `legs` are those at the end.
double secondsToSum(const Study &stepped, const SpotScales &scales, const std::vector<double> &legs)
{
    // Measured. An edge takes longer climbs, and a table of more distances.
    const double radius = stepped.problem.heatCase.beams.front().radius.x;
    const double halvings = std::log2(radius / scales.detailAfter(0));
    const double forRow = 1.3e-4 * (1 + 0.25 * halvings);
    const double forTable = 0.1 * (1 + 0.3 * halvings);
    constexpr double legsThatDoubleRow = 40;
    constexpr double forCell = 3e-8;
    constexpr double legsThatDoubleFrame = 15;
    const HeatProblem &problem = stepped.problem;
    const auto count = static_cast<double>(legs.size());
    return forTable +
           forRow * scanPlan(problem, stepped.timeline).size().strides *
               (1 + count / legsThatDoubleRow) +
           forCell * cellsToDrawSpot(problem, stepped.family) * (1 + count / legsThatDoubleFrame) *
               static_cast<double>(problem.heatCase.run.frameTimes.size());
}

/// They are kept unless they take this many times as long as spectral grids.
double worthOfSums(const Beam &beam)
{
    constexpr double ofEveryPulse = 2; // Sums show them all, where spectral grids skip most.
    constexpr double ofEdge = 1.5;     // Sums have it exactly.
    return (beam.pulse ? ofEveryPulse : 1) * (beam.profile == Profile::TopHat ? ofEdge : 1);
}

} // namespace

StepPlan scanPlan(const HeatProblem &problem, const Timeline &timeline)
{
    constexpr double resolution = 0.8; // A stride then holds one crest at most.
    return {problem, timeline, resolution, 0, 1, 1};
}

std::optional<ScanModel> scanModelOf(const Case &heatCase)
{
    if (heatCase.beams.size() != 1 || hasSpotProbe(heatCase) || heatCase.mesh ||
        heatCase.run.method != Method::Auto)
        return std::nullopt;
    const HeatProblem problem(heatCase);
    const Beam &beam = heatCase.beams.front();
    const Sample &sample = heatCase.sample;
    if (!problem.moves || !problem.isLinear() || !problem.separable || !hasSummableProfile(beam) ||
        !isEvenlyCooled(problem) || !landsOnCorners(beam))
        return std::nullopt;
    const double duration = heatCase.run.duration;
    const Study stepped(heatCase);
    const SpotScales scales(problem, stepped.timeline.shortest);
    const double reach = std::max(beamReach(beam), scales.reachAfter(duration));
    if (!clearsWalls(beam, sample, reach))
        return std::nullopt;

    constexpr int mostLegs = 2000;
    const std::vector<double> legs = legsAtEnd(problem, scales, mostLegs);
    if (legs.size() == mostLegs)
        return std::nullopt;
    constexpr double passingShare = 0.1;
    ScanModel model{heatCase, duration};
    for (const double time : legs)
        model.passing = std::min(model.passing, passingShare * timeToMove(beam, sample.spin, time,
                                                                          beam.radius.x, duration));
    model.seconds = secondsToSum(stepped, scales, legs);
    const Resolution first = stepped.firstResolution();
    const PassCost cost = stepped.cost(first);
    constexpr double quickSeconds = 1;   // The tables alone take a good part of this.
    constexpr double secondsForEdge = 5; // An exact one is worth so long a wait.
    const double shortWait = beam.profile == Profile::TopHat ? secondsForEdge : quickSeconds;
    if ((cost.isPossible && cost.seconds < model.seconds + quickSeconds) ||
        (model.seconds > shortWait && suitsSpectralGrids(stepped) &&
         worthOfSums(beam) * spectralCost(stepped, first).seconds < model.seconds))
        return std::nullopt;

    model.atRest = onAxisOf(reach, heatCase);
    for (Probe &probe : model.atRest.probes)
        probe.position = {};
    return model;
}

} // namespace beamheat
