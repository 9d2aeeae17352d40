#include "heat/Simulation.h"

#include "compute/Backend.h"
#include "heat/run/ChosenMethod.h"
#include "heat/run/HistoryKeeper.h"
#include "heat/run/LostPass.h"
#include "heat/run/MeasuredCurves.h"
#include "heat/run/NextPass.h"
#include "heat/run/RoughStop.h"
#include "text/Errors.h"
#include "text/Units.h"
#include "text/Wordings.h"

#include <fmt/format.h>

namespace beamheat {
namespace {

void requireMemory(double ofCheckpoint, std::int64_t limit)
{
    if (ofCheckpoint > static_cast<double>(limit))
        throw InputError(
            fmt::format("The checkpoint's mesh needs about {} of memory, and {} is at hand.",
                        formatBytes(ofCheckpoint), formatBytes(static_cast<double>(limit))));
}

/// What all the passes of a run share.
struct RunContext {
    Backend &backend;
    const Communicator &ranks;
    std::int64_t memoryLimit;
    RunObserver &observer;
};

/// Solves pass after pass. `progress` is where to begin, if not at the first, and becomes the last.
/// `isWorthRefining` may end that early.
HeatResult refine(ChosenMethod &method, const RunContext &run, std::optional<Progress> &progress,
                  const ResumePoint *resume,
                  const std::function<bool(HeatResult &)> &isWorthRefining)
{
    const Case &heatCase = method.given();
    if (!progress)
        progress = {.resolution = method.study().firstResolution()};
    if (heatCase.run.stopTemperature)
        progress->duration = heatCase.run.duration;
    for (;; resume = nullptr) {
        method.prepare(*progress);
        const Study &study = method.study();
        if (resume)
            requireMemory(method.memory(progress->resolution), run.memoryLimit);
        progress->memoryLimit = static_cast<double>(run.memoryLimit);
        std::optional<PassOutcome> solved;
        try {
            solved = method.solve(*progress, run.backend, run.ranks, run.observer, resume);
        } catch (const LostPass &lost) {
            ++progress->pass;
            progress->resolution = lost.next;
            progress->followsLostPass = true;
            continue;
        }
        if (!solved) {
            progress = {.pass = progress->pass + 1,
                        .resolution = study.firstResolution(),
                        .duration = progress->duration,
                        .needsVolumes = true};
            method.prepare(*progress);
            // This throws if they do not fit, and warns if they will take long.
            const RunPlan plan =
                method.plan(run.memoryLimit, coresOf(run.backend.hostThreads(), run.ranks));
            for (const Notice &warning : plan.warnings.notices())
                run.observer.noticed(warning);
            continue;
        }
        PassOutcome &outcome = *solved;
        HeatResult &result = outcome.result;
        const bool goesOn = isWorthRefining(result);
        run.observer.passFinished(result);
        if (!goesOn || result.converged.value_or(true))
            return result;
        auto next = method.after(*progress, outcome, static_cast<double>(run.memoryLimit));
        if (const Notice *obstacle = std::get_if<Notice>(&next)) {
            result.limitedByMemory = obstacle->code == "needs_memory";
            result.warnings.add(shortfall(study, outcome, *obstacle));
            return result;
        }
        progress = std::get<Progress>(next);
    }
}

/// Solves for one duration after another, until the peak ends on the temperature to stop at.
HeatResult refineToStop(const Case &heatCase, double duration, const RunContext &run,
                        std::optional<Progress> progress, const ResumePoint *resume)
{
    // Of the tolerance: by this the peak may miss the temperature, which counts as an error. It
    // grows with each try, since runs of other durations differ by their own errors.
    constexpr Interval slackShares{0.1, 0.6};
    constexpr int mostDurations = 12; // Two or three are usual.
    HistoryKeeper keeper(run.observer, resume);
    StopSearch search(heatCase);
    const double allowed = heatCase.run.tolerance * search.rise();
    for (int tried = 1;; ++tried, ++progress->pass, resume = nullptr) {
        const double slack =
            allowed * std::lerp(slackShares.from, slackShares.to, (tried - 1.0) / mostDurations);
        std::optional<double> next;
        const auto endsRightly = [&](HeatResult &result) {
            next = search.after(keeper.rows, duration, slack);
            const bool isReached = next || result.peak >= search.rise() - slack;
            result.stopTime = isReached ? duration : std::numeric_limits<double>::infinity();
            if (isReached && result.errorEstimate) {
                *result.errorEstimate += std::abs(result.peak - search.rise());
                result.converged = *result.converged &&
                                   *result.errorEstimate <= heatCase.run.tolerance * result.scale;
            }
            if (!isReached)
                result.warnings.add(notice("stop_not_reached", *heatCase.run.stopTemperature));
            return !next;
        };
        const Case shortened = endingAt(heatCase, duration);
        ChosenMethod method(shortened);
        HeatResult result = refine(method, {run.backend, run.ranks, run.memoryLimit, keeper},
                                   progress, resume, endsRightly);
        if (next && tried == mostDurations)
            result.warnings.add(notice("stop_missed", result.peak - search.rise()));
        if (!next || tried == mostDurations)
            return result;
        duration = *next;
    }
}

} // namespace

RunPlan planRun(const Case &heatCase, std::int64_t memoryLimit, int cores)
{
    return ChosenMethod(solidUntilStop(heatCase)).plan(memoryLimit, cores);
}

RunPlan planRun(const Case &heatCase, std::int64_t memoryLimit)
{
    return planRun(heatCase, memoryLimit, 1);
}

HeatResult runHeat(const Case &heatCase, Backend &backend, const Communicator &ranks,
                   std::int64_t memoryLimit, RunObserver &observer, const ResumePoint *resume)
{
    std::optional<Progress> progress;
    if (resume && resume->state.contains("pass"))
        progress = Progress::restored(resume->state);
    const Case solid = solidUntilStop(heatCase);
    const int cores = coresOf(backend.hostThreads(), ranks);
    double duration = heatCase.run.duration;
    if (heatCase.run.stopTemperature) {
        planRun(heatCase, memoryLimit, cores); // Refuses what would not fit.
        duration = progress && progress->duration ? *progress->duration
                                                  : roughStopTime(solid, backend, ranks, observer);
    }
    const Case shortened = endingAt(solid, duration);
    ChosenMethod method(shortened);
    Warnings warnings = method.plan(memoryLimit, cores).warnings;
    for (const Notice &warning : warnings.notices())
        observer.noticed(warning);

    HistoryKeeper keeper(observer, resume);
    const RunContext run{backend, ranks, memoryLimit,
                         heatCase.measurements.empty() ? observer : keeper};
    HeatResult result =
        heatCase.run.stopTemperature
            ? refineToStop(solid, duration, run, progress, resume)
            : refine(method, run, progress, resume, [](HeatResult &) { return true; });
    if (result.curves.size() < heatCase.measurements.size())
        addCurvesFromHistory(heatCase, keeper.rows, result);
    for (const Notice &warning : result.warnings.notices())
        observer.noticed(warning);
    warnings.add(result.warnings);
    result.warnings = warnings;
    return result;
}

int coresOf(int threads, const Communicator &ranks)
{
    return static_cast<int>(ranks.sum(threads));
}

} // namespace beamheat
