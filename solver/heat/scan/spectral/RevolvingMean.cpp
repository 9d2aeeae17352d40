#include "heat/scan/spectral/RevolvingMean.h"

#include "heat/time/Revolution.h"
#include "light/BeamMotion.h"

namespace beamheat {

std::unique_ptr<const RevolvingMean> RevolvingMean::of(const HeatProblem &ofTrain,
                                                       Fineness fineness)
{
    constexpr double leastTurns = 0.5;
    const PowerHistory &train = ofTrain.histories.front();
    Case continuous = ofTrain.heatCase;
    RunSettings &run = continuous.run;
    run.duration = std::min(run.duration, train.end(run.duration) + train.period());
    const double rate = std::abs(revolutionRate(ofTrain));
    // A pool that lasts could not be handed over, and the mean knows no fleeting one.
    if (rate * (run.duration - train.start()) < leastTurns ||
        (fineness.pool && !fineness.pool->isFleeting))
        return nullptr;
    fineness.pool.reset();
    run.frameTimes = {run.duration};
    Beam &beam = continuous.beams.front();
    beam.power = beam.pulse->energy / train.period();
    beam.pulse.reset();
    beam.stop.reset();
    // The last turn holds a probe's highest crest, unless one before struck it more squarely. A
    // pulse that misses by half of the pitch p gives at least 1 − p²/2w² of the rise.
    const double sweep =
        offsetRange(beam).to + (isRound(beam) ? 0 : std::max(beam.radius.x, beam.radius.y));
    const double pitch = fullTurn * rate * train.period() * sweep / detailSize(beam);
    // One that stops short of a top hat's edge loses in proportion to that.
    const double lost = beam.profile == Profile::TopHat ? pitch : pitch * pitch / 2;
    if (!continuous.probes.empty() && lost > RevolvingPlan::missedShare * run.tolerance)
        fineness.showsTurnsUntil = run.duration;
    auto mean = std::make_unique<const RevolvingMean>(std::move(continuous), fineness);
    return mean->plan.revolving() && mean->plan.typicalLayout(false).isPossible() ? std::move(mean)
                                                                                  : nullptr;
}

RevolvingMean::RevolvingMean(Case continuous, Fineness fineness)
    : heatCase(std::move(continuous)), problem(heatCase), timeline(problem),
      plan(problem, timeline, fineness)
{
}

Instant RevolvingMean::handover() const
{
    constexpr double radii = 3;
    return {problem.histories.front().start() +
            std::max(radii * plan.revolving()->passingTime(), timeline.shortest)};
}

} // namespace beamheat
