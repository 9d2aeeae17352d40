#include "heat/run/SpectralRefinement.h"

#include "heat/run/NextPass.h"
#include "heat/run/SpectralModel.h"
#include "text/Wordings.h"

namespace beamheat {
namespace {

constexpr double aimedShare = 0.5;  ///< Of the tolerance, by a pass after one that has missed.
constexpr double leastExcess = 1.5; ///< Over that. Whatever else it lacked, the next is finer.
constexpr Interval gainsOfPass{1.1, 2};

/// Of the largest change: meshes seldom do better than this.
double errorOfMeshes(const HeatProblem &problem, const PassOutcome &outcome)
{
    constexpr double underEdge = 0.02;
    constexpr double withMelt = 0.003;
    if (problem.axisymmetric && !hasTrain(problem))
        return 0;
    if (problem.heatCase.beams.front().profile == Profile::TopHat)
        return underEdge;
    return outcome.result.melt && outcome.record.resolution.pool ? withMelt : 0;
}

} // namespace

double latentGainFor(double excess)
{
    // Twice a melt's fineness takes sixteen times as long, so it is aimed at most of the room.
    constexpr double ofRoom = 0.7;
    constexpr Interval gains{1.25, 2}; // Its fronts scatter the error, so less would not tell.
    return excess > ofRoom ? std::clamp(std::sqrt(excess / ofRoom), gains.from, gains.to) : 1;
}

double latentGainFor(const GridError &error, double room)
{
    // The melt's error holds the spectral field's, and finer grids take that away.
    return latentGainFor((error.ofMelt - std::max(error.total - aimedShare, 0.0)) / room);
}

Resolution refinedFor(Resolution resolution, const GridError &excess, double mostGain)
{
    constexpr double order = 3; // That at the corners of tables. Elsewhere it is higher.
    constexpr double leastGain = 1.1;
    const auto gainFor = [&](double fall) {
        return std::clamp(std::pow(fall, 1 / order), leastGain, mostGain);
    };
    // Where the nodes miss less than this of the error, it is the steps' too.
    constexpr double leastMissed = 0.7;
    const std::array<double, 3> &missed = excess.alongAxes;
    const double sum = missed[0] + missed[1] + missed[2];
    const double ofAll = sum > leastMissed * excess.total ? 1 : gainFor(excess.total);
    resolution.space *= ofAll;
    resolution.time *= ofAll;
    // Those that miss the most come down to one level.
    std::array sorted = missed;
    std::ranges::sort(sorted);
    const double room = ofAll > 1 ? std::pow(ofAll, order / 2) : sum / excess.total;
    const double level = std::max({room / 3, (room - sorted[0]) / 2, room - sorted[0] - sorted[1]});
    for (std::size_t axis = 0; axis < missed.size(); ++axis)
        resolution.axes[axis] *= missed[axis] > level ? gainFor(missed[axis] / level) : 1;
    return resolution;
}

std::optional<GridError> blamedOnAxes(GridError error)
{
    constexpr double leastMissed = 0.4; // Under that share, the error is the steps'.
    const double missed = error.alongAxes[0] + error.alongAxes[1] + error.alongAxes[2];
    if (missed < leastMissed * error.total)
        return std::nullopt;
    for (double &share : error.alongAxes)
        share *= error.total / missed;
    return error;
}

Resolution lessBlurred(Resolution resolution, double excess, double mostGain)
{
    constexpr double leastGain = 1.2;
    resolution.space *=
        std::clamp(excess * excess, leastGain, mostGain); // The blur's root falls as its root.
    return resolution;
}

Resolution finerThan(const Resolution &last, Resolution next, const GridError &error)
{
    const double excess = error.total / aimedShare;
    next = refinedFor(next, error.times(std::max(leastExcess / excess, 1.0) / aimedShare),
                      gainsOfPass.to);
    next.space = std::max(next.space, gainsOfPass.from * last.space);
    next.time = std::max(next.time, gainsOfPass.from * last.time);
    return next;
}

std::variant<Progress, Notice> nextSpectralProgress(const Study &study, const Progress &progress,
                                                    const PassOutcome &outcome, double memoryLimit)
{
    const RunSettings &run = study.problem.heatCase.run;
    constexpr double stalledShare = 0.9;
    // Fronts scatter the error by more than a small gain takes away.
    constexpr double tellingLatent = 2;
    // So do the corners of tables, after a near miss.
    constexpr double nearMiss = 1.5;
    const bool isScattered = (outcome.ofGrids.ofMelt > outcome.ofGrids.total &&
                              outcome.record.resolution.latent < tellingLatent) ||
                             (progress.pass < 2 && outcome.record.error < nearMiss * run.tolerance);
    const bool hasStalled = (outcome.edgeStalls && !needsLongerLeadIn(study, outcome)) ||
                            (progress.before && !isScattered &&
                             outcome.record.error > stalledShare * progress.before->error);
    if (outcome.isEdgeInDoubt || hasStalled) {
        if (outcome.record.error < errorOfMeshes(study.problem, outcome))
            return outcome.isEdgeInDoubt ? notice("no_better") : notice("gains_too_little");
        auto onMeshes = firstPassOf(study, progress, memoryLimit, run.refinementTimeLimit);
        if (Progress *pass = std::get_if<Progress>(&onMeshes))
            pass->needsVolumes = true;
        return onMeshes;
    }
    constexpr std::int64_t leadInGrowth = 4;
    const Resolution &last = outcome.record.resolution;
    Resolution next = last;
    if (needsLongerLeadIn(study, outcome))
        next.leadIn *= leadInGrowth;
    if (const double doubt = outcome.edgeDoubt / (run.tolerance * outcome.result.scale);
        doubt > aimedShare)
        next = lessBlurred(next, doubt / aimedShare, gainsOfPass.to);
    if (next.leadIn == last.leadIn || outcome.ofGrids.total > leastExcess * aimedShare)
        next = finerThan(last, next, outcome.ofGrids);
    std::ranges::transform(next.axes, outcome.axesReached, next.axes.begin(), std::ranges::max);
    const double room = 1 - (outcome.averaging.error + outcome.ofForgottenPools) /
                                (run.tolerance * outcome.result.scale);
    constexpr double leastRoom = 0.5;
    next.latent *= latentGainFor(outcome.ofGrids, std::max(room, leastRoom));
    constexpr double forgottenShare = 0.4; // Of the tolerance.
    if (outcome.ofForgottenPools > forgottenShare * run.tolerance * outcome.result.scale)
        next.pool->isFleeting = false;
    const double pace = outcome.record.seconds / spectralCost(study, last).seconds;
    Notice obstacle =
        obstacleTo(spectralCost(study, next), pace, memoryLimit, run.refinementTimeLimit);
    if (!obstacle.empty())
        return obstacle;
    return Progress{progress.pass + 1, next, outcome.record};
}

std::variant<Progress, Notice> passForPool(const Case &heatCase, const Progress &progress,
                                           const Pool &pool, double memoryLimit)
{
    const Study study(heatCase, progress.youngestPeak, pool);
    Notice obstacle = obstacleTo(spectralCost(study, study.firstResolution()), 1, memoryLimit,
                                 heatCase.run.refinementTimeLimit);
    if (!obstacle.empty())
        return obstacle;
    return Progress{.pass = progress.pass + 1,
                    .resolution = study.firstResolution(),
                    .youngestPeak = progress.youngestPeak,
                    .pool = pool};
}

} // namespace beamheat
