#include "heat/run/SpectralModel.h"

#include "heat/run/NextPass.h"
#include "heat/scan/TrailFrames.h"
#include "heat/scan/spectral/MeanCourse.h"
#include "heat/scan/spectral/WindowPlan.h"
#include "heat/time/Revolution.h"
#include "light/BeamMotion.h"

namespace beamheat {
namespace {

/// One potential then serves both directions.
bool conductsInProportion(const Material &material)
{
    constexpr double rounding = 1e-9;
    const auto ratioAt = [&](const Curve::Point &point) {
        return material.conductivityInPlane.at(point.temperature) /
               material.conductivity.at(point.temperature);
    };
    const auto keepsRatio = [&](const Curve::Point &point) {
        return std::abs(ratioAt(point) / ratioAt(material.conductivity.points.front()) - 1) <
               rounding;
    };
    return std::ranges::all_of(material.conductivity.points, keepsRatio) &&
           std::ranges::all_of(material.conductivityInPlane.points, keepsRatio);
}

bool isOneSmoothBeam(const HeatProblem &problem)
{
    const Case &heatCase = problem.heatCase;
    if (heatCase.beams.size() != 1)
        return false;
    const Beam &beam = heatCase.beams.front();
    const PowerHistory &train = problem.histories.front();
    // Beyond this many radii lies under 10⁻⁸ of the power.
    const double reach = 3 * beam.radius.x;
    const Interval offsets = offsetRange(beam);
    const Sample &sample = heatCase.sample;
    const bool isTrain = train.period() > 0 && train.pulsesBegun({heatCase.run.duration}) > 1;
    const bool revolves = !train.isPulsed() && !train.isLogged() && revolutionRate(problem) != 0 &&
                          train.start() < train.end(heatCase.run.duration);
    return problem.separable && beam.profile == Profile::Gaussian && isRound(beam) &&
           landsOnCorners(beam) && beam.exitAbsorptance == 0 && !beam.mirror &&
           std::ranges::none_of(beam.optics, &LayerOptics::isCoherent) && (isTrain || revolves) &&
           offsets.to + reach < sample.radius &&
           (sample.boreRadius == 0 || offsets.from - reach > sample.boreRadius);
}

bool isOneEvenSolid(const Study &study)
{
    const HeatProblem &problem = study.problem;
    const auto isEven = [](const FaceMap &map) {
        return map.owners().size() == 1 && !map.at(0, 0).heldRise;
    };
    const Material &material = problem.heatCase.layers.front().material;
    return problem.heatCase.layers.size() == 1 && !problem.driven && !study.heating.melts &&
           problem.riseToMelt > 0 && conductsInProportion(material) &&
           std::ranges::all_of(problem.boundaries.faces(), isEven);
}

/// The grids are read at points, and only at the times that their own strides end on.
bool asksOnlyForPoints(const Case &heatCase)
{
    return !hasSpotProbe(heatCase) && heatCase.measurements.empty() &&
           !heatCase.run.hasFrequencies();
}

/// For each cell of a frame.
constexpr double secondsToDraw = 2e-8;
constexpr double copiesOfFrame = 2;
constexpr double nodesWithCoarse = 1.6; ///< Of both levels, over the fine one's.

SpectralCost revolvingCost(const Study &study, const SpectralPlan &plan)
{
    const HeatProblem &problem = study.problem;
    const RunSettings &run = problem.heatCase.run;
    const GridLayout last =
        plan.layouts(run.duration / 2, run.duration, std::nullopt)[SpectralPlan::fine];
    const auto [angles, rings, depths] = last.counts;
    SpectralCost cost;
    cost.counts = {rings, angles, depths};
    cost.nodes = last.nodes();
    constexpr int mostAngles =
        4000; // Reading a field between its angles takes their count squared.
    cost.isPossible = angles <= mostAngles;
    cost.solves = plan.revolving()->stridesFrom({}, HUGE_VAL) *
                  plan.stepsIn({.isReported = true}, SpectralPlan::fine);

    // Measured, for each step and node of the fine level, with the coarse level's work.
    constexpr double forStep = 2.6e-7;
    constexpr double denseSizeThatDoubles = 120;
    constexpr double anglesThatDouble = 1500;
    const double cells = cellsToDrawSpot(problem, study.family);
    cost.seconds = cost.solves * cost.nodes * forStep *
                       (1 + (rings + depths) / denseSizeThatDoubles + angles / anglesThatDouble) +
                   secondsToDraw * cells * static_cast<double>(run.frameTimes.size());
    constexpr double statesAtWork = 12;
    const double radialModes = 1.0 * rings / depths;
    cost.memory =
        sizeof(double) * (nodesWithCoarse * cost.nodes *
                              (RevolvingStepper::fieldCount + statesAtWork + 2 * radialModes) +
                          1.0 * angles * angles + copiesOfFrame * cells);
    return cost;
}

bool costsLess(const Study &study, const Resolution &resolution, double passesOfVolumes)
{
    const SpectralCost cost = spectralCost(study, resolution);
    const PassCost ofVolumes = study.cost(study.firstResolution());
    return cost.isPossible &&
           (!ofVolumes.isPossible || cost.seconds < passesOfVolumes * ofVolumes.seconds);
}

} // namespace

bool suitsSpectralGrids(const Study &study)
{
    const HeatProblem &problem = study.problem;
    if (study.approach != Approach::Implicit || problem.axisymmetric || problem.isSettled() ||
        problem.heatCase.mesh || !asksOnlyForPoints(problem.heatCase) ||
        !isOneSmoothBeam(problem) || !isOneEvenSolid(study))
        return false;
    return costsLess(study, study.firstResolution(), 1);
}

bool isQuickerThanVolumes(const Study &study, const Resolution &resolution)
{
    constexpr double withAnotherPass = 3; // What has made the trials hard makes meshes miss too.
    return costsLess(study, resolution, withAnotherPass);
}

Fineness finenessOf(const Study &study, const Resolution &resolution)
{
    constexpr double timeOrder = 3.5;
    // The error falls by ten for each step of this share in the count of nodes.
    constexpr double nodesForDecade = 0.3;
    constexpr double leastSpace = 0.65;
    const double gain = usualTolerance / study.problem.heatCase.run.tolerance;
    const double refinement = std::max(resolution.space / study.firstResolution().space, 1.0);
    return {std::max(1 + nodesForDecade * std::log10(gain), leastSpace) * std::sqrt(refinement),
            std::pow(gain, 1 / timeOrder) * refinement, refinement,
            resolution.time / study.firstResolution().time};
}

SpectralCost spectralCost(const Study &study, const Resolution &resolution)
{
    const HeatProblem &problem = study.problem;
    const RunSettings &run = problem.heatCase.run;
    const SpectralPlan plan(problem, study.timeline, finenessOf(study, resolution));
    SpectralCost cost;
    if (plan.revolving())
        return revolvingCost(study, plan);
    const WindowPlan windows(problem, plan);
    constexpr double mostRadii = 2e4; // Each grid is laid from all of the track.
    cost.isPossible = windows.radii() < mostRadii;
    if (!cost.isPossible)
        return cost;
    const PowerHistory &train = problem.histories.front();
    const auto layoutAt = [&](double share) {
        const double time = std::lerp(train.start(), train.end(run.duration), share);
        return plan.layouts(time, plan.horizonFor({.to = {time}}, std::nullopt),
                            std::nullopt)[SpectralPlan::fine];
    };
    const GridLayout typical =
        std::ranges::max({layoutAt(0.4), layoutAt(0.7)}, {}, &GridLayout::nodes);
    const auto [angles, rings, depths] = typical.counts;
    cost.counts = {rings, angles, depths};
    cost.nodes = typical.nodes();
    constexpr int mostAlongAxis = 600; // Its modes then take as long as all the steps on a grid.
    cost.isPossible = std::ranges::max(typical.counts) <= mostAlongAxis;

    // Measured, for each node of the fine level, with the coarse level's work.
    constexpr double forSolve = 1.4e-8;
    constexpr double denseSizeThatDoubles = 120;
    const double solvesInStep = (SpectralStepper::stages - 1) * (problem.varies ? 3 : 1.5);
    // The lead-in doubles about once where pulses are close enough to heat each other's spot.
    const std::int64_t leadIn = 2 * resolution.leadIn;
    cost.solves = solvesInStep * (windows.stepsFrom(0, leadIn) + windows.stepsToSearch(leadIn));
    const double cells = cellsToDrawSpot(problem, study.family);
    cost.seconds = cost.solves * cost.nodes * forSolve *
                       (1 + (angles + rings + depths) / denseSizeThatDoubles) +
                   secondsToDraw * cells * static_cast<double>(run.frameTimes.size());

    constexpr double statesAtWork = 4;
    const double ofState = 3 + 2.0 * rings / depths; // Its fields, and its grid's radial modes.
    const double largest = std::max(cost.nodes, layoutAt(1).nodes());
    cost.memory =
        sizeof(double) *
        (nodesWithCoarse * largest *
             (SpectralStepper::fieldCount + (statesAtWork + MeanCourse::keptStates) * ofState) +
         copiesOfFrame * cells);
    return cost;
}

double spectralSeconds(const SpectralCost &cost, int threads)
{
    constexpr double fineShare = 0.8;
    return cost.seconds * (threads > 1 ? fineShare : 1);
}

std::variant<Progress, Notice> nextSpectralProgress(const Study &study, const Progress &progress,
                                                    const PassOutcome &outcome, double memoryLimit)
{
    const RunSettings &run = study.problem.heatCase.run;
    constexpr std::int64_t leadInGrowth = 4;
    const Resolution &last = outcome.record.resolution;
    Resolution next = last;
    if (needsLongerLeadIn(study, outcome))
        next.leadIn *= leadInGrowth;
    constexpr double aimedShare = 0.5; // Of the tolerance.
    constexpr double order = 4;
    constexpr Interval gains{1.3, 2.5}; // Less could round to the same counts of steps.
    const double error = outcome.record.error - outcome.averaging.error / outcome.result.scale;
    if (next.leadIn == last.leadIn || error > aimedShare * run.tolerance)
        next.space *= std::clamp(std::pow(error / (aimedShare * run.tolerance), 1 / order),
                                 gains.from, gains.to);
    next.time *= next.space / last.space;
    const double pace = outcome.record.seconds / spectralCost(study, last).seconds;
    Notice obstacle =
        obstacleTo(spectralCost(study, next), pace, memoryLimit, run.refinementTimeLimit);
    if (!obstacle.empty())
        return obstacle;
    return Progress{progress.pass + 1, next, outcome.record};
}

} // namespace beamheat
