#include "heat/run/Settling.h"

#include "heat/time/SteadySolution.h"

namespace beamheat {
namespace {

void startFromMeanPower(const Pass &pass, const std::vector<SteppedSolution *> &solutions)
{
    Case mean = pass.study.problem.heatCase;
    mean.run.steady = true;
    mean.run.isCycle = false;
    const HeatProblem problem(mean);
    for (int level = 0; level < std::ssize(solutions); ++level) {
        const Grid &grid = pass.levels.grid(level);
        std::vector<double> rises(grid.nodes());
        SteadySolution(problem, grid, pass.backend, [&] { pass.beat(0); }).readNodes(rises);
        solutions[level]->startFrom(rises);
    }
}

} // namespace

double settleCycle(const Pass &pass, const std::vector<SteppedSolution *> &solutions,
                   LeadInCheck &check, double share)
{
    startFromMeanPower(pass, solutions);
    check.begin();

    // The clock goes round one period again and again. It starts in the middle of the gap, and the
    // twin changes over there too.
    const HeatProblem &problem = pass.study.problem;
    const StepPlan plan = pass.study.stepPlan(pass.resolution).forUnseenCycle();
    const double period = problem.heatCase.run.duration;
    const Instant middle{
        (std::ranges::max(problem.histories, {}, &PowerHistory::pulseLength).pulseLength() +
         period) /
        2};
    const std::int64_t leadIn = pass.resolution.leadIn;
    double scale = 0;
    double strides = plan.size(pass.study.heating).work; // Of a cycle.
    for (std::int64_t cycle = 0; cycle <= leadIn; ++cycle) {
        Instant now = cycle == 0 ? middle : Instant{};
        double suggested = 0;
        double done = 0;
        while (std::optional<Stride> stride = plan.after(now, suggested)) {
            // The first cycle is only the end of a gap.
            const double within = cycle == 0 ? 0 : std::min(done++ / strides, 1.0);
            pass.beat(share * (static_cast<double>(std::max<std::int64_t>(cycle - 1, 0)) + within) /
                      static_cast<double>(leadIn));
            if (middle - now > 0 && stride->to - middle > 0)
                stride = Stride{now, middle, middle - now, stride->followsEdge};
            for (int level = 0; level < std::ssize(solutions); ++level)
                solutions[level]->advance(*stride, pass.levels.multiple(level));
            check.follow(*stride, pass.levels.multiple(0),
                         cycle < leadIn / 2 || (cycle == leadIn / 2 && middle - now > 0));
            scale = std::max(scale, solutions.back()->largestRise());
            suggested = plan.spanForError(*stride, solutions.back()->roughness(scale));
            now = stride->to;
        }
        strides = done > 0 ? done : strides;
    }
    check.compare();
    for (SteppedSolution *solution : solutions)
        solution->beginCycle();
    return scale;
}

} // namespace beamheat
