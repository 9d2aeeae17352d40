#include "heat/run/SpectralPass.h"

#include "heat/run/ContinuousPass.h"
#include "heat/run/Outlook.h"
#include "heat/run/SpectralConditions.h"
#include "heat/run/SpectralModel.h"
#include "heat/run/SpectralTrials.h"
#include "heat/run/TrainPass.h"
#include "heat/run/Warnings.h"
#include "heat/scan/spectral/SpectralReader.h"
#include "heat/time/Revolution.h"
#include "text/Wordings.h"

#include <chrono>

namespace beamheat {
namespace {

/// The rough run follows a train through all its turns, which may take longer than the pass.
bool seeksPoolFirst(const Study &study)
{
    const HeatProblem &problem = study.problem;
    const bool goesRound =
        hasTrain(problem) && std::abs(revolutionRate(problem)) * problem.heatCase.run.duration > 1;
    return followsMelt(study) && (goesRound ? expectsPool(study) : mayWellMelt(study));
}

/// Begins again with a pool, if it meets a melt that no rough run has looked for.
std::optional<PassOutcome> solveOnGrids(const Study &study, const SpectralFrames &frames,
                                        Progress &progress, bool seeksPool,
                                        const Communicator &ranks, int threads,
                                        RunObserver &observer)
{
    std::optional<PoolReach> &pool = progress.resolution.pool;
    if (seeksPool && !pool)
        pool = poolOnTrial(study, ranks, threads, observer);
    const bool isTrain = hasTrain(study.problem);
    if ((!isTrain || study.problem.axisymmetric) && !progress.isAimed() &&
        !isQuickerThanVolumes(study, progress))
        return std::nullopt;
    try {
        return isTrain ? runTrainPass(study, progress, frames, ranks, threads, observer)
                       : runContinuousPass(study, progress, frames, ranks, threads, observer);
    } catch (const UnforeseenMelt &) {
        if (seeksPool || !followsMelt(study))
            return std::nullopt;
    }
    observer.passStarted(progress.pass, frames.mesh(), false);
    return solveOnGrids(study, frames, progress, true, ranks, threads, observer);
}

} // namespace

std::optional<PassOutcome> runSpectralPass(const Study &study, const SpectralFrames &frames,
                                           const Progress &progress, Backend &backend,
                                           const Communicator &ranks, RunObserver &observer)
{
    const auto began = std::chrono::steady_clock::now();
    const Case &heatCase = study.problem.heatCase;
    const Mesh &mesh = frames.mesh();
    observer.checkpoint(progress.saved(), {}); // An older one would not match what follows.
    const int threads = backend.hostThreads();
    if (progress.isAimed()) // Its outlook would otherwise stand until this pass has laid its grids.
        observer.expect(spectralOutlook(
            study, spectralSeconds(spectralCost(study, progress.resolution), threads), {}));
    observer.passStarted(progress.pass, mesh, false);
    Progress tried = progress;
    std::optional<PassOutcome> solved;
    try {
        tried.warmScale = warmScaleOf(study, ranks, threads);
        if (!progress.isAimed())
            tried = afterTrials(study, tried, ranks, threads, observer);
        solved =
            solveOnGrids(study, frames, tried, seeksPoolFirst(study), ranks, threads, observer);
    } catch (const BeyondSpectralGrids &) {
        return std::nullopt;
    }
    if (!solved)
        return std::nullopt;
    PassOutcome &outcome = *solved;
    HeatResult &result = outcome.result;
    result.cells = {mesh.rings(), mesh.sectors, mesh.slices()};
    std::vector<Interval> rises;
    rises.reserve(result.layerPeaks.size());
    for (const double peak : result.layerPeaks)
        rises.push_back({outcome.rises.from, peak});
    result.warnings.add(materialWarnings(heatCase, rises));
    outcome.edgeStalls = tried.edgeStalls;
    outcome.figuresError = *result.errorEstimate;
    if (!countsIn(study, outcome.besideEdge, result))
        result.warnings.add(sharpEdgeWarning(study.problem, outcome.besideEdge));
    if (!countsIn(study, outcome.besideFront, result))
        result.warnings.add(notice("melt_front_exempt", outcome.besideFront));
    if (!countsIn(study, outcome.ofFrontRows, result))
        result.warnings.add(notice("melt_rows_exempt", outcome.ofFrontRows));
    judgePass(study, tried, backend, outcome);
    result.limitedByRounding = false; // It is solved on the host, on any backend.
    outcome.record.seconds =
        ranks.max(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    return solved;
}

} // namespace beamheat
