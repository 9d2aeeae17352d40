#include "heat/run/ContinuousPass.h"

#include "heat/run/AxisRefiner.h"
#include "heat/run/LostPass.h"
#include "heat/run/SpectralModel.h"
#include "heat/run/SpectralTrials.h"
#include "heat/scan/spectral/ContinuousCost.h"
#include "heat/scan/spectral/SpectralReader.h"
#include "text/Errors.h"
#include "text/Wordings.h"

#include <utility>

namespace beamheat {
namespace {

/// Crosses a stride and reads it. False if its grids missed: the state and the reader are then as
/// they were, and will get finer ones.
bool crossWell(SpectralMarch &march, AxisRefiner &refiner, double warmScale, const Stride &stride,
               SpectralState &state, std::optional<SpectralReader> &reader)
{
    SpectralState before = state;
    const SpectralReader readBefore = *reader;
    if (stride.isReported)
        reader->cross(stride, state);
    else if (march.tryToCross(stride, state))
        reader->read(state);
    reader->requireForeseen();
    if (!refiner.mends(*reader, std::max(warmScale, reader->scale()), 0, state.now))
        return true;
    state = std::move(before);
    state.horizon = -1;
    reader.emplace(readBefore);
    return false;
}

} // namespace

PassOutcome runContinuousPass(const Study &study, const Progress &progress,
                              const SpectralFrames &frames, const Communicator &ranks, int threads,
                              RunObserver &observer)
{
    const HeatProblem &problem = study.problem;
    const Resolution &resolution = progress.resolution;
    const RunSettings &run = problem.heatCase.run;
    SpectralPlan plan(problem, study.timeline, finenessOf(study, progress));
    SpectralMarch march(problem, plan, ranks, threads);
    std::optional<SpectralReader> reader(march);
    AxisRefiner refiner(plan, problem);
    const SpectralCost cost = spectralCost(study, resolution);
    const double seconds = spectralSeconds(cost, threads);
    observer.expect(spectralOutlook(study, seconds, {}));

    SpectralState state = reader->start();
    int framesWritten = 0;
    const auto handOn = [&] {
        for (const HistoryRow &row : std::exchange(reader->rows, {}))
            observer.historyRow(row);
        for (; framesWritten < std::ssize(run.frameTimes) &&
               Instant{run.frameTimes[framesWritten]} - state.now <= 0;
             ++framesWritten)
            frames.write(march, state, framesWritten, run.frameTimes[framesWritten], observer);
    };
    handOn();
    const Instant end{run.duration};
    const Instant trailFormed = endOfTrial(problem, plan); // Until then the field gets rougher.
    double fraction = 0;
    const ContinuousCost work(problem, plan);
    for (double done = 0; end - state.now > 0;) {
        if (state.now - trailFormed >= 0)
            march.beginThinning();
        const Stride stride = plan.strideAfter(state, end);
        const double share =
            plan.revolving() ? plan.revolving()->workShare(stride, state.suggested) : 1;
        if (!crossWell(march, refiner, progress.warmScale, stride, state, reader))
            continue;
        handOn();
        const double ofPool = plan.secondsForPool(stride);
        const GridSize grid = state.plannedGrid();
        done += share * (plan.secondsFor(stride, grid) - ofPool) + work.secondsToLay(grid) +
                (state.hasMelt(ranks) ? ofPool : 0);
        const double whole = done + work.secondsFrom(state) +
                             cost.secondsForFrame * static_cast<double>(run.frameTimes.size());
        fraction = std::max(fraction, (done + cost.secondsForFrame * framesWritten) / whole);
        // The error counts against the last rise. A revolving beam's is far off, and its first
        // strides have the largest errors.
        const double scale = std::lerp(std::max(study.heating.rise, reader->scale()),
                                       reader->scale(), std::sqrt(fraction));
        const double perKelvin =
            (plan.revolving() ? std::sqrt(fraction) : 1) / (run.tolerance * scale);
        const SpectralStanding now{
            .fraction = fraction,
            .errorShare = state.drift + (reader->isEdgeInDoubt() || progress.edgeStalls
                                             ? 0
                                             : perKelvin * (reader->error() + reader->unseen())),
            .passingShare = perKelvin * (reader->passingError() + reader->unseen()),
            .hasPool = plan.fineness().pool.has_value(),
            .isAimed = progress.isAimed()};
        giveUpIfLost(study, progress, now, reader->gridError().times(reader->scale() / scale),
                     plan.fineness().axes);
        observer.expect(spectralOutlook(study, seconds, now));
        observer.progress(fraction);
        if (observer.poll() == RunObserver::Request::Stop)
            throw Cancelled();
    }
    PassOutcome outcome = outcomeOf(*reader);
    outcome.axesReached = plan.fineness().axes;
    outcome.result.errorEstimate =
        reader->error() + reader->unseen() + state.drift * run.tolerance * reader->scale();
    if (plan.revolving() && plan.revolving()->skipsTurns() && !problem.heatCase.probes.empty())
        outcome.result.warnings.add(notice("turns_skipped"));
    return outcome;
}

} // namespace beamheat
