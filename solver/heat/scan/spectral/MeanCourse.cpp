#include "heat/scan/spectral/MeanCourse.h"

#include "heat/scan/spectral/StepSeconds.h"
#include "heat/scan/spectral/StrideTrace.h"

namespace beamheat {

MeanCourse::MeanCourse(SpectralMarch &march, const RevolvingMean *revolving, SpectralState start,
                       double ripple, std::vector<CrestOutline> &outlines, Beat beat)
    : m_problem(march.problem), m_march(march), m_revolving(revolving), m_ripple(ripple),
      m_spread(m_problem, march.plan.penetration()), m_outlines(outlines), m_beat(std::move(beat)),
      m_latest(std::move(start))
{
    if (revolving)
        m_revolvingMarch
            .emplace(revolving->problem, revolving->plan, march.ranks, march.threads,
                     march.medium.ofMean)
            .beginThinning();
    m_latest.changeOver(true);
    m_recent = m_latest;
    m_kept = {m_latest};
}

SpectralMarch &MeanCourse::marchAt(Instant time)
{
    return m_revolving && time - m_revolving->handover() >= 0 ? *m_revolvingMarch : m_march;
}

void MeanCourse::reach(Instant time)
{
    advance(m_latest, time, true);
}

SpectralState MeanCourse::branch(Instant time, Instant end)
{
    reach(time);
    const auto isEarlier = [&](const SpectralState &kept) { return time - kept.now >= 0; };
    const SpectralState &kept =
        isEarlier(m_latest) ? m_latest : *(std::ranges::partition_point(m_kept, isEarlier) - 1);
    if (!isEarlier(m_recent) || kept.now - m_recent.now > 0)
        m_recent = kept;
    if (std::optional<SpectralState> patch = patchOf(onwardTo(time), end))
        return std::move(*patch);
    SpectralState state = m_recent;
    state.changeOver(false);
    return state;
}

const SpectralState &MeanCourse::onwardTo(Instant time)
{
    advance(m_recent, time, false);
    return m_recent;
}

std::optional<SpectralState> MeanCourse::patchOf(SpectralState state, Instant end)
{
    const Interval window{state.now.seconds(), end.seconds()};
    const auto layouts = m_march.plan.patchLayouts(window, state.meanSince->seconds());
    // A melt may reach beyond any patch.
    if (!layouts || state.hasMelt(m_march.ranks))
        return std::nullopt;
    SpectralMarch &march = marchAt(state.now);
    const GridSize grid = state.plannedGrid();
    std::optional<SpectralState> patch =
        march.ontoPatches(std::move(state), end, m_march.thinned(*layouts));
    m_beat(march.plan.knotSteps(window, SpectralPlan::fine) * secondsForStep(m_problem, grid));
    return patch;
}

double MeanCourse::sharedError() const
{
    return m_drift * m_problem.heatCase.run.tolerance *
           m_march.ranks.max(m_march.scaleOf(m_latest.fine()));
}

void MeanCourse::advance(SpectralState &state, Instant time, bool isNew)
{
    const PowerHistory &train = m_problem.histories.front();
    const double spacing =
        (train.end(m_problem.heatCase.run.duration) - train.start()) / keptStates;
    while (time - state.now > 0) {
        SpectralMarch &march = marchAt(state.now);
        const bool handsOver = &marchAt(time) != &march;
        const Instant end = handsOver ? m_revolving->handover() : time;
        const Stride stride =
            isNew || !march.plan.revolving()
                ? march.plan.strideAfter(state, end)
                : march.plan.revolving()->strideAfter(state.now, end, state.suggested, false);
        if (isNew && m_march.plan.seeksCrests())
            crossWithGuides(march, stride, state);
        else
            march.tryToCross(stride, state);
        m_beat(march.plan.secondsFor(stride, state.plannedGrid()));
        m_drift = std::max(m_drift, state.drift);
        if (&marchAt(state.now) != &march) {
            state.horizon = -1;
            state.suggested = m_revolving->plan.revolving()->firstSpan();
        }
        if (isNew && state.now - m_kept.back().now >= spacing)
            for (SpectralField &field : m_kept.emplace_back(state).levels)
                field.ahead.reset(); // It is four times the field's size.
    }
}

void MeanCourse::crossWithGuides(SpectralMarch &march, const Stride &stride, SpectralState &state)
{
    // Between the turns that are shown, only the end of a stride is known.
    const bool isTraced = !march.plan.revolving() || stride.isReported;
    if (!isTraced && !march.tryToCross(stride, state))
        return;
    StrideTrace trace(guidesOf(state.fine()));
    if (isTraced)
        march.cross(stride, state, [&](const SpectralField &field) { trace.add(guidesOf(field)); });
    trace.agree(march.ranks);
    constexpr int guidesInStride = 8; // A line between two then misses a hill's top by 0.5 %.
    for (std::size_t target = 0; target < m_outlines.size(); ++target)
        for (int n = isTraced ? 1 : guidesInStride; n <= guidesInStride; ++n)
            m_outlines[target].addGuide((stride.from + stride.span * n / guidesInStride).seconds(),
                                        trace.at(target, 1.0 * n / guidesInStride));
}

std::vector<double> MeanCourse::guidesOf(const SpectralField &field) const
{
    // A probe's guide errs on the high side, so that no passing of the beam is overlooked.
    constexpr double rippleMargin = 1.25;
    constexpr double meanMargin = 1.02;
    const Case &heatCase = m_problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    const BeamPose pose = poseInSample(beam, heatCase.sample.spin, field.now.seconds());
    const SpectralPicture picture = m_march.pictureOf(field);
    const std::vector<double> rises = Targets(m_problem, picture, field.now).rises;
    const PulseGains *gains = m_march.medium.ofMean.get();
    const auto withHeat = [&](double rise, double heat) {
        if (gains && heat > 0)
            heat *= gains->factorAt(rise, heat / m_ripple) / gains->factorAt(0, 1);
        constexpr int iterations = 4; // The specific heat hardly changes over a guide's error.
        const Material &material = heatCase.layers[mainLayerOf(heatCase)].material;
        const double from = m_problem.initial() + rise;
        double gain = 0;
        for (int n = 0; n < iterations; ++n)
            gain = heat / (material.density * material.specificHeat.meanBetween(from, from + gain));
        return rise + gain;
    };
    // A ring's light passes over all that its mean power has warmed most.
    const auto underLight = [&](std::size_t target, DepthInLayer depth) {
        return beam.profile == Profile::Ring ? rises[target] : picture.riseAt(pose.centre, depth);
    };
    const DepthInLayer exit =
        beam.face == Face::Front
            ? DepthInLayer{m_problem.thickness(), static_cast<int>(heatCase.layers.size()) - 1}
            : DepthInLayer{};
    const double underPulse = std::max(underLight(0, m_march.plan.source()),
                                       beam.exitAbsorptance > 0 ? underLight(0, exit) : -HUGE_VAL);
    std::vector<double> guides{std::max(rises.front(), withHeat(underPulse, m_ripple))};
    for (const Probe &probe : heatCase.probes) {
        const Point2 seen = rotated(
            {probe.position.x - pose.centre.x, probe.position.y - pose.centre.y}, -pose.rotation);
        // A probe's spot sees a Gaussian beam as one that is the wider.
        const Point2 shrink{beam.radius.x / std::hypot(beam.radius.x, probe.radius),
                            beam.radius.y / std::hypot(beam.radius.y, probe.radius)};
        const double lit =
            shrink.x * shrink.y * relativeIrradiance(beam, shrink.x * seen.x, shrink.y * seen.y);
        const double share = std::max(lit, m_spread.shareAt(seen, probe.radius)) *
                             m_march.plan.rippleShareAt(probe.depth);
        guides.push_back(
            withHeat(meanMargin * rises[guides.size()], rippleMargin * share * m_ripple));
    }
    for (int layer = 0; guides.size() < rises.size(); ++layer) {
        const double nearest = std::clamp(m_march.plan.source().z, m_problem.depths[layer],
                                          m_problem.depths[layer + 1]);
        guides.push_back(std::max(rises[guides.size()],
                                  withHeat(underLight(guides.size(), {nearest, layer}),
                                           m_march.plan.rippleShareAt(nearest) * m_ripple)));
    }
    return guides;
}

} // namespace beamheat
