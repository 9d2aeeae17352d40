#include "heat/run/Refinement.h"

#include "text/Wordings.h"

namespace beamheat {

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

NextPass chooseNextPass(const Study &study, const PassRecord &last,
                        const std::optional<PassRecord> &before, double memoryLimit)
{
    const RunSettings &run = study.problem.heatCase.run;
    const double bestOrder = last.melted ? 1.2 : 3.5;
    double order = last.melted ? 1 : 3;
    if (before)
        order = std::clamp(std::log(before->error / last.error) /
                               std::log(last.resolution.space / before->resolution.space),
                           0.8, bestOrder);
    const double needed = std::pow(last.error / (0.75 * run.tolerance), 1 / order);

    // A melting front's error is of first order in space, but the steps' is still of second.
    const auto refined = [&](double factor) {
        return Resolution{last.resolution.space * factor,
                          last.resolution.time *
                              (last.melted ? std::pow(factor, 2.0 / 3) : factor)};
    };
    const double pace = last.seconds / study.cost(last.resolution).seconds;
    const auto obstacle = [&](double factor, double timeLimit) {
        return obstacleTo(study.cost(refined(std::min(factor, 1e4))), pace, memoryLimit, timeLimit);
    };

    constexpr double leastGain = 1.2;
    const double longestLeap = study.problem.oneDimensional                 ? 8
                               : study.problem.axisymmetric && !last.melted ? 4
                                                                            : 2.5;
    NextPass next{.obstacle = obstacle(std::max(needed, leastGain), run.refinementTimeLimit)};
    if (next.obstacle.empty()) {
        next.resolution = refined(std::clamp(needed, leastGain, longestLeap));
        return next;
    }
    for (double factor = std::min(needed, longestLeap); factor >= 1.4 && !next.resolution;
         factor /= 1.1)
        if (obstacle(factor, run.refinementTimeLimit / 20).empty())
            next.resolution = refined(factor);
    return next;
}

} // namespace beamheat
