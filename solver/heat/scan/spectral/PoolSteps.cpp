#include "heat/scan/spectral/PoolSteps.h"

#include "heat/physics/HeatReach.h"
#include "light/BeamMotion.h"

// The numbers here set only the cost: both levels follow them, and their difference is the judge.
namespace beamheat {
namespace {

/// The last edge of the light before a stride ends, or the last turn of the beam.
Instant lastUpset(const HeatProblem &problem, const Stride &stride)
{
    const Beam &beam = problem.heatCase.beams.front();
    const Instant edge = stride.averages ? Instant{beam.start} : lastEdge(problem, stride.to);
    if (!beam.path)
        return edge;
    const double lit = std::min(stride.from.seconds() + stride.span / 2,
                                problem.histories.front().end(problem.heatCase.run.duration));
    const double turn =
        cornerAfter(beam, std::max(lit - beam.path->period / 2, 0.0)).value_or(HUGE_VAL);
    return turn < lit && turn > edge.seconds() ? Instant{turn} : edge;
}

} // namespace

/// A pool answers an upset in about the time that heat takes to cross it. What it then adds to the
/// field fades.
double stepsForPool(const HeatProblem &problem, const PoolReach &pool, const Stride &stride)
{
    // A fleeting one is thin, and adds the less.
    const double stepsInAnswer = pool.isFleeting ? 8 : 16;
    constexpr double lastingAnswers = 6;
    constexpr double unseenShare = 0.25; // In a lead-in, the heat need only go to the right place.
    const double size = pool.depth < problem.thickness() ? pool.depth : pool.aside;
    const double answer = size * size / meltDiffusivityOf(problem);
    const Instant upset = lastUpset(problem, stride);
    // A pool that is forming is smaller, and quicker.
    constexpr double formingShare = 0.25;
    const bool forms = upset.seconds() <= problem.heatCase.beams.front().start;
    const double age = std::max(stride.to - upset, forms ? formingShare * answer : answer);
    return stepsInAnswer * (stride.isReported ? 1 : unseenShare) * stride.span / age *
           std::sqrt(std::min(lastingAnswers * answer / age, 1.0));
}

} // namespace beamheat
