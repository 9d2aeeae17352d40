#include "heat/run/NextPass.h"

#include "text/Wordings.h"

namespace beamheat {
namespace {

/// Whether the peak is unknown for want of times looked at, which no finer mesh mends.
bool isUnbounded(const Study &study, const PassOutcome &outcome)
{
    return study.approach == Approach::Reduced &&
           outcome.unseen > study.problem.heatCase.run.tolerance * outcome.result.scale / 2;
}

bool needsMorePulses(const Study &study, const PassOutcome &outcome)
{
    return needsLongerLeadIn(study, outcome) ||
           (!outcome.averaging.doubtfulTimes.empty() &&
            3 * outcome.unseen > *outcome.result.errorEstimate);
}

/// The same meshes, with a longer lead-in or with windows where a crest may have been skipped.
Resolution withMorePulses(const Study &study, Resolution resolution, const PassOutcome &outcome)
{
    const std::vector<double> &times = outcome.averaging.doubtfulTimes;
    if (study.problem.moves || needsLongerLeadIn(study, outcome) || !resolution.crestTimes.empty())
        resolution = withLongerLeadIn(study, resolution);
    resolution.crestTimes.insert(resolution.crestTimes.end(), times.begin(), times.end());
    return resolution;
}

/// Nothing if there is no pool to resolve, or no room for that.
std::optional<Progress> passWithPool(const Study &study, const Progress &progress,
                                     const PassOutcome &outcome, double memoryLimit)
{
    if (!outcome.pool || !study.awaits(*outcome.pool) || !outcome.record.hadFronts)
        return std::nullopt;
    const Case &heatCase = study.problem.heatCase;
    Progress next{.pass = progress.pass + 1,
                  .resolution = resolutionWithPool(study, outcome.record, *outcome.pool),
                  .youngestPeak = progress.youngestPeak,
                  .pool = outcome.pool};
    const double pace = outcome.record.seconds / study.cost(outcome.record.resolution).seconds;
    const PassCost cost = Study(heatCase, next.youngestPeak, next.pool).cost(next.resolution);
    if (!obstacleTo(cost, pace, memoryLimit, heatCase.run.refinementTimeLimit).empty())
        return std::nullopt;
    return next;
}

} // namespace

Resolution withLongerLeadIn(const Study &study, Resolution resolution)
{
    // Its error falls as 1/√lead-in at the slowest. Under a moving beam it is the ripple's, and
    // goes only when no pulse is skipped.
    constexpr std::int64_t growth = 4;
    constexpr std::int64_t everyPulse = std::int64_t{1} << 52;
    resolution.leadIn = study.problem.moves ? everyPulse : growth * resolution.leadIn;
    return resolution;
}

bool needsLongerLeadIn(const Study &study, const PassOutcome &outcome)
{
    const double allowed = study.problem.heatCase.run.tolerance * outcome.result.scale;
    // The meshes keep two thirds of the tolerance, or of the error if they are far from it.
    return 3 * outcome.averaging.error > std::max(allowed, *outcome.result.errorEstimate);
}

Notice shortfall(const Study &study, const PassOutcome &outcome, const Notice &obstacle)
{
    const HeatResult &result = outcome.result;
    const bool isInFrames = outcome.figuresError < *result.errorEstimate / 2;
    const Notice cause =
        result.limitedByRounding          ? notice("limited_by_rounding")
        : outcome.isEdgeInDoubt           ? notice("edge_in_doubt", outcome.edgeDoubt, obstacle)
        : needsMorePulses(study, outcome) ? notice("more_pulses", obstacle)
        : isUnbounded(study, outcome)
            ? notice("peak_unbounded", outcome.unseen)
            : notice("finer_mesh",
                     isInFrames ? notice("error_in_frames", outcome.figuresError) : Notice(),
                     obstacle);
    return notice("short_of_tolerance", study.problem.heatCase.run.tolerance, *result.errorEstimate,
                  outcome.record.error, cause);
}

std::variant<Progress, Notice> firstPassOf(const Study &study, const Progress &progress,
                                           double memoryLimit, double timeLimit)
{
    Notice obstacle = obstacleTo(study.cost(study.firstResolution()), 1, memoryLimit, timeLimit);
    if (!obstacle.empty())
        return obstacle;
    return Progress{progress.pass + 1, study.firstResolution()};
}

std::variant<Progress, Notice> nextProgress(const Study &study, const Progress &progress,
                                            const PassOutcome &outcome, double memoryLimit)
{
    if (outcome.result.limitedByRounding || isUnbounded(study, outcome))
        return Notice();
    const Case &heatCase = study.problem.heatCase;
    const Resolution &last = outcome.record.resolution;
    const double pace = outcome.record.seconds / study.cost(last).seconds;
    if (needsMorePulses(study, outcome)) {
        const Resolution more = withMorePulses(study, last, outcome);
        Notice obstacle =
            obstacleTo(study.cost(more), pace, memoryLimit, heatCase.run.refinementTimeLimit);
        if (!obstacle.empty())
            return obstacle;
        return Progress{progress.pass + 1, more, std::nullopt, progress.youngestPeak};
    }
    if (outcome.unresolved.error > heatCase.run.tolerance * outcome.result.scale / 2) {
        // A peak came too soon after an edge. The next may come sooner still.
        constexpr double margin = 4;
        const double youngest = outcome.unresolved.age / margin;
        Notice obstacle = obstacleTo(Study(heatCase, youngest, study.pool).cost(last), pace,
                                     memoryLimit, heatCase.run.refinementTimeLimit);
        if (!obstacle.empty())
            return obstacle;
        return Progress{progress.pass + 1, last, std::nullopt, youngest};
    }
    if (std::optional<Progress> next = passWithPool(study, progress, outcome, memoryLimit))
        return *next;
    const NextPass next = chooseNextPass(study, outcome.record, progress.before, memoryLimit);
    if (!next.resolution)
        return next.obstacle;
    return Progress{progress.pass + 1, *next.resolution, outcome.record, progress.youngestPeak};
}

} // namespace beamheat
