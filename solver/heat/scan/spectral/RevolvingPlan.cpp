#include "heat/scan/spectral/RevolvingPlan.h"

#include "heat/physics/HeatReach.h"
#include "heat/scan/spectral/BeamEdge.h"
#include "heat/time/Revolution.h"
#include "light/BeamMotion.h"

namespace beamheat {

namespace {

/// Of the time in which a face cools the sample: a parabola follows the start over this much.
constexpr double firstCoolingShare = 0.25;

double driftShareOf(const HeatProblem &problem, bool isMeanOfTrain)
{
    constexpr double usual = 0.2;
    constexpr double besideMore = 0.1; // An edge's doubt, or a lead-in's error, needs the rest.
    if (RevolvingPlan::isExactFor(problem))
        return 0;
    return isMeanOfTrain || problem.heatCase.beams.front().profile == Profile::TopHat ? besideMore
                                                                                      : usual;
}

} // namespace

RevolvingPlan::RevolvingPlan(const HeatProblem &problem, const Timeline &timeline,
                             double refinement, double showsTurnsUntil,
                             std::optional<double> lastTurnsShown)
    : m_problem(problem), m_beam(problem.heatCase.beams.front()),
      m_driftShare(driftShareOf(problem, lastTurnsShown.has_value())),
      m_turn(1 / std::abs(revolutionRate(problem))),
      m_passing(timeToMove(m_beam, problem.heatCase.sample.spin, 0,
                           gridDetailOf(m_problem.heatCase), m_turn)),
      m_firstSpan(
          std::min({m_passing, 2 * timeline.shortest, firstCoolingShare * coolingTime(problem)}) /
          refinement),
      m_lit{problem.histories.front().start(),
            problem.histories.front().end(problem.heatCase.run.duration)}
{
    const auto add = [&](double from) {
        if (m_windows.empty() || from > m_windows.back().to + m_turn / 2)
            m_windows.push_back({from});
        m_windows.back().to = std::max(from, showsTurnsUntil) + m_turn;
    };
    const double last = std::max(m_lit.from, m_lit.to - lastTurnsShown.value_or(1) * m_turn);
    // After the first, they only draw the envelope of a probe's curve. An edge makes them dear.
    constexpr int forEnvelope = 5;
    constexpr int underEdge = 3;
    const int earlierWindows = problem.heatCase.probes.empty()     ? 1
                               : m_beam.profile == Profile::TopHat ? underEdge
                                                                   : forEnvelope;
    if (lastTurnsShown && showsTurnsUntil > 0)
        add(m_lit.from);
    for (int n = 0; !lastTurnsShown && n < earlierWindows; ++n)
        add(std::lerp(m_lit.from, last, 1.0 * n / earlierWindows));
    add(last);
    m_windows.back().to = problem.heatCase.run.duration;
}

bool RevolvingPlan::isExactFor(const HeatProblem &problem)
{
    return problem.isLinear() && problem.heatCase.layers.size() == 1;
}

double RevolvingPlan::quenchedShare() const
{
    return m_passing / (m_passing + coolingTime(m_problem));
}

/// Rows close in on the moments at which the beam passes a probe, or the start of its own track.
double RevolvingPlan::spanInWindow(double now) const
{
    constexpr double leastRadii = 1.2;
    constexpr double shareOfDistance = 0.6;
    constexpr double leastStridesInTurn = 6;
    const Case &heatCase = m_problem.heatCase;
    const Point2 centre = poseInSample(m_beam, heatCase.sample.spin, now).centre;
    const auto distanceTo = [&](Point2 point, double depth) {
        return std::hypot(point.x - centre.x, point.y - centre.y, depth);
    };
    const Material &material = heatCase.layers[mainLayerOf(heatCase)].material;
    const double diffusivity = material.conductivityInPlane.at(m_problem.initial()) /
                               (material.density * material.specificHeat.at(m_problem.initial()));
    double nearest = distanceTo(poseInSample(m_beam, heatCase.sample.spin, m_lit.from).centre,
                                std::sqrt(8 * diffusivity * std::max(now - m_lit.from, 0.0)));
    const double face = m_beam.face == Face::Front ? 0 : m_problem.thickness();
    for (const Probe &probe : heatCase.probes)
        nearest = std::min(nearest, distanceTo(probe.position, probe.depth - face));
    return std::min(m_passing * std::max(leastRadii, shareOfDistance * (nearest - flankOf(m_beam)) /
                                                         gridDetailOf(m_problem.heatCase)),
                    m_turn / leastStridesInTurn);
}

double RevolvingPlan::ontoEdge(double time) const
{
    for (const double edge : {m_lit.from, m_lit.to})
        if (Instant{time} - Instant{edge} == 0)
            return edge;
    return time;
}

double RevolvingPlan::longestSpan(double now, double suggested) const
{
    now = ontoEdge(now);
    constexpr double stridesInRun = 20;
    constexpr double agesInStride = 2; // After the light has come on, or gone off.
    const double ofRun = m_problem.heatCase.run.duration / stridesInRun;
    if (now < m_lit.from)
        return ofRun;
    const double age = now - (now < m_lit.to ? m_lit.from : m_lit.to);
    return std::min({ofRun, suggested, std::max(m_firstSpan, agesInStride * age)});
}

Stride RevolvingPlan::strideAfter(Instant now, Instant end, double suggested, bool showsTurns) const
{
    const RunSettings &run = m_problem.heatCase.run;
    const double time = ontoEdge(now.seconds());
    const double rounding = 1e-9 * m_passing;
    Instant landing = end;
    const auto consider = [&](double at, double margin) {
        if (Instant{at} - now > margin && landing - Instant{at} > margin)
            landing = {at};
    };
    consider(frameAfter(run, now).seconds(), 0);
    consider(m_lit.from, 0);
    consider(m_lit.to, 0);
    const auto window = std::ranges::upper_bound(m_windows, time + rounding, {}, &Interval::to);
    const bool isInWindow =
        showsTurns && (window == m_windows.end() || window->from <= time + rounding);
    if (showsTurns && window != m_windows.end())
        consider(isInWindow ? window->to : window->from, rounding);

    double wanted = longestSpan(time, suggested);
    if (isInWindow && time >= m_lit.from && time < m_lit.to)
        wanted = std::min({wanted, spanInWindow(time), spanTowardEdge(m_problem, time)});
    const double left = landing - now;
    const bool lands = left <= mostStretch * wanted;
    const double span = lands ? left : std::min(wanted, left / 2);
    return {.from = now,
            .to = lands ? landing : now + span,
            .span = span,
            .followsEdge = time == m_lit.from && m_problem.heatCase.layers.size() > 1,
            .lands = lands,
            .isReported = isInWindow};
}

double RevolvingPlan::workShare(const Stride &stride, double suggested) const
{
    constexpr double toRead = 0.35; // Measured.
    return std::lerp(toRead, 1.0,
                     std::min(stride.span / longestSpan(stride.from.seconds(), suggested), 1.0));
}

double RevolvingPlan::sumOverStrides(Instant now, double suggested, const StrideValue &value) const
{
    // What the start has stirred up fades as a power of its age, and strides grow with that.
    constexpr double growth = 0.85;
    constexpr int mostCounted = 5000; // The rest are taken at the last one's length.
    const Instant end{m_problem.heatCase.run.duration};
    const auto ageAt = [&](Instant time) {
        return std::max(time.seconds() - m_lit.from, m_passing);
    };
    const double firstAge = ageAt(now);
    // Before the run, and until the field has settled under the beam, that is the usual beginning.
    if (!isExactFor(m_problem) && (std::isinf(suggested) || firstAge == m_passing))
        suggested = m_passing * std::pow(firstAge / m_passing, growth);
    double sum = 0;
    for (int strides = 0; end - now > 0; ++strides) {
        const double longest = suggested * std::pow(ageAt(now) / firstAge, growth);
        const Stride stride = strideAfter(now, end, longest);
        const double own = value(stride, workShare(stride, longest));
        if (strides == mostCounted)
            return sum + own * (end - now) / stride.span;
        sum += own;
        now = stride.to;
    }
    return sum;
}

} // namespace beamheat
