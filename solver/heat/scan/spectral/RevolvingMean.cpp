#include "heat/scan/spectral/RevolvingMean.h"

#include "heat/time/Revolution.h"
#include "light/BeamMotion.h"

namespace beamheat {
namespace {

/// The fewest after which the pulses fall on the same places again, and stray from those by under
/// `slip` of their pitch in all the `turns`; or else all of them.
double turnsInCycle(double pulsesInTurn, double turns, double slip)
{
    constexpr int mostTried = 1000;
    for (int cycle = 1; cycle < mostTried && cycle < turns; ++cycle)
        if (std::abs(std::remainder(cycle * pulsesInTurn, 1)) * turns / cycle < slip)
            return cycle;
    return turns;
}

} // namespace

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
    if (rate * (run.duration - train.start()) < leastTurns || !allowsMean(ofTrain, fineness) ||
        (fineness.pool && !fineness.pool->isFleeting))
        return nullptr;
    fineness.pool.reset();
    run.frameTimes = {run.duration};
    Beam &beam = continuous.beams.front();
    beam.power = beam.pulse->energy / train.period();
    beam.pulse.reset();
    beam.stop.reset();
    const double sweep =
        offsetRange(beam).to + (isRound(beam) ? 0 : std::max(beam.radius.x, beam.radius.y));
    const double pulsesInTurn = 1 / (rate * train.period());
    const double pitch = fullTurn / pulsesInTurn * sweep / detailSize(beam);
    // A pulse that misses a probe by half of the pitch p gives at least 1 − p²/2w² of the rise. One
    // that stops short of a top hat's edge loses in proportion to that.
    const bool hasEdge = beam.profile == Profile::TopHat;
    const double lost = hasEdge ? pitch : pitch * pitch / 2;
    constexpr double mostPitch = 0.7; // Beyond it the last turn's crests do not outline their hill.
    constexpr double slightShare = 0.05; // Of the tolerance, and within the search's own slack.
    std::optional<EarlierTurns> turns;
    fineness.lastTurnsShown = 1;
    if (!continuous.probes.empty() && lost > slightShare * run.tolerance) {
        if (pitch < mostPitch && isRound(beam))
            turns = {pulsesInTurn, lost, hasEdge};
        else
            fineness.lastTurnsShown = turnsInCycle(pulsesInTurn, rate * run.duration,
                                                   slightShare * run.tolerance / pitch);
    }
    auto mean = std::make_unique<const RevolvingMean>(std::move(continuous), fineness, turns);
    return mean->plan.revolving() && mean->plan.typicalLayout(false).isPossible() ? std::move(mean)
                                                                                  : nullptr;
}

RevolvingMean::RevolvingMean(Case continuous, Fineness fineness, std::optional<EarlierTurns> turns)
    : heatCase(std::move(continuous)), problem(heatCase), timeline(problem),
      plan(problem, timeline, fineness), earlierTurns(turns)
{
}

Instant RevolvingMean::handover() const
{
    constexpr double radii = 3;
    return {problem.histories.front().start() +
            std::max(radii * plan.revolving()->passingTime(), timeline.shortest)};
}

} // namespace beamheat
