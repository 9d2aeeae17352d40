#include "heat/run/Study.h"

#include "heat/linear/ColumnSolver.h"
#include "heat/time/ReducedModel.h"

namespace beamheat {
namespace {

Approach approachFor(const HeatProblem &problem)
{
    const RunSettings &run = problem.heatCase.run;
    if (run.steady)
        return Approach::Steady;
    if (run.method == Method::Explicit)
        return Approach::Explicit;
    return problem.isLinear() && !problem.moves ? Approach::Reduced : Approach::Implicit;
}

/// About how many direct solves one solution of the heat balance takes.
double solvesPerBalance(const HeatProblem &problem, bool stepped)
{
    const bool patched = std::ranges::any_of(
        problem.boundaries.edges(), [](const BoundaryEdge &edge) { return !edge.isCorner; });
    double iterations = problem.heatCase.layers.size() > 1 ? 5 : 1;
    if (patched)
        iterations = problem.roughEdges.singular().empty() ? 8 : 60;
    if (problem.isLinear())
        return iterations;
    return stepped ? iterations + (problem.varies ? 6 : 2) : 10 * (iterations + 4);
}

} // namespace

Study::Study(const Case &heatCase, double youngestPeak)
    : problem(heatCase), timeline(problem, youngestPeak), family(problem, timeline.shortest),
      approach(approachFor(problem)),
      scheme(Scheme::forProblem(problem, family.alignsAngularEdges()))
{
}

Resolution Study::firstResolution() const
{
    const double tolerance = problem.heatCase.run.tolerance;
    if (problem.heatCase.mesh) // Nothing is extrapolated, so the steps' error is of second order.
        return {1, std::max(0.5, std::sqrt(3e-3 / tolerance))};
    // Where meshes are cheap, aim to pass at once; where dear, let a small pass tell what is
    // needed.
    const double usual = problem.axisymmetric ? 1.25 : 0.75;
    const double most = (approach == Approach::Reduced ? 1.8 : 1.5) * usual;
    const double resolution = std::clamp(usual * std::pow(1e-3 / tolerance, 0.25), 0.5, most);
    return {resolution, resolution};
}

std::vector<double> Study::shifts(Resolution resolution, int multiple) const
{
    const RunSettings &run = problem.heatCase.run;
    const double refinement = std::pow(firstResolution().time / resolution.time, 2);
    return basisShifts(timeline.shortest, run.duration,
                       std::max(1e-11, run.tolerance / 10 * refinement), problem.driven,
                       multiple - 2);
}

double Study::stableStep(Resolution resolution) const
{
    return stableTimeStep(problem, family.mesh(resolution.space, scheme.multiples.back()).mesh);
}

StepPlan Study::stepPlan(Resolution resolution) const
{
    const int finest = scheme.multiples.back();
    const auto [rings, sectors, slices] = family.cells(resolution.space, finest);
    double step = 0;
    if (approach == Approach::Explicit) {
        // A mesh with cells n times as wide takes steps n² times as long, and must be stable too.
        step = problem.heatCase.run.timeStep.value_or(problem.heatCase.run.duration);
        for (const int multiple : scheme.multiples)
            step = std::min(step,
                            stableTimeStep(problem, family.mesh(resolution.space, multiple).mesh) *
                                multiple * multiple / (finest * finest));
    }
    return {problem, timeline, resolution.time, step, finest, rings * sectors * slices};
}

PassCost Study::cost(Resolution resolution) const
{
    const Case &heatCase = problem.heatCase;
    const bool stepped = approach == Approach::Implicit || approach == Approach::Explicit;
    const double groups = approach == Approach::Reduced ? std::ssize(sourceGroups(problem)) : 0;
    const double iterations = solvesPerBalance(problem, stepped);
    const auto finest = family.cells(resolution.space, scheme.multiples.back());
    const bool oneRow = finest[0] * finest[1] == 1;

    PassCost cost;
    cost.isPossible = finest[0] < 1e7 && finest[1] < 1e8 && finest[2] <= (oneRow ? 1e6 : 4096);
    const StepPlan::Size steps =
        stepped && cost.isPossible ? stepPlan(resolution).size() : StepPlan::Size{};
    for (const int multiple : scheme.multiples) {
        const auto [rings, sectors, slices] = family.cells(resolution.space, multiple);
        const double nodes =
            sectors * ((rings + 2) * slices + rings * 2 * std::ssize(heatCase.layers));
        const bool isFinest = multiple == scheme.multiples.back();
        // Fields kept for the whole pass, with the frame's; and those that a solve needs.
        double kept = 2;
        double working =
            (iterations > 1 ? 5 : 3) + (problem.isLinear() ? 0 : 2) + (problem.varies ? 3 : 0);
        const double share = static_cast<double>(multiple) / scheme.multiples.back();
        if (approach == Approach::Reduced) {
            kept = groups * (std::ssize(shifts(resolution, multiple)) + 2.0) + 1;
            working += 4;
            cost.solves = groups * std::ssize(shifts(resolution, multiple)) * (iterations + 3);
        } else if (approach == Approach::Steady) {
            cost.solves = iterations + 2;
        } else {
            kept += working + (problem.varies ? 7 : 5);
            working = 1; // The state from which a stride is taken again.
            cost.solves = approach == Approach::Explicit
                              ? steps.explicitSteps * share * share
                              : 2 * multiple * steps.strides * iterations;
        }
        const double faces =
            2 * sectors * (8 * (rings + slices) + rings * std::ssize(heatCase.beams));
        const bool inColumns = ColumnSolver::suits(rings * sectors, slices);
        const double matrices =
            oneRow      ? 0
            : inColumns ? 3 * nodes
                        : slices * slices * (stepped && heatCase.layers.size() > 1 ? 80 : 5);
        cost.memory +=
            sizeof(double) * (nodes * (kept + (isFinest ? working : 0)) + faces + matrices);
        const double perCell = approach == Approach::Explicit
                                   ? 3e-9
                                   : 1e-8 * (1 + (oneRow ? 0 : (inColumns ? rings : slices) / 150));
        cost.seconds += (cost.solves * (perCell * nodes + 5e-6)) +
                        2e-8 * nodes * std::ssize(heatCase.run.frameTimes);
    }
    return cost;
}

} // namespace beamheat
