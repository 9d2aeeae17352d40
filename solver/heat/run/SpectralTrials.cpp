#include "heat/run/SpectralTrials.h"

#include "heat/run/Outlook.h"
#include "heat/run/SpectralModel.h"
#include "heat/run/SpectralRefinement.h"
#include "heat/scan/spectral/PoolForecast.h"
#include "heat/scan/spectral/RevolvingMean.h"
#include "heat/scan/spectral/SpectralReader.h"
#include "text/Errors.h"

namespace beamheat {
namespace {

void beatInTrial(RunObserver &observer)
{
    observer.progress(0);
    if (observer.poll() == RunObserver::Request::Stop)
        throw Cancelled();
}

/// Of the tolerance. The rest is for the drift; or for a train's lead-in and search, or the doubt
/// of an edge; or for the drift and either of those.
double allowedShareOf(const HeatProblem &problem, const SpectralPlan &plan)
{
    constexpr double usual = 0.68;
    constexpr double withBoth = 0.5;
    if (RevolvingPlan::isExactFor(problem))
        return usual;
    const bool hasBoth = hasTrain(problem) ? RevolvingMean::of(problem, plan.fineness()) != nullptr
                                           : plan.revolving() && plan.blur(SpectralPlan::fine) > 0;
    return hasBoth ? withBoth : usual;
}

/// A preview's.
Fineness roughFinenessOf(const Study &study)
{
    constexpr double roughSpace = 0.65;
    constexpr double roughTime = 0.4;
    Fineness fineness = finenessOf(study, study.firstResolution());
    fineness.space = roughSpace;
    fineness.time = roughTime;
    return fineness;
}

/// The rise at the end of a revolving beam's light, from one stride. Zero if that fails.
double scaleAfterOneStride(const SpectralPlan &plan, const HeatProblem &problem,
                           const Communicator &ranks, int threads)
{
    const PowerHistory &history = problem.histories.front();
    const Instant from{history.start()};
    const Instant end{history.end(problem.heatCase.run.duration)};
    SpectralMarch march(problem, plan, ranks, threads);
    SpectralState state{{.now = from}};
    if (end - from < plan.revolving()->passingTime() ||
        !march.tryToCross({.from = from, .to = end, .span = end - from}, state))
        return 0;
    return ranks.max(march.scaleOf(state.fine()));
}

} // namespace

Instant endOfTrial(const HeatProblem &problem, const SpectralPlan &plan)
{
    constexpr std::int64_t pulses = 2;
    constexpr double radii = 5;
    const PowerHistory &history = problem.histories.front();
    const double end = hasTrain(problem)
                           ? changeoverBefore(history, pulses).seconds()
                           : history.start() + radii * plan.timeToPass(history.start(), 1);
    return {std::min(end, problem.heatCase.run.duration)};
}

double warmScaleOf(const Study &study, const Communicator &ranks, int threads)
{
    constexpr double roughRefinement = 0.4; // Its sweeps may then leave a few tenths of a percent.
    constexpr double surely = 0.9;          // That stride has no latent heat, and rough grids.
    const HeatProblem &problem = study.problem;
    Fineness fineness = roughFinenessOf(study);
    fineness.refinement = roughRefinement;
    fineness.time *= roughRefinement;
    if (hasTrain(problem)) {
        const auto mean = RevolvingMean::of(problem, fineness);
        return mean ? surely * scaleAfterOneStride(mean->plan, mean->problem, ranks, threads) : 0;
    }
    const SpectralPlan plan(problem, study.timeline, fineness);
    return plan.revolving() ? surely * scaleAfterOneStride(plan, problem, ranks, threads) : 0;
}

Progress afterTrials(const Study &study, Progress progress, const Communicator &ranks, int threads,
                     RunObserver &observer)
{
    Resolution &resolution = progress.resolution;
    // A smooth field's error falls so fast that a small gain may be enough.
    constexpr std::array mostGains{1.25, 1.5, 2.0, 2.0};
    const HeatProblem &problem = study.problem;
    std::vector<std::pair<Resolution, double>> missed;
    std::optional<std::pair<Resolution, double>> doubted;
    for (const double mostGain : mostGains) {
        const SpectralPlan plan(problem, study.timeline, finenessOf(study, resolution));
        const double allowedShare = allowedShareOf(problem, plan);
        constexpr double margin = 0.8;
        const double aimedShare = margin * allowedShare;
        SpectralMarch march(problem, plan, ranks, threads);
        SpectralReader reader(march);
        SpectralState state = reader.start();
        observer.expect(
            spectralOutlook(study, spectralSeconds(spectralCost(study, resolution), threads), {}));
        for (const Instant end = endOfTrial(problem, plan); end - state.now > 0;) {
            beatInTrial(observer);
            const Stride stride = plan.strideAfter(state, end);
            if (!problem.histories.front().isPulsed()) {
                march.cross(stride, state);
                reader.read(state);
            } else {
                reader.cross(stride, state);
            }
        }
        constexpr double growth = 0.25; // The early error grows a little as the sample warms.
        GridError error = reader.gridError().times(
            std::pow(std::max(progress.warmScale / reader.scale(), 1.0), growth - 1));
        constexpr double ofAll = 0.9; // Of the tolerance.
        const double withDoubt = ofAll - (plan.revolving() ? plan.revolving()->driftShare() : 0);
        const double scale = std::max(
            {progress.warmScale, reader.scale(), hasTrain(problem) ? study.heating.rise : 0});
        if (const double doubt = reader.edgeDoubt() / (problem.heatCase.run.tolerance * scale);
            error.total <= allowedShare && error.total + doubt > withDoubt &&
            !reader.willEdgeBeInDoubt()) {
            constexpr double lessenedShare = 0.95; // That of a ripple does not fall with the blur.
            if (doubted && doubt > lessenedShare * doubted->second) {
                resolution = doubted->first;
                break;
            }
            doubted.emplace(resolution, doubt);
            resolution = lessBlurred(resolution, doubt / (withDoubt - aimedShare), mostGain);
            continue;
        }
        if (error.total > allowedShare) {
            // One refinement may fall on the corner of a table, but two should gain.
            constexpr double stalledShare = 0.8;
            missed.emplace_back(resolution, error.total);
            constexpr double farShare =
                1.5; // Of the tolerance. A near miss is worth the last refinement.
            if (missed.size() > 2 && error.total > farShare &&
                error.total > stalledShare * missed.end()[-3].second) {
                resolution = missed.end()[-3].first;
                progress.edgeStalls = plan.blur(SpectralPlan::fine) > 0;
                break;
            }
            // Under a train more steps are dear and trials are cheap, so nodes get the first try.
            if (hasTrain(problem) && missed.size() == 1)
                error = blamedOnAxes(error).value_or(error);
            resolution = refinedFor(resolution, error.times(1 / aimedShare), mostGain);
            continue;
        }
        break;
    }
    return progress;
}

std::optional<PoolReach> poolOnTrial(const Study &study, const Communicator &ranks, int threads,
                                     RunObserver &observer)
{
    Fineness fineness = roughFinenessOf(study);
    fineness.allowsSkinPatches = false; // The pool may reach beyond any.
    const SpectralPlan plan(study.problem, study.timeline, fineness);
    SpectralMarch march(study.problem, plan, ranks, threads);
    return foreseePool(march, [&] { beatInTrial(observer); });
}

} // namespace beamheat
