#include "heat/run/Outlook.h"

#include "heat/run/SpectralModel.h"
#include "heat/run/SpectralRefinement.h"

namespace beamheat {
namespace {

/// A further pass about trebles a run. While it may or may not come, the time is stretched by
/// a little under the root of that, so that it is about as far off either way.
constexpr double stretchInDoubt = 1.5;

/// A run that stops at a temperature is solved two or three times over, if it gets there.
RunObserver::Outlook outlookOf(const Study &study, double passSeconds, double laterPasses,
                               bool isInDoubt)
{
    const RunSettings &run = study.problem.heatCase.run;
    return {passSeconds, laterPasses, isInDoubt || run.stopTemperature ? stretchInDoubt : 1,
            run.refinementTimeLimit};
}

bool isRefined(const Case &heatCase)
{
    return !heatCase.mesh && heatCase.run.tolerance < previewTolerance;
}

/// The time of a pass with cells for a foreseen pool, over that of the pass before.
constexpr double costOfPool = 4;
constexpr double afterPoorAim = 0.7; ///< About a third of the next one's time.

/// A first pass then often misses, and a steady one shows that only at its end.
bool hasPoorlyKnownPatch(const Study &study)
{
    const HeatProblem &problem = study.problem;
    return study.hasHardEdge() ||
           (problem.heatCase.run.steady &&
            std::ranges::any_of(problem.boundaries.edges(), &BoundaryEdge::isAngular));
}

/// Fronts scatter the estimate, so a pass that is aimed from it misses half of the time.
bool aimsPoorly(const PassRecord &record)
{
    return record.melted || record.hadFronts;
}

} // namespace

RunObserver::Outlook outlookBefore(const Study &study, double passSeconds,
                                   const std::optional<PassRecord> &before)
{
    // Few first passes miss the tolerance, but for those that melt off the axis or have a clamp.
    constexpr double afterClamp = 0.75; // The next one's time, by the chance that it comes.
    if (!isRefined(study.problem.heatCase))
        return outlookOf(study, passSeconds, 0, false);
    if (before || study.pool)
        return outlookOf(study, passSeconds, study.pool || aimsPoorly(*before) ? afterPoorAim : 0,
                         false);
    const HeatProblem &problem = study.problem;
    const Resolution first = study.firstResolution();
    // The usual resolution has this much in hand, which is more where meshes are cheap.
    const double margin = problem.axisymmetric && !study.heating.melts ? 1.6 : 1.1;
    if (const double needed = study.usualResolution(problem.heatCase.run.tolerance);
        needed > margin * std::max(first.space, first.time)) {
        constexpr double leastGain = 1.2; // As Refinement has it.
        const double next = leastGain * needed / margin;
        return outlookToPass(study, passSeconds, first,
                             {next * first.space / first.time, next, first.leadIn});
    }
    const bool meltsOffAxis = study.heating.melts && !problem.axisymmetric;
    return outlookOf(study, passSeconds,
                     meltsOffAxis                 ? costOfPool
                     : hasPoorlyKnownPatch(study) ? afterClamp
                                                  : 0,
                     meltsOffAxis);
}

RunObserver::Outlook spectralOutlook(const Study &study, double passSeconds,
                                     const SpectralStanding &now)
{
    // A run with a pass more, over one without. The trials leave only a near miss to make up, but
    // for a melt, whose grid and steps are refined together.
    constexpr double afterNearMiss = 2.8;
    constexpr double orderOfMelt = 3.5;
    const double lasting = now.errorShare - now.passingShare;
    const double withAnother =
        now.hasPool ? 1 + std::pow(latentGainFor(std::max(lasting, 1.0)), orderOfMelt)
                    : afterNearMiss;
    // The error of a melt may yet grow by this at any edge of the light, or where its front passes.
    constexpr double atJudgement = 1.05; // For the small terms that are added only at the end.
    const double mostGrowth =
        std::max(std::pow(now.hasPool ? 1.6 : 1.3, std::sqrt(1 - now.fraction)), atJudgement);
    // That of a train is found early, and counts for less as its heat builds up.
    const double mostFall = now.hasPool ? 1 : std::pow(1.4, 1 - now.fraction);
    // While in doubt the time lies between the two, and nearer to the one that is more common.
    constexpr double inDoubt = 0.25;
    constexpr double whileOver = 0.6; // The error is too large now, but may yet fall.
    const bool isInDoubt = !now.isAimed && now.errorShare * mostGrowth > 1;
    const double chance = lasting > mostFall   ? 1
                          : now.errorShare > 1 ? whileOver
                          : isInDoubt          ? inDoubt
                                               : 0;
    return outlookOf(study, passSeconds, now.wholeShare * (std::pow(withAnother, chance) - 1),
                     false);
}

RunObserver::Outlook outlookWithin(const Study &study, double passSeconds, const PassRecord &soFar,
                                   const std::optional<PassRecord> &before, double fraction,
                                   const std::optional<Pool> &pool)
{
    // Over a whole pass the error, as a share of the rise so far, may fall or grow by these
    // factors.
    constexpr double mostFall = 1.5;
    const double mostGrowth = study.heating.melts ? 10 : 1.5;
    const Case &heatCase = study.problem.heatCase;
    // The mean rise, against which the error will count, is still to come.
    const double share =
        soFar.error / heatCase.run.tolerance * std::lerp(study.heating.spotShare(), 1.0, fraction);
    const double rest = 1 - fraction;
    // The first rows' errors count against a rise that has hardly begun.
    constexpr double tellingFraction = 0.05;
    if (fraction < tellingFraction)
        return outlookBefore(study, passSeconds, before);
    // A melt off the axis is expected to miss until it has shown otherwise.
    if (study.heating.melts && !study.problem.axisymmetric && !soFar.hadFronts && rest > 0.5)
        return outlookBefore(study, passSeconds, before);
    if (heatCase.mesh || !(share > std::pow(mostFall, rest)))
        return outlookOf(study, passSeconds, 0,
                         !heatCase.mesh && share * std::pow(mostGrowth, rest) > 1);
    PassRecord record = soFar;
    record.error = share * heatCase.run.tolerance;
    record.seconds = study.cost(soFar.resolution).seconds;
    if (pool && study.awaits(*pool) && record.hadFronts) {
        const Study next(heatCase, study.timeline.shortest, pool);
        const double cost =
            next.cost(resolutionWithPool(study, record, *pool)).seconds / record.seconds;
        // A pool that has only begun asks for far finer cells than it will when it has grown.
        const double usual = std::min(cost, costOfPool);
        return outlookOf(study, passSeconds, usual * std::pow(cost / usual, fraction * fraction),
                         true);
    }
    const NextPass next = chooseNextPass(study, record, before, HUGE_VAL);
    if (!next.resolution)
        return outlookOf(study, passSeconds, 0, false);
    double seconds = study.cost(*next.resolution).seconds;
    // An order of convergence from part of a pass may be far too low.
    constexpr double mostOfUsual = 2;
    if (const NextPass usual = before ? chooseNextPass(study, record, {}, HUGE_VAL) : next;
        usual.resolution)
        seconds = std::min(seconds, mostOfUsual * study.cost(*usual.resolution).seconds);
    return outlookOf(study, passSeconds,
                     (before ? seconds : std::min(seconds, secondsOnGrids(study))) / record.seconds,
                     false);
}

RunObserver::Outlook outlookToPass(const Study &study, double passSeconds, const Resolution &now,
                                   const Resolution &next)
{
    return outlookOf(study, passSeconds, study.cost(next).seconds / study.cost(now).seconds, false);
}

} // namespace beamheat
