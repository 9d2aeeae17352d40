#include "heat/scan/spectral/MeanCourse.h"

#include "heat/scan/spectral/StrideTrace.h"

namespace beamheat {

MeanCourse::MeanCourse(const HeatProblem &problem, const SpectralPlan &plan, SpectralMarch &march,
                       const Communicator &ranks, SpectralState start, double ripple,
                       std::vector<CrestOutline> &outlines, std::function<void(int)> afterStride)
    : m_problem(problem), m_plan(plan), m_march(march), m_ranks(ranks), m_ripple(ripple),
      m_outlines(outlines), m_afterStride(std::move(afterStride)), m_latest(std::move(start)),
      m_kept{m_latest}
{
    m_latest.changeOver(true);
}

SpectralState MeanCourse::branchAt(Instant time)
{
    const bool isNew = time - m_latest.now >= 0;
    if (isNew)
        advance(m_latest, time, true);
    const auto isEarlier = [&](const SpectralState &kept) { return time - kept.now >= 0; };
    SpectralState state = isNew ? m_latest : *(std::ranges::partition_point(m_kept, isEarlier) - 1);
    if (!state.meanSince)
        state.changeOver(true);
    advance(state, time, false);
    state.changeOver(false);
    return state;
}

void MeanCourse::advance(SpectralState &state, Instant time, bool isNew)
{
    constexpr int guidesInStride = 8; // A line between two then misses a hill's top by 0.5 %.
    const bool guides = isNew && m_problem.moves;
    const PowerHistory &train = m_problem.histories.front();
    const double spacing =
        (train.end(m_problem.heatCase.run.duration) - train.start()) / keptStates;
    while (time - state.now > 0) {
        const Stride stride = m_plan.strideAfter(state, time);
        StrideTrace trace(guides ? guidesOf(state.fine(), state.now) : std::vector<double>());
        m_march.cross(stride, state, [&](const SpectralField &field, Instant then) {
            if (guides)
                trace.add(guidesOf(field, then));
        });
        if (guides)
            trace.agree(m_ranks);
        for (std::size_t target = 0; guides && target < m_outlines.size(); ++target)
            for (int n = 1; n <= guidesInStride; ++n)
                m_outlines[target].addGuide(
                    (stride.from + stride.span * n / guidesInStride).seconds(),
                    trace.at(target, 1.0 * n / guidesInStride));
        if (isNew && state.now - m_kept.back().now >= spacing)
            m_kept.push_back(state);
        m_afterStride(m_plan.stepsIn(stride, SpectralPlan::fine));
    }
}

std::vector<double> MeanCourse::guidesOf(const SpectralField &field, Instant time) const
{
    // A probe's guide errs on the high side, so that no passing of the beam is overlooked.
    constexpr double rippleMargin = 1.25;
    constexpr double meanMargin = 1.02;
    const Case &heatCase = m_problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    const Point2 centre = poseInSample(beam, heatCase.sample.spin, time.seconds()).centre;
    const double face = beam.face == Face::Front ? 0 : m_problem.thickness();
    const SpectralPicture picture = m_march.pictureOf(field);
    const std::vector<double> rises = m_march.targetsOf(picture, m_march.summitOf(picture, time));
    const auto withHeat = [&](double rise, double heat) {
        constexpr int iterations = 4; // The specific heat hardly changes over a guide's error.
        const Material &material = heatCase.layers.front().material;
        const double from = m_problem.initial() + rise;
        double gain = 0;
        for (int n = 0; n < iterations; ++n)
            gain = heat / (material.density * material.specificHeat.meanBetween(from, from + gain));
        return rise + gain;
    };
    std::vector<double> guides{
        std::max(rises.front(), withHeat(picture.riseAt(centre, face), m_ripple))};
    for (const Probe &probe : heatCase.probes) {
        const double share =
            relativeIrradiance(beam, probe.position.x - centre.x, probe.position.y - centre.y) *
            std::exp(-std::abs(probe.depth - face) / m_plan.rippleDepth());
        guides.push_back(
            withHeat(meanMargin * rises[guides.size()], rippleMargin * share * m_ripple));
    }
    return guides;
}

} // namespace beamheat
