#include "heat/scan/spectral/PoolSteps.h"

#include "heat/physics/HeatReach.h"
#include "heat/scan/spectral/TrackFrame.h"
#include "light/BeamMotion.h"

// The numbers here set only the cost: both levels follow them, and their difference is the judge.
namespace beamheat {
namespace {

/// The last time before `now` at which the beam turned back, or changed its velocity sharply.
std::optional<double> lastTurn(const Beam &beam, double now)
{
    if (beam.path->kind == PathKind::Line) {
        const auto turn = cornerAfter(beam, std::max(now - beam.path->period / 2, 0.0));
        return turn && *turn < now ? turn : std::nullopt;
    }
    constexpr double sharpTurn = 0.35; // About 20°.
    constexpr int mostLegs = 8; // Each has a stride of its own, so an earlier turn is long over.
    const std::vector<Path::Waypoint> &points = beam.path->waypoints;
    const std::ptrdiff_t passed =
        std::ranges::lower_bound(points, now, {}, &Path::Waypoint::time) - points.begin();
    for (std::ptrdiff_t n = passed - 1; n >= std::max<std::ptrdiff_t>(passed - mostLegs, 0); --n)
        if (legFrom(*beam.path, n).turn > sharpTurn)
            return points[n].time;
    return std::nullopt;
}

/// The last edge of the light before a stride ends, or the last turn of the beam. The end of a
/// Gaussian pulse is no edge to a pool.
Instant lastUpset(const HeatProblem &problem, const Stride &stride)
{
    const Beam &beam = problem.heatCase.beams.front();
    const PowerHistory &train = problem.histories.front();
    const Instant edge = stride.averages      ? Instant{beam.start}
                         : train.isGaussian() ? lightBegan(train, stride.from + stride.span / 2)
                                              : lastEdge(problem, stride.to);
    if (!beam.path)
        return edge;
    const double lit =
        std::min(stride.from.seconds() + stride.span / 2, train.end(problem.heatCase.run.duration));
    const std::optional<double> turn = lastTurn(beam, lit);
    return turn && *turn > edge.seconds() ? Instant{*turn} : edge;
}

bool isContinuousLine(const HeatProblem &problem)
{
    const std::optional<Path> &path = problem.heatCase.beams.front().path;
    return path && path->kind == PathKind::Line && !problem.histories.front().isPulsed();
}

/// A wall that the beam comes to, or leaves, passes through the pool's grid.
double stepsForWall(const HeatProblem &problem, const PoolReach &pool, const Stride &stride)
{
    // While the wall moves by the pool's half width. In a thin plate, latent heat counts for more.
    const double stepsInPool = pool.isThrough ? 25 : 7;
    const Case &heatCase = problem.heatCase;
    const auto clearance = [&](Instant time) {
        const Point2 centre = poseInSample(heatCase.beams.front(), heatCase.sample.spin,
                                           std::min(time.seconds(), followedUntil(problem)))
                                  .centre;
        return clearanceAt(heatCase.sample, std::hypot(centre.x, centre.y));
    };
    const double before = clearance(stride.from);
    const double after = clearance(stride.to);
    const double felt = (after > before || pool.isThrough ? pool.behind : pool.ahead) + pool.aside;
    const double share = std::clamp(2 - std::min(before, after) / felt, 0.0, 1.0);
    return stepsInPool * share * std::abs(after - before) / pool.aside;
}

} // namespace

std::optional<Instant> formingTime(const HeatProblem &problem, const PoolReach &pool, Instant now)
{
    const PowerHistory &train = problem.histories.front();
    if (pool.delay == 0 || now.seconds() < train.start())
        return std::nullopt;
    return lightBegan(train, now) + pool.delay;
}

Instant lightBegan(const PowerHistory &train, Instant now)
{
    return train.isPulsed()
               ? train.pulseStart(std::max<std::int64_t>(train.pulsesBegun(now) - 1, 0))
               : Instant{train.start()};
}

/// A pool answers an upset in about the time that heat takes to cross it. What it then adds to the
/// field fades.
double stepsForPool(const HeatProblem &problem, const PoolReach &pool, const Stride &stride,
                    bool isRead)
{
    // A fleeting one is thin, and adds the less.
    const double stepsInAnswer = pool.isFleeting ? 8 : 16;
    constexpr double lastingAnswers = 6;
    constexpr double unseenShare = 0.25; // In a lead-in, the heat need only go to the right place.
    const double size = pool.isThrough ? pool.aside : pool.depth;
    const double answer = size * size / meltDiffusivityOf(problem);
    Instant upset = lastUpset(problem, stride);
    bool forms = upset.seconds() <= problem.heatCase.beams.front().start;
    if (const std::optional<Instant> formed =
            formingTime(problem, pool, stride.from + stride.span / 2);
        formed && !stride.averages && *formed - upset > 0) {
        if (stride.to - *formed <= 0)
            return 0;
        upset = *formed;
        forms = true;
    }
    // A pool that is forming is smaller, and quicker.
    constexpr double formingShare = 0.25;
    const double age = std::max(stride.to - upset, forms ? formingShare * answer : answer);
    // Their error goes as the latent heat, and they cost far less than a second pass. On a line the
    // cells' error is the greater.
    const double forLatentHeat =
        pool.isFleeting || isContinuousLine(problem)
            ? 1
            : std::sqrt(std::max(latentShareOf(problem) / usualLatentShare, 1.0));
    const double forUpset = forLatentHeat * stepsInAnswer *
                            std::min(stride.span, stride.to - upset) / age *
                            std::sqrt(std::min(lastingAnswers * answer / age, 1.0));
    return (isRead ? 1 : unseenShare) * std::max(forUpset, stepsForWall(problem, pool, stride));
}

bool beginsAtTurn(const HeatProblem &problem, const Stride &stride)
{
    const Beam &beam = problem.heatCase.beams.front();
    const double from = stride.from.seconds();
    return beam.path && lastTurn(beam, from + stride.span / 2) > from - stride.span / 2;
}

/// That is what the last upset has left, and it spreads as it goes.
std::optional<double> stepsForWake(const HeatProblem &problem, const PoolReach &pool,
                                   const Stride &stride)
{
    constexpr double stepsInWidth = 3; // While the beam moves by as far as that has spread.
    constexpr Interval counts{0.7, 2}; // A second pass then has more than one.
    if (!isContinuousLine(problem))
        return std::nullopt;
    const double width =
        std::sqrt(pool.aside * pool.aside +
                  4 * meltDiffusivityOf(problem) * (stride.to - lastUpset(problem, stride)));
    const double distance =
        TrackFrame(problem, stride.from.seconds()).moveOn(problem, stride.to.seconds()).distance;
    return std::clamp(stepsInWidth * distance / width, counts.from, counts.to);
}

} // namespace beamheat
