#include "heat/Simulation.h"

#include "heat/run/LinearTrial.h"
#include "heat/run/PassOutcome.h"
#include "heat/run/Planning.h"
#include "heat/run/Warnings.h"
#include "text/Errors.h"
#include "text/Wordings.h"

#include <variant>

#include <fmt/core.h>

namespace beamheat {
namespace {

/// Whether the peak is unknown for want of times looked at, which no finer mesh mends.
bool isUnbounded(const Study &study, const PassOutcome &outcome)
{
    return study.approach == Approach::Reduced &&
           outcome.unseen > study.problem.heatCase.run.tolerance * outcome.result.scale / 2;
}

Notice shortfall(const Study &study, const PassOutcome &outcome, const Notice &obstacle)
{
    const HeatResult &result = outcome.result;
    const bool isInFrames = outcome.figuresError < *result.errorEstimate / 2;
    const Notice cause =
        result.limitedByRounding ? notice("limited_by_rounding")
        : isUnbounded(study, outcome)
            ? notice("peak_unbounded", outcome.unseen)
            : notice("finer_mesh",
                     isInFrames ? notice("error_in_frames", outcome.figuresError) : Notice(),
                     obstacle);
    return notice("short_of_tolerance", study.problem.heatCase.run.tolerance, *result.errorEstimate,
                  outcome.record.error, cause);
}

void requireMemory(double ofCheckpoint, std::int64_t limit)
{
    if (ofCheckpoint > static_cast<double>(limit))
        throw InputError(
            fmt::format("The checkpoint's mesh needs about {} of memory, and {} is at hand.",
                        formatBytes(ofCheckpoint), formatBytes(static_cast<double>(limit))));
}

/// The pass after one that missed the tolerance, or what is in its way.
std::variant<Progress, Notice> nextProgress(const Study &study, const Progress &progress,
                                            const PassOutcome &outcome, double memoryLimit)
{
    if (outcome.result.limitedByRounding || isUnbounded(study, outcome))
        return Notice();
    const Case &heatCase = study.problem.heatCase;
    if (outcome.unresolved.error > heatCase.run.tolerance * outcome.result.scale / 2) {
        // A peak came too soon after an edge. The next may come sooner still.
        constexpr double margin = 4;
        const double youngest = outcome.unresolved.age / margin;
        Notice obstacle =
            obstacleTo(Study(heatCase, youngest).cost(progress.resolution),
                       outcome.record.seconds / study.cost(progress.resolution).seconds,
                       memoryLimit, heatCase.run.refinementTimeLimit);
        if (!obstacle.empty())
            return obstacle;
        return Progress{progress.pass + 1, progress.resolution, std::nullopt, youngest};
    }
    const NextPass next = chooseNextPass(study, outcome.record, progress.before, memoryLimit);
    if (!next.resolution)
        return next.obstacle;
    return Progress{progress.pass + 1, *next.resolution, outcome.record, progress.youngestPeak};
}

} // namespace

RunPlan planRun(const Case &heatCase, std::int64_t memoryLimit)
{
    const std::optional<Case> linear = linearised(heatCase);
    return planStudy(Study(linear ? *linear : heatCase), memoryLimit);
}

HeatResult runHeat(const Case &heatCase, Backend &backend, const Communicator &ranks,
                   std::int64_t memoryLimit, RunObserver &observer, const ResumePoint *resume)
{
    const std::optional<Case> linear = linearised(heatCase);
    const Case &solved = linear ? *linear : heatCase;
    std::optional<Study> study(solved);
    Warnings warnings = planStudy(*study, memoryLimit).warnings;
    for (const Notice &warning : warnings.notices())
        observer.noticed(warning);

    Progress progress{.resolution = study->firstResolution()};
    if (resume && resume->state.contains("pass"))
        progress = Progress::restored(resume->state);
    for (;; resume = nullptr) {
        if (progress.youngestPeak < study->timeline.shortest)
            study.emplace(solved, progress.youngestPeak);
        if (resume)
            requireMemory(study->cost(progress.resolution).memory, memoryLimit);
        PassOutcome outcome = runPass(heatCase, *study, progress, backend, ranks, observer, resume);
        HeatResult &result = outcome.result;
        observer.passFinished(result);
        if (!result.converged.value_or(true)) {
            const auto next =
                nextProgress(*study, progress, outcome, static_cast<double>(memoryLimit));
            if (std::holds_alternative<Progress>(next)) {
                progress = std::get<Progress>(next);
                continue;
            }
            result.warnings.add(shortfall(*study, outcome, std::get<Notice>(next)));
        }
        for (const Notice &warning : result.warnings.notices())
            observer.noticed(warning);
        warnings.add(result.warnings);
        result.warnings = warnings;
        return result;
    }
}

} // namespace beamheat
