#include "heat/time/StepPlan.h"

#include "light/BeamMotion.h"
#include "model/BeamGeometry.h"

namespace beamheat {

StepPlan::StepPlan(const HeatProblem &problem, const Timeline &timeline, double resolution,
                   double explicitStep, int finestMultiple, double cells)
    : m_problem(problem), m_timeline(timeline), m_resolution(resolution),
      m_explicitStep(explicitStep), m_finestMultiple(finestMultiple), m_cells(cells)
{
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
    const std::vector<double> &frames = heatCase.run.frameTimes;
    const auto frame =
        std::ranges::partition_point(frames, [&](double time) { return Instant{time} - now <= 0; });
    if (frame != frames.end())
        consider({*frame});
    if (const std::optional<Instant> edge = nextEdge(m_problem, now))
        consider(*edge);
    return landing;
}

double StepPlan::wantedSpan(Instant now, Instant landing, double sinceEdge) const
{
    const Case &heatCase = m_problem.heatCase;
    // These hold at resolution 1. They are empirical and set only the cost: the steps shrink with
    // the meshes, so the estimate sees their error.
    constexpr double shareOfAge = 0.7; // The response to an edge slows in proportion to its age.
    constexpr double stepsInRun = 40;
    constexpr double stepsInGaussianPulse = 14;
    constexpr double detailsInStep = 1.2; // How far a beam may move, in its finest details.
    // A response begins as √t, and a step across that has a large error until it is long past.
    const double stepsInShortest = m_problem.heldStep ? 16 : 4;
    const double first =
        m_timeline.shortest / stepsInShortest / std::pow(std::max(m_resolution, 1.0), 2);
    double span = std::min(std::max(first, shareOfAge * sinceEdge / m_resolution),
                           heatCase.run.duration / stepsInRun / m_resolution);
    for (std::size_t n = 0; n < heatCase.beams.size(); ++n) {
        const Beam &beam = heatCase.beams[n];
        const PowerHistory &history = m_problem.histories[n];
        if (history.powerBefore(landing) == 0 &&
            history.powerBefore(now + (landing - now) / 2) == 0)
            continue;
        if (history.isGaussian())
            span = std::min(span, history.pulseLength() / stepsInGaussianPulse / m_resolution);
        if (!isAtRest(beam, heatCase.sample.spin))
            span = timeToMove(beam, heatCase.sample.spin, now.seconds(),
                              detailsInStep * detailSize(beam) / m_resolution, span);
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

std::optional<Stride> StepPlan::after(Instant now) const
{
    if (Instant{m_problem.heatCase.run.duration} - now <= 0)
        return std::nullopt;
    const Instant landing = landingAfter(now);
    const double sinceEdge = now - lastEdge(m_problem, landing);
    const double wanted = wantedSpan(now, landing, now - lastSharpEdge(m_problem, landing));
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
                  .isReported = lands || m_timeline.resolves(sinceEdge + span)};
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
    return std::array{Stride{.from = stride.from,
                             .to = at,
                             .span = span,
                             .followsEdge = stride.followsEdge,
                             .isReported = m_timeline.resolves(at - lastEdge(m_problem, at))},
                      Stride{.from = at,
                             .to = stride.to,
                             .span = stride.span - span,
                             .lands = stride.lands,
                             .isReported = stride.isReported}};
}

bool StepPlan::isSearched(const Stride &stride) const
{
    if (m_problem.heldStep && !m_timeline.resolves(stride.from.seconds()))
        return false;
    const auto isLevel = [&](const PowerHistory &history) {
        return history.powerNear(stride.to, -stride.span) == history.powerBefore(stride.to);
    };
    return stride.to - lastEdge(m_problem, stride.to) > m_timeline.settling() || m_problem.moves ||
           !std::ranges::all_of(m_problem.histories, isLevel);
}

std::int64_t StepPlan::explicitSteps(double span) const
{
    const Case &heatCase = m_problem.heatCase;
    const double unit = heatCase.mesh ? 1 : m_finestMultiple * m_finestMultiple;
    const double least = heatCase.mesh && !heatCase.run.timeStep ? 16 : 1;
    return std::llround(unit * std::max(least, std::ceil(span / (unit * m_explicitStep) - 1e-6)));
}

StepPlan::Size StepPlan::size() const
{
    constexpr double mostCounted = 20000;
    Size size;
    Instant now;
    double began = 0;
    while (const std::optional<Stride> stride = after(now)) {
        size.explicitSteps +=
            m_explicitStep > 0 ? static_cast<double>(explicitSteps(stride->span)) : 0;
        now = stride->to;
        began = ++size.strides == mostCounted / 2 ? now.seconds() : began;
        if (size.strides == mostCounted) {
            double busyUntil = m_explicitStep > 0 ? m_problem.heatCase.run.duration : now.seconds();
            for (const PowerHistory &history : m_problem.histories)
                busyUntil = std::max(busyUntil, history.end(m_problem.heatCase.run.duration));
            const double factor = 1 + (busyUntil - now.seconds()) / (now.seconds() - began) / 2;
            return {factor * size.strides, factor * size.explicitSteps};
        }
    }
    return size;
}

} // namespace beamheat
