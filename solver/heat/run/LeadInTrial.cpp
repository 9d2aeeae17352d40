#include "heat/run/LeadInTrial.h"

#include "heat/run/Outlook.h"
#include "heat/run/Settling.h"

namespace beamheat {
namespace {

/// At the mean power to the last lead-in, and through that. Returns the largest rise on the way.
double leadIntoLastWindow(const Pass &pass, SteppedSolution &solution, LeadInCheck &check)
{
    StepPlan plan = pass.study.stepPlan(pass.resolution);
    plan.joinSkips();
    const int steps = pass.levels.multiple(0);
    double scale = 0;
    double suggested = 0;
    for (Instant now; plan.windows().changeAfter(now);) {
        pass.beat(0);
        const Stride stride = plan.after(now, suggested).value();
        solution.advance(stride, steps);
        if (const PulseWindows::Skip *skip = plan.windows().skipAfter(now))
            check.followIn(*skip, stride, steps);
        scale = std::max(scale, solution.largestRise());
        suggested = plan.spanForError(stride, solution.roughness(scale));
        now = stride.to;
    }
    return scale;
}

/// Over what the tolerance allows.
double errorOfLeadIn(const Pass &pass)
{
    const HeatProblem &problem = pass.study.problem;
    SteppedSolution solution(problem, pass.levels.grid(0), pass.backend);
    LeadInCheck check(problem, pass.levels.grid(0), pass.backend, solution, pass.resolution.leadIn);
    const double scale = problem.heatCase.run.isCycle ? settleCycle(pass, {&solution}, check, 0)
                                                      : leadIntoLastWindow(pass, solution, check);
    return scale > 0 ? check.error() / (problem.heatCase.run.tolerance * scale) : 0;
}

} // namespace

std::int64_t leadInOnTrial(Pass pass, int cores)
{
    // Of the tolerance. The rest is for the meshes, whose error a melting front scatters.
    const double allowedShare = pass.study.heating.melts ? 0.35 : 0.5;
    constexpr double margin = 0.8; // So that the next try is seldom a near miss.
    const double aimedAt = margin * allowedShare;
    constexpr double order = 1.4; // Under a spot. Where a face cools, the error falls faster.
    constexpr double mostGrowth = 2;
    constexpr double stalledShare = 0.95; // What crests lose or absorb beyond the mean never goes.
    // Heat that lies all through a thin sample stays as it is for some pulses, and the twin's
    // difference grows until it has begun to go.
    constexpr std::int64_t shortestToStall = 16;
    const Study &study = pass.study;
    Resolution &tried = pass.resolution;
    std::int64_t best = tried.leadIn;
    for (double last = HUGE_VAL; study.averages(tried);) {
        pass.observer.expect(outlookBefore(study, study.cost(tried).secondsOn(cores)));
        const double error = errorOfLeadIn(pass);
        if (error <= allowedShare)
            return tried.leadIn;
        if (error < stalledShare * last)
            best = tried.leadIn;
        else if (tried.leadIn >= shortestToStall || !std::isfinite(error))
            return best;
        last = error;
        const double growth = std::min(std::pow(error / aimedAt, 1 / order), mostGrowth);
        tried.leadIn = 2 * std::llround(std::ceil(growth * static_cast<double>(tried.leadIn) / 2));
        if (study.cost(tried).seconds > study.problem.heatCase.run.refinementTimeLimit)
            return best;
    }
    return tried.leadIn; // No pulse is skipped.
}

} // namespace beamheat
