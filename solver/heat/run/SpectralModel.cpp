#include "heat/run/SpectralModel.h"

#include "heat/physics/HeatReach.h"
#include "heat/run/SpectralConditions.h"
#include "heat/scan/TrailFrames.h"
#include "heat/scan/spectral/ContinuousCost.h"
#include "heat/scan/spectral/FaintDrive.h"
#include "heat/scan/spectral/LeadIns.h"
#include "heat/scan/spectral/PoolForecast.h"
#include "heat/scan/spectral/SpectralReader.h"
#include "heat/scan/spectral/StepSeconds.h"
#include "heat/scan/spectral/TableCorners.h"
#include "heat/scan/spectral/WindowPlan.h"
#include "heat/time/Revolution.h"
#include "light/WarmFace.h"

namespace beamheat {
namespace {

/// For each cell of a frame.
constexpr double secondsToDraw = 2e-8;
constexpr double copiesOfFrame = 2;
constexpr double nodesWithCoarse = 1.6; ///< Of both levels, over the fine one's.

SpectralCost costOn(const GridSize &typical)
{
    SpectralCost cost;
    cost.counts = {typical.counts[1], typical.counts[0], typical.counts[2]};
    cost.nodes = typical.nodes();
    cost.isPossible = typical.isPossible();
    return cost;
}

/// Of both levels, for a stepper and so many states.
double valuesOn(const GridSize &size, double states)
{
    const auto [angles, rings, depths] = size.counts;
    const double radialModes = 2.0 * rings / depths;
    const double fields = size.revolves ? RevolvingStepper::fieldCount + 2 * states + radialModes
                                        : SpectralStepper::fieldCount + states * (4 + radialModes);
    return size.nodes() * (nodesWithCoarse * fields + 2 * mostLagging) +
           (size.revolves ? 1.0 * angles * angles : 0);
}

SpectralCost continuousCost(const HeatProblem &problem, const SpectralPlan &plan)
{
    constexpr double statesAtWork = 6;
    const ContinuousCost work(problem, plan);
    SpectralCost cost = costOn(work.largest());
    cost.solves = work.steps();
    cost.seconds = work.secondsFrom({});
    cost.memory = sizeof(double) * valuesOn(work.largest(), statesAtWork);
    return cost;
}

SpectralCost trainCost(const HeatProblem &problem, const SpectralPlan &plan, std::int64_t leadIn)
{
    const WindowPlan windows(problem, plan);
    if (!windows.isPossible())
        return {{.isPossible = false}};
    const GridLayout typical = plan.typicalLayout(false);
    SpectralCost cost = costOn(typical);
    constexpr double solvesInStep = 2.0 * (SpectralStepper::stages - 1);
    cost.solves = solvesInStep * windows.steps(WindowPlan::usualGrowth * leadIn);
    cost.seconds = windows.usualSeconds(leadIn);

    constexpr double statesAtWork = 4;
    constexpr double statesOfMean = MeanCourse::keptStates + 6; // A backdrop's knots too.
    const double end = problem.histories.front().end(problem.heatCase.run.duration);
    const GridLayout largest =
        std::ranges::max({typical, plan.layouts(end, plan.horizonFor({.to = {end}}, std::nullopt),
                                                std::nullopt)[SpectralPlan::fine]},
                         {}, &GridLayout::nodes);
    cost.memory =
        sizeof(double) *
        (windows.revolvingMean
             ? valuesOn(largest, statesAtWork) +
                   valuesOn(windows.revolvingMean->plan.typicalLayout(false), statesOfMean)
             : valuesOn(largest, statesAtWork + statesOfMean));
    if (windows.needsRipple() || windows.gainsByRipple(LeadIns::mostGrowth * leadIn, leadIn))
        cost.memory += sizeof(double) * nodesWithCoarse * PastRipple::fieldCount *
                       windows.rippleLayouts->back().nodes();
    return cost;
}

/// A melt adds to the field in proportion to its latent heat, over the heat that brings it there.
/// It adds the less, the sooner it answers the beam.
double latentFinenessOf(const HeatProblem &problem, const std::optional<PoolReach> &pool)
{
    constexpr double answersInDwell = 20;
    const double lag = pool ? answersInDwell * pool->depth * pool->depth /
                                  (meltDiffusivityOf(problem) * dwellOf(problem))
                            : 1;
    constexpr double order = 4; // Twice the method's: a first pass may well miss, but stays short.
    return std::pow(std::max(std::min(lag, 1.0) * latentShareOf(problem) / usualLatentShare, 1.0),
                    1 / order);
}

/// The factor by which the foreseen rise changes the main layer's diffusivity. Meshes then iterate
/// longer and then miss, which costs about as much as that change, as measured on silicon, gallium
/// arsenide and sapphire.
double diffusivityChangeOf(const Study &study)
{
    const HeatProblem &problem = study.problem;
    const Material &material = problem.heatCase.layers[mainLayerOf(problem.heatCase)].material;
    const double ratio = diffusivityAt(material, problem.initial()) /
                         diffusivityAt(material, problem.initial() + study.heating.rise);
    return std::max(ratio, 1 / ratio);
}

/// Whether a warmer face lets less light in, to heat deeper than the skin of a period or a turn.
/// Nearer the face that acts as its own absorptance does, under which a warmer start stays warmer.
bool dimsDeeply(const HeatProblem &problem)
{
    constexpr double shareOfSkin = 0.1;
    const double depth = WarmFace(problem.heatCase, problem.heatCase.beams.front()).dimmedDepth();
    const double rate = std::abs(revolutionRate(problem));
    const double period = rate > 0 ? 1 / rate : problem.histories.front().period();
    return depth > shareOfSkin * std::sqrt(diffusivitiesOf(problem).from * period);
}

bool costsLess(const Study &study, const Resolution &resolution, double passesOfVolumes)
{
    const SpectralCost cost = spectralCost(study, resolution);
    const PassCost ofVolumes = study.cost(study.firstResolution());
    // Off the axis, meshes need pass after pass for an edge or a melt, and then still miss.
    constexpr double forRoughness = 30;
    const bool isRough = !study.problem.axisymmetric &&
                         (study.problem.heatCase.beams.front().profile == Profile::TopHat ||
                          expectsPool(study) || resolution.pool);
    const double passes = isRough ? forRoughness : passesOfVolumes * diffusivityChangeOf(study);
    return cost.isPossible && (!ofVolumes.isPossible || cost.seconds < passes * ofVolumes.seconds);
}

} // namespace

bool suitsSpectralGrids(const Study &study)
{
    const HeatProblem &problem = study.problem;
    if (!fitsSpectralGrids(study))
        return false;
    // Meshes that follow a smooth, continuous beam this quickly gain from every core and backend.
    constexpr double quickSeconds = 3;
    constexpr double slightChange = 1.75; // Beyond it their first pass often misses.
    const double change = diffusivityChangeOf(study);
    const PassCost ofVolumes = study.cost(study.firstResolution());
    // So do those of a single melt on the axis, whose first pass is quick and often enough.
    constexpr double quickForMelt = 1.5; // Less, since grids take a fifth of that.
    if (problem.axisymmetric && !hasTrain(problem) && !study.pool && ofVolumes.isPossible &&
        ofVolumes.seconds < quickForMelt)
        return false;
    if (ofVolumes.isPossible && change < slightChange &&
        change * ofVolumes.seconds < quickSeconds && !expectsPool(study) &&
        !problem.histories.front().isPulsed() && revolutionRate(problem) == 0 &&
        problem.heatCase.beams.front().profile != Profile::TopHat)
        return false;
    return costsLess(study, study.firstResolution(), 1);
}

bool isQuickerThanVolumes(const Study &study, const Progress &progress)
{
    constexpr double withAnotherPass = 3; // What has made the trials hard makes meshes miss too.
    return costsLess(study, progress.resolution, withAnotherPass) ||
           spectralCost(study, progress.resolution).seconds <
               withAnotherPass * progress.secondsOnMeshes;
}

double secondsOnGrids(const Study &study, double memoryLimit)
{
    if (!fitsSpectralGrids(study))
        return HUGE_VAL;
    const SpectralCost cost = spectralCost(study, study.firstResolution());
    return cost.isPossible && cost.memory <= memoryLimit ? cost.seconds : HUGE_VAL;
}

Fineness finenessOf(const Study &study, const Resolution &resolution)
{
    constexpr double timeOrder = 3.5;
    // The error falls by ten for each step of this share in the count of nodes.
    constexpr double nodesForDecade = 0.3;
    constexpr double leastSpace = 0.65;
    constexpr double latentOrder = 2.5; // The second, and a little for the spectral part.
    constexpr double besidePool = 1.12; // Which leaves it some of the tolerance.
    constexpr double leastLatent = 0.45;
    const Case &heatCase = study.problem.heatCase;
    const double gain = usualTolerance / heatCase.run.tolerance;
    const Resolution first = study.firstResolution();
    const double refinement = std::max(resolution.time / first.time, 1.0);
    const bool dims = dimsDeeply(study.problem);
    const bool isDriven = !isHardlyDriven(study);
    const double latent = resolution.latent * latentFinenessOf(study.problem, resolution.pool);
    const double space = std::max(1 + nodesForDecade * std::log10(gain), leastSpace) *
                         std::sqrt(std::max(resolution.space / first.space, 1.0));
    const double forCorners =
        TableCorners(study.problem, study.heating.rise).timeFor(heatCase.run.tolerance);
    const double ofDrive = isDriven ? FaintDrive(study.problem).outdoesBeamUntil() : 0;
    return {.space = space * (expectsPool(study) ? besidePool : 1),
            .time = std::max(std::pow(gain, 1 / timeOrder), forCorners) * refinement,
            .refinement = refinement,
            .axes = resolution.axes,
            .showsTurnsUntil = dims ? heatCase.run.duration : ofDrive,
            .isDriven = isDriven,
            .latent = latent * std::max(std::pow(gain, 1 / latentOrder), leastLatent),
            .latentAtUsual = latent,
            .passesMelting = followsMelt(study),
            .pool = resolution.pool,
            .dims = dims};
}

Fineness finenessOf(const Study &study, const Progress &progress)
{
    Fineness fineness = finenessOf(study, progress.resolution);
    fineness.warmScale = progress.warmScale;
    return fineness;
}

SpectralCost spectralCost(const Study &study, const Resolution &resolution)
{
    return spectralCost(study, resolution, study);
}

SpectralCost spectralCost(const Study &study, const Resolution &resolution, const Study &drawn)
{
    const HeatProblem &problem = study.problem;
    const RunSettings &run = problem.heatCase.run;
    Fineness fineness = finenessOf(study, resolution);
    if (!fineness.pool && expectsPool(study))
        fineness.pool = roughPool(problem, study.heating.rise);
    const SpectralPlan plan(problem, study.timeline, fineness);
    SpectralCost cost = !hasTrain(problem) ? continuousCost(problem, plan)
                                           : trainCost(problem, plan, resolution.leadIn);
    const double cells = cellsToDrawSpot(drawn.problem, drawn.family);
    const auto frames = static_cast<double>(run.frameTimes.size());
    cost.seconds += secondsToDraw * cells * frames;
    // Measured, against the steps and the drawing.
    constexpr double forContinuous = 0.25;
    constexpr Interval forEdge{0.3, 0.8}; // Under pulses, and continuous.
    constexpr double toDrawEdge = 5;
    const bool isTrain = hasTrain(problem);
    const bool hasEdge = problem.heatCase.beams.front().profile == Profile::TopHat;
    const double reading =
        isTrain ? (hasEdge ? forEdge.from : 0) : forContinuous + (hasEdge ? forEdge.to : 0);
    const double ofEdge = hasEdge ? toDrawEdge * secondsToDraw * cells : 0;
    cost.secondsToRead = reading * cost.seconds + ofEdge * frames;
    cost.secondsForFrame = secondsToDraw * cells + ofEdge / (1 + reading);
    // In the beam's frame the sweeps grow as the root of the range of the diffusivity.
    constexpr double sweepsWithTables = 1.6; // Measured, where that range is slight.
    constexpr double withoutSweeps = 0.55;
    const double sweeps = problem.varies ? sweepsWithTables * std::sqrt(diffusivityChangeOf(study))
                          : RevolvingPlan::isExactFor(problem) ? withoutSweeps
                                                               : 1;
    cost.secondsToSweep = plan.revolving() ? (sweeps - 1) * cost.seconds : 0;
    cost.memory += sizeof(double) * copiesOfFrame * cells;
    if (const double blur = plan.blur(SpectralPlan::fine);
        blur > 0 && PulseRipples::suit(problem, blur))
        cost.memory +=
            PulseRipples(problem, LayerTables(problem.heatCase, 0)[0]).bytesAt(study.heating.rise);
    if (fineness.pool) {
        constexpr double statesAtWork = 10; // Those of the mean power's course that are kept, too.
        const double nodes = plan.latentLayout(SpectralPlan::fine).nodes() +
                             plan.latentLayout(SpectralPlan::coarse).nodes();
        cost.memory +=
            sizeof(double) * nodes *
            (LatentStepper::fieldCount + mostLagging +
             LatentField::fieldCount * (statesAtWork + (isTrain ? MeanCourse::keptStates : 0)));
    }
    return cost;
}

double spectralSeconds(const SpectralCost &cost, int threads)
{
    // Measured. The second thread takes the coarse level, a melt's steps and a part of the reading.
    constexpr double withOneThread = 0.72;
    constexpr double withTwo = 0.45;
    return (cost.seconds + cost.secondsToRead + cost.secondsToSweep) *
           (threads > 1 ? withTwo : withOneThread);
}

PassOutcome outcomeOf(const SpectralReader &reader)
{
    PassOutcome outcome{.result = reader.result(),
                        .rises = reader.rises(),
                        .ofGrids = reader.gridError(),
                        .edgeDoubt = reader.edgeDoubt(),
                        .isEdgeInDoubt = reader.isEdgeInDoubt(),
                        .besideEdge = reader.errorBesideEdge()};
    if (const std::optional<MeltReader> &melt = reader.melt()) {
        outcome.besideFront = melt->besideFront() + melt->forgotten();
        outcome.ofFrontRows = melt->ofFrontRows() + melt->forgotten();
        outcome.ofForgottenPools = melt->forgotten();
    }
    return outcome;
}

} // namespace beamheat
