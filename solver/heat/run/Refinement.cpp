#include "heat/run/Refinement.h"

#include "text/Wordings.h"

namespace beamheat {

namespace {

constexpr double orderWithFronts = 2.5; ///< Their scatter is of second order, the rest of fourth.

bool hasDearFronts(const Study &study, const PassRecord &last)
{
    return last.hadFronts && !study.problem.axisymmetric;
}

/// The order at which the estimate falls with the resolution. Extrapolation gives three to four,
/// and a melting front one. An observed order far from these is chance, and is not relied on.
double orderOfConvergence(const Study &study, const PassRecord &last,
                          const std::optional<PassRecord> &before)
{
    // Fronts scatter the estimate, and so do the edges of top hats that cut through cells.
    const double leastOrder = last.hadFronts || study.problem.roughEdges.hasSharpBeams() ? 2 : 0.8;
    // Four meshes weigh the coarsest one's higher terms heavily, and those fall fast: 5.6 to 7 was
    // seen.
    const double smoothOrder = study.scheme.multiples.size() > 3 ? 4.5 : 3;
    const double usualOrder = last.melted                  ? 1
                              : hasDearFronts(study, last) ? orderWithFronts
                                                           : smoothOrder;
    const double bestOrder = last.melted ? 1.2 : 3.5;
    if (!before)
        return usualOrder;
    return std::clamp(std::log(before->error / last.error) /
                          std::log(last.resolution.space / before->resolution.space),
                      leastOrder, bestOrder);
}

} // namespace

Notice obstacleTo(const PassCost &cost, double pace, double memoryLimit, double timeLimit)
{
    if (cost.memory > memoryLimit)
        return notice("needs_memory", cost.memory, memoryLimit);
    if (!cost.isPossible)
        return notice("needs_too_many_cells");
    if (pace * cost.seconds > timeLimit)
        return notice("needs_time", pace * cost.seconds, timeLimit);
    return {};
}

Resolution resolutionWithPool(const Study &study, const PassRecord &last, const Pool &pool)
{
    if (pool.isThin) // Its error is then only a bound.
        return last.resolution;
    constexpr double gainOfPool = 4; // By which its cells lower the error, as measured.
    constexpr double mostLeap = 1.5; // That is too rough a figure to go further on.
    const double excess = last.error / gainOfPool / study.problem.heatCase.run.tolerance;
    Resolution next = last.resolution;
    next.space *= std::clamp(std::pow(excess, 1 / orderWithFronts), 1.0, mostLeap);
    return next;
}

NextPass chooseNextPass(const Study &study, const PassRecord &last,
                        const std::optional<PassRecord> &before, double memoryLimit)
{
    const RunSettings &run = study.problem.heatCase.run;
    // Of the tolerance: a near miss would cost a whole pass, and fronts scatter the estimate.
    const double aimedShare = hasDearFronts(study, last) ? 0.65 : 0.75;
    const double needed = std::pow(last.error / (aimedShare * run.tolerance),
                                   1 / orderOfConvergence(study, last, before));

    // A melting front's error is of first order in space, but the steps' is still of second.
    const auto refined = [&](double factor) {
        return Resolution{last.resolution.space * factor,
                          last.resolution.time * (last.melted ? std::pow(factor, 2.0 / 3) : factor),
                          last.resolution.leadIn, last.resolution.crestTimes};
    };
    const double pace = last.seconds / study.cost(last.resolution).seconds;
    const auto obstacle = [&](double factor, double timeLimit) {
        constexpr double hopelessFactor = 1e4; // Fits no machine, and keeps the counts finite.
        return obstacleTo(study.cost(refined(std::min(factor, hopelessFactor))), pace, memoryLimit,
                          timeLimit);
    };

    constexpr double leastGain = 1.2; // Less could round to the same counts of cells.
    // The order is a guess, so a leap is held to some tens of times the work of the last pass.
    const double longestLeap = study.problem.oneDimensional ? 8
                               : study.problem.axisymmetric && !last.melted && !last.hadFronts
                                   ? 4
                                   : 2.5;
    NextPass next{.obstacle = obstacle(std::max(needed, leastGain), run.refinementTimeLimit)};
    if (next.obstacle.empty()) {
        next.resolution = refined(std::clamp(needed, leastGain, longestLeap));
        return next;
    }
    // The tolerance is out of reach, so a last pass must be short and still lower the error well.
    constexpr double shortPassesInLimit = 20;
    constexpr double usefulGain = 1.4;
    constexpr double backOff = 1.1;
    for (double factor = std::min(needed, longestLeap); factor >= usefulGain && !next.resolution;
         factor /= backOff)
        if (obstacle(factor, run.refinementTimeLimit / shortPassesInLimit).empty())
            next.resolution = refined(factor);
    return next;
}

} // namespace beamheat
