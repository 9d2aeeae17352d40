#include "heat/run/RevolvingPass.h"

#include "heat/run/Outlook.h"
#include "heat/run/SpectralModel.h"
#include "heat/scan/spectral/SpectralReader.h"
#include "text/Errors.h"
#include "text/Wordings.h"

#include <utility>

namespace beamheat {
namespace {

double driftShareOf(const HeatProblem &problem)
{
    return problem.isLinear() ? 0 : RevolvingPlan::driftShare;
}

/// From one stride over all the light that is left, which is rough. Zero if that does not settle.
double roughScale(const HeatProblem &problem, SpectralMarch &march, SpectralState state)
{
    const Instant end{problem.histories.front().end(problem.heatCase.run.duration)};
    try {
        if (end - state.now > 0)
            march.cross({.from = state.now, .to = end, .span = end - state.now}, state);
    } catch (const BeyondSpectralGrids &) {
        return 0;
    }
    return march.table.rise(state.fine().largestPotential).value;
}

/// False if a long stride did not settle, or seemed to melt. The state is then as it was.
bool tryToPassOver(SpectralReader &reader, const Stride &stride, SpectralState &state,
                   const RevolvingPlan &plan)
{
    SpectralState before = state;
    try {
        reader.passOver(stride, state);
        return true;
    } catch (const BeyondSpectralGrids &) {
        if (stride.span < plan.passingTime())
            throw;
    }
    state = std::move(before);
    return false;
}

} // namespace

Resolution afterRevolvingTrials(const Study &study, Resolution resolution,
                                const Communicator &ranks, int threads, RunObserver &observer)
{
    constexpr int mostTrials = 3;
    constexpr double radii = 5;
    constexpr double allowedShare = 0.6; // These two of the tolerance.
    constexpr double aimedShare = 0.45;
    constexpr double order = 2.5;
    constexpr Interval gains{1.15, 2};
    const HeatProblem &problem = study.problem;
    const RunSettings &run = problem.heatCase.run;
    std::optional<double> lastScale;
    for (int trial = 0; trial < mostTrials; ++trial) {
        const SpectralPlan plan(problem, study.timeline, finenessOf(study, resolution));
        SpectralMarch march(problem, plan, ranks, threads);
        SpectralReader reader(problem, plan, march, ranks);
        const Instant end{
            std::min(problem.histories.front().start() + radii * plan.revolving()->passingTime(),
                     run.duration)};
        SpectralState state = reader.start();
        while (end - state.now > 0) {
            if (observer.poll() == RunObserver::Request::Stop)
                throw Cancelled();
            reader.passOver(plan.strideAfter(state, end), state);
        }
        if (reader.error() <= allowedShare * run.tolerance * reader.scale())
            break;
        if (!lastScale)
            lastScale = ranks.max(roughScale(problem, march, state));
        // The error grows a little as the sample warms.
        constexpr double growth = 0.25;
        const double warming = std::max(*lastScale / reader.scale(), 1.0);
        const double share =
            reader.error() / (run.tolerance * reader.scale()) * std::pow(warming, growth - 1);
        if (share <= allowedShare)
            break;
        resolution.space *=
            std::clamp(std::pow(share / aimedShare, 1 / order), gains.from, gains.to);
    }
    return resolution;
}

PassOutcome runRevolvingPass(const Study &study, const Resolution &resolution,
                             const SpectralFrames &frames, const Communicator &ranks, int threads,
                             RunObserver &observer)
{
    const HeatProblem &problem = study.problem;
    const RunSettings &run = problem.heatCase.run;
    const SpectralPlan plan(problem, study.timeline, finenessOf(study, resolution));
    SpectralMarch march(problem, plan, ranks, threads);
    SpectralReader reader(problem, plan, march, ranks);
    const double seconds = spectralSeconds(spectralCost(study, resolution), threads);
    observer.expect(spectralOutlook(study, seconds, 0));

    SpectralState state = reader.start();
    int framesWritten = 0;
    const auto handOn = [&] {
        for (const HistoryRow &row : std::exchange(reader.rows, {}))
            observer.historyRow(row);
        for (; framesWritten < std::ssize(run.frameTimes) &&
               Instant{run.frameTimes[framesWritten]} - state.now <= 0;
             ++framesWritten)
            frames.write(march.pictureOf(state.fine()), framesWritten,
                         run.frameTimes[framesWritten], observer);
    };
    handOn();
    const Instant end{run.duration};
    double fraction = 0;
    constexpr double backOff = 3;     // From a stride that did not settle,
    constexpr double recovery = 1.05; // and back toward it with each that does.
    double longest = HUGE_VAL;
    for (double done = 1; end - state.now > 0; ++done) {
        const Stride stride = plan.strideAfter(state, end);
        if (stride.isReported)
            reader.cross(stride, state);
        else if (!tryToPassOver(reader, stride, state, *plan.revolving()))
            longest = state.suggested = stride.span / backOff;
        state.suggested = std::min(state.suggested, longest *= recovery);
        handOn();
        const double left = plan.revolving()->stridesFrom(state.now, state.suggested);
        fraction = std::max(fraction, done / (done + left));
        // The error counts against the last rise, which early on is not yet known.
        const double share = reader.error() / (run.tolerance * reader.scale());
        observer.expect(
            spectralOutlook(study, seconds, share * std::sqrt(fraction) + driftShareOf(problem)));
        observer.progress(fraction);
        if (observer.poll() == RunObserver::Request::Stop)
            throw Cancelled();
    }
    PassOutcome outcome{.result = reader.result()};
    outcome.result.errorEstimate =
        reader.error() + reader.unseen() + driftShareOf(problem) * run.tolerance * reader.scale();
    if (plan.revolving()->skipsTurns() && !problem.heatCase.probes.empty())
        outcome.result.warnings.add(notice("turns_skipped"));
    return outcome;
}

} // namespace beamheat
