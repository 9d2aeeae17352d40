#include "heat/time/StepPlan.h"

#include "heat/physics/HeatReach.h"
#include "light/BeamMotion.h"
#include "model/BeamGeometry.h"

namespace beamheat {
namespace {

// These hold at resolution 1. They are empirical and set only the cost: the steps shrink with the
// meshes, so the estimate sees their error.
constexpr double shareOfAge = 0.7; ///< The response to an edge slows in proportion to its age.
constexpr double stepsInRun = 40;  ///< Which draw its curves.
constexpr double stepsInUnseenCycle = 4;
constexpr double stepsInGaussianPulse = 14;
constexpr double detailsInStep = 1.2;    ///< How far a beam may move, in its finest details.
constexpr double aimedRoughness = 0.016; ///< See `spanForError`.
/// A beam that outruns its heat needs steps up to this much shorter than one that creeps.
constexpr double mostShortening = 3;

} // namespace

StepPlan::StepPlan(const HeatProblem &problem, const Timeline &timeline, double resolution,
                   double explicitStep, int finestMultiple, double cells, PulseWindows windows)
    : m_problem(problem), m_timeline(timeline), m_resolution(resolution),
      m_explicitStep(explicitStep), m_finestMultiple(finestMultiple), m_cells(cells),
      m_windows(std::move(windows)),
      m_longest(problem.heatCase.run.duration / stepsInRun / resolution),
      m_diffusivity(
          mostDiffusivity(problem.heatCase, &Material::conductivityInPlane, problem.initial()))
{
}

StepPlan StepPlan::forUnseenCycle() const
{
    StepPlan plan = *this;
    // On a fixed mesh no error sizes the strides.
    if (!m_problem.heatCase.mesh)
        plan.m_longest *= stepsInRun / stepsInUnseenCycle;
    return plan;
}

const PulseWindows::Skip *StepPlan::averagedAfter(Instant now) const
{
    const PulseWindows::Skip *skip = m_windows.skipAfter(now);
    return skip && skip->to - now > 0 ? skip : nullptr;
}

Instant StepPlan::landingAfter(Instant now) const
{
    const Case &heatCase = m_problem.heatCase;
    Instant landing{heatCase.run.duration};
    const auto consider = [&](Instant time) {
        if (time - now > 0 && landing - time >= 0)
            landing = time;
    };
    for (const Beam &beam : heatCase.beams) {
        // A corner within rounding of the end or a frame needs no stride of its own.
        const std::optional<double> corner = cornerAfter(beam, now.seconds());
        if (corner && *corner < heatCase.run.duration * (1 - 1e-12))
            consider({*corner});
    }
    consider(frameAfter(heatCase.run, now));
    if (const std::optional<Instant> change = m_windows.changeAfter(now))
        consider(*change);
    if (const std::optional<Instant> edge =
            averagedAfter(now) ? std::nullopt : nextEdge(m_problem, now))
        consider(*edge);
    // A measured time within rounding of another landing needs no stride of its own.
    constexpr double rounding = 1e-12;
    const std::vector<double> &measured = m_timeline.measuredTimes;
    const auto row = std::ranges::upper_bound(measured, now.seconds() * (1 + rounding));
    if (row != measured.end() && *row < landing.seconds() * (1 - rounding))
        consider({*row});
    return landing;
}

double StepPlan::spanByAge(double age, bool isSinceStart) const
{
    // A response begins as √t, and a step across that has a large error until it is long past.
    const double stepsInShortest = m_problem.heldStep && isSinceStart ? 16 : 4;
    const double first =
        m_timeline.shortest / stepsInShortest / std::pow(std::max(m_resolution, 1.0), 2);
    return std::max(first, shareOfAge * age / m_resolution);
}

/// Conduction only smooths a field, so until the next edge its third derivative does not grow: a
/// stride of this span need never be taken again.
double StepPlan::spanForError(const Stride &stride, double roughness) const
{
    if (m_explicitStep > 0 || m_problem.heatCase.mesh || !(roughness >= 0))
        return 0;
    // Growth comes in steps, so that rounding does not move a stride.
    constexpr double stepsInDoubling = 4;
    constexpr double mostDoublings = 6;
    constexpr double glidingGain = 1.6; // The error constant of TR-BDF2, over that of such a step.
    const double aimed = (stride.glides ? glidingGain : 1) * aimedRoughness;
    const double doublings = std::log2(std::cbrt(aimed / roughness) / m_resolution);
    return stride.span *
           std::exp2(std::floor(stepsInDoubling * std::min(doublings, mostDoublings)) /
                     stepsInDoubling);
}

bool StepPlan::isLit(std::size_t beam, Instant now, Instant landing) const
{
    const PowerHistory &history = m_problem.histories[beam];
    return (history.isPulsed() && averagedAfter(now)) || history.powerBefore(landing) != 0 ||
           history.powerBefore(now + (landing - now) / 2) != 0;
}

bool StepPlan::glides(Instant now, Instant landing, double span, double sinceEdge) const
{
    constexpr double settlingStrides = 2; // Which damp what an edge or a corner has stirred up.
    constexpr double leastDetails = detailsInStep / mostShortening / 2;
    const double settled = now.seconds() - settlingStrides * span;
    if (!m_problem.moves || sinceEdge < settlingStrides * span)
        return false;
    const Case &heatCase = m_problem.heatCase;
    bool isPaced = false;
    for (std::size_t n = 0; n < heatCase.beams.size(); ++n) {
        const Beam &beam = heatCase.beams[n];
        if (!landsOnCorners(beam) ||
            cornerAfter(beam, settled).value_or(heatCase.run.duration) <= now.seconds())
            return false;
        isPaced |= isLit(n, now, landing) && !isAtRest(beam, heatCase.sample.spin) &&
                   timeToMove(beam, heatCase.sample.spin, now.seconds(),
                              leastDetails * detailSize(beam) / m_resolution, span) < span;
    }
    return isPaced;
}

/// The spot's heat settles to a new velocity within a time that is short in a good conductor. A
/// stride that begins there and outlasts it has an error that does not extrapolate.
double StepPlan::spanAfterTurn(const Beam &beam, Instant now, double span) const
{
    constexpr double firstShare = 0.25;
    constexpr double growth = 1.5; // Of the time since the turn.
    const std::optional<double> turn = sharpTurnWithin(beam, {now.seconds() - span, now.seconds()});
    const double settling = std::pow(detailSize(beam), 2) / (8 * m_diffusivity) / m_resolution;
    return turn && m_explicitStep == 0
               ? std::min(span,
                          std::max({firstShare * span, settling, growth * (now.seconds() - *turn)}))
               : span;
}

double StepPlan::wantedSpan(Instant now, Instant landing, double planned, double suggested) const
{
    const Case &heatCase = m_problem.heatCase;
    double span = std::min(std::max(planned, suggested), m_longest);
    const bool averages = averagedAfter(now) != nullptr;
    for (std::size_t n = 0; n < heatCase.beams.size(); ++n) {
        const Beam &beam = heatCase.beams[n];
        const PowerHistory &history = m_problem.histories[n];
        if (!isLit(n, now, landing))
            continue;
        if (history.isGaussian() && !averages)
            span = std::min(span, history.pulseLength() / stepsInGaussianPulse / m_resolution);
        if (isAtRest(beam, heatCase.sample.spin))
            continue;
        const auto timeFor = [&](double details) {
            return timeToMove(beam, heatCase.sample.spin, now.seconds(),
                              details * detailSize(beam) / m_resolution, span);
        };
        span = timeFor(detailsInStep);
        if (suggested > 0 && suggested < span)
            span = std::max(suggested, timeFor(detailsInStep / mostShortening));
        span = spanAfterTurn(beam, now, span);
    }
    if (m_explicitStep == 0)
        return span;
    // Strides are short enough to cancel between, and hold whole steps of a size that was given.
    constexpr double leastStepsInStride = 16;
    constexpr double cellUpdatesInStride = 5e7;
    span = std::min(span,
                    m_explicitStep * std::max(leastStepsInStride, cellUpdatesInStride / m_cells));
    const bool keepsStep = heatCase.run.timeStep && heatCase.mesh;
    return keepsStep ? m_explicitStep * std::max(1.0, std::floor(span / m_explicitStep)) : span;
}

std::optional<Stride> StepPlan::after(Instant now, double suggested) const
{
    if (Instant{m_problem.heatCase.run.duration} - now <= 0)
        return std::nullopt;
    const Instant landing = landingAfter(now);
    // Every other edge lies in a window. The mean power takes over from heat half a period old.
    const PulseWindows::Skip *averaged = averagedAfter(now);
    const double sinceEdge = now - (averaged ? averaged->from : lastEdge(m_problem, landing));
    const double age =
        averaged ? sinceEdge + m_windows.period() / 2 : now - lastSharpEdge(m_problem, landing);
    const PulseWindows::Skip *skip = m_windows.skipAfter(now);
    const bool isFresh = sinceEdge == 0 || (skip && skip->to - now == 0);
    const double wanted =
        wantedSpan(now, landing, spanByAge(age, age >= now.seconds()), isFresh ? 0 : suggested);
    const double left = landing - now;
    // An implicit step stretches rather than leave a sliver. Explicit ones allow for rounding
    // alone.
    const double stretch = m_explicitStep > 0 ? 1 + 1e-6 : 1.1;
    const bool lands = left <= wanted * stretch;
    const double span = lands ? left : left < 2 * wanted && m_explicitStep == 0 ? left / 2 : wanted;
    return Stride{.from = now,
                  .to = lands ? landing : now + span,
                  .span = span,
                  .followsEdge = sinceEdge == 0,
                  .lands = lands,
                  .isReported = lands || m_timeline.resolves(sinceEdge + span),
                  .averages = averaged != nullptr,
                  .glides = glides(now, landing, span, sinceEdge)};
}

std::optional<std::array<Stride, 2>> StepPlan::cut(const Stride &stride, double share) const
{
    if (m_explicitStep > 0) { // A step of a size that was given stays whole.
        const auto steps = static_cast<double>(explicitSteps(stride.span));
        share = std::round(share * steps) / steps;
    }
    const double span = share * stride.span;
    const Instant at = stride.from + span;
    if (!(share > 0 && share < 1 && at - stride.from > 0 && stride.to - at > 0))
        return std::nullopt;
    return std::array{
        Stride{.from = stride.from,
               .to = at,
               .span = span,
               .followsEdge = stride.followsEdge,
               .isReported = stride.averages || m_timeline.resolves(at - lastEdge(m_problem, at)),
               .averages = stride.averages,
               .glides = stride.glides},
        Stride{.from = at,
               .to = stride.to,
               .span = stride.span - span,
               .lands = stride.lands,
               .isReported = stride.isReported,
               .averages = stride.averages,
               .glides = stride.glides}};
}

bool StepPlan::isSearched(const Stride &stride) const
{
    if (m_problem.heldStep && !m_timeline.resolves(stride.from.seconds()))
        return false;
    const auto isLevel = [&](const PowerHistory &history) {
        return history.powerNear(stride.to, -stride.span) == history.powerBefore(stride.to);
    };
    const auto passesBy = [&](const Beam &beam) {
        constexpr double leastDetails = 0.1; // Over less, a moving beam heats as one at rest.
        return timeToMove(beam, m_problem.heatCase.sample.spin, stride.from.seconds(),
                          leastDetails * detailSize(beam), stride.span) < stride.span;
    };
    return stride.averages || stride.to - lastEdge(m_problem, stride.to) > m_timeline.settling() ||
           std::ranges::any_of(m_problem.heatCase.beams, passesBy) ||
           !std::ranges::all_of(m_problem.histories, isLevel);
}

std::int64_t StepPlan::explicitSteps(double span) const
{
    const Case &heatCase = m_problem.heatCase;
    const double unit = heatCase.mesh ? 1 : m_finestMultiple * m_finestMultiple;
    const double least = heatCase.mesh && !heatCase.run.timeStep ? 16 : 1;
    return std::llround(unit * std::max(least, std::ceil(span / (unit * m_explicitStep) - 1e-6)));
}

/// How many strides are usually taken for one of the plan.
double StepPlan::expectedFor(const Stride &stride, double smoothTime) const
{
    constexpr double afterEdge = 0.5;
    constexpr double afterStart = 1.5; // Errors count against a rise that is still small.
    constexpr double inCycle = 0.35;   // They count against all that has built up.
    constexpr double whileSmooth = 0.15;
    constexpr double underQuickBeam = 1.7;
    if (m_explicitStep > 0 || m_problem.heatCase.mesh || stride.lands)
        return 1;
    const double age = stride.from - lastSharpEdge(m_problem, stride.to);
    const double byAge = spanByAge(age, age >= stride.from.seconds());
    if (m_problem.moves &&
        stride.span < std::min(stride.averages ? m_longest : byAge, m_longest) / 2)
        return underQuickBeam;
    if (byAge >= m_longest)
        return 1;
    if (age < smoothTime && !stride.averages)
        return whileSmooth;
    if (m_problem.isSettled())
        return inCycle;
    return age >= stride.from.seconds() && !m_problem.moves ? afterStart : afterEdge;
}

/// A melt forms a little after the light comes on, and outlasts it for a while.
bool StepPlan::mayHoldMelt(const Stride &stride) const
{
    constexpr double delayShare = 0.05; // These two are of the time for which it is lit.
    constexpr double lingeringShare = 0.3;
    const double age = stride.to - lastSharpEdge(m_problem, stride.to);
    return std::ranges::any_of(m_problem.histories, [&](const PowerHistory &history) {
        const double lit = history.isPulsed()
                               ? history.pulseLength()
                               : history.end(m_problem.heatCase.run.duration) - history.start();
        return history.powerBefore(stride.to) > 0 ? age > delayShare * lit
                                                  : age < lingeringShare * lit;
    });
}

double StepPlan::workFor(const Stride &stride, const RoughHeating &heating) const
{
    constexpr double forMelt = 4;     // It needs conjugate gradients in each of several iterations.
    constexpr double forFreezing = 2; // The front then sweeps through the whole pool.
    const bool melts =
        heating.melts && m_explicitStep == 0 && !stride.averages && mayHoldMelt(stride);
    const double ordinary = expectedFor(stride, heating.smoothTime);
    if (!melts)
        return ordinary;
    const auto isDark = [&](const PowerHistory &history) {
        return history.powerBefore(stride.to) == 0;
    };
    return ordinary * forMelt *
           (std::ranges::all_of(m_problem.histories, isDark) ? forFreezing : 1);
}

StepPlan::Size StepPlan::size(const RoughHeating &heating) const
{
    constexpr double mostCounted = 20000;
    Size size;
    Instant now;
    double began = 0;
    while (const std::optional<Stride> stride = after(now)) {
        size.explicitSteps +=
            m_explicitStep > 0 ? static_cast<double>(explicitSteps(stride->span)) : 0;
        size.work += workFor(*stride, heating);
        now = stride->to;
        began = ++size.strides == mostCounted / 2 ? now.seconds() : began;
        if (size.strides == mostCounted) {
            double busyUntil = m_explicitStep > 0 ? m_problem.heatCase.run.duration : now.seconds();
            for (const PowerHistory &history : m_problem.histories)
                busyUntil = std::max(busyUntil, history.end(m_problem.heatCase.run.duration));
            const double factor = 1 + (busyUntil - now.seconds()) / (now.seconds() - began) / 2;
            return {factor * size.strides, factor * size.explicitSteps, factor * size.work};
        }
    }
    return size;
}

} // namespace beamheat
