#include "heat/scan/spectral/SpectralMarch.h"

#include "compute/Threads.h"

namespace beamheat {
namespace {

/// What a stage of a level may leave. It falls as the steps' own error does, so that the difference
/// of the levels sees it.
double stageShareOf(const HeatProblem &problem, const SpectralPlan &plan, int level)
{
    constexpr double ofCoarse = 0.2; // Of the tolerance.
    constexpr double fineGain = 3;
    return ofCoarse * problem.heatCase.run.tolerance / std::pow(plan.refinement(), 3) /
           (level == SpectralPlan::fine ? fineGain : 1);
}

/// What sweeps leave in the modes that hardly fade adds up, turn after turn.
constexpr double sweepShare = 0.2;

} // namespace

void SpectralState::changeOver(bool toMean)
{
    meanSince = toMean ? std::optional(now) : std::nullopt;
    horizon = -1;
}

SpectralMarch::SpectralMarch(const HeatProblem &problem, const SpectralPlan &plan,
                             const Communicator &ranks, int threads)
    : table(problem.heatCase.layers.front().material, problem.initial()), m_problem(problem),
      m_plan(plan), m_ranks(ranks), m_threads(std::min(threads, 2)),
      m_blend(problem.heatCase.layers.front().material, problem.initial(), plan.blendDiffusivity()),
      m_steppers{SpectralStepper(problem, table, stageShareOf(problem, plan, SpectralPlan::coarse)),
                 SpectralStepper(problem, table, stageShareOf(problem, plan, SpectralPlan::fine))},
      m_revolvers{RevolvingStepper(problem, table,
                                   sweepShare * stageShareOf(problem, plan, SpectralPlan::coarse)),
                  RevolvingStepper(problem, table,
                                   sweepShare * stageShareOf(problem, plan, SpectralPlan::fine))}
{
}

void SpectralMarch::layGridsFor(const Stride &stride, SpectralState &state) const
{
    if (stride.to.seconds() <= state.horizon)
        return;
    state.horizon = m_plan.horizonFor(stride, state.meanSince);
    const std::array<GridLayout, 2> layouts =
        m_plan.layouts(state.now.seconds(), state.horizon, state.meanSince);
    for (std::size_t level = 0; level < layouts.size(); ++level)
        state.levels[level].moveTo(std::make_shared<SpectralGrid>(m_problem, layouts[level]),
                                   table);
    if (state.twin)
        state.twin->moveTo(state.coarse().grid, table);
}

bool SpectralMarch::advance(const Stride &stride, SpectralState &state, const AfterStep &afterStep)
{
    std::array<bool, 2> settled{};
    const auto advanceLevel = [&](int level) {
        const int steps = m_plan.stepsIn(stride, level);
        SpectralField &field = state.levels[level];
        int done = 0;
        std::function<void()> tell;
        if (level == SpectralPlan::fine && afterStep)
            tell = [&] {
                afterStep(field,
                          ++done == steps ? stride.to : stride.from + stride.span * done / steps);
            };
        settled[level] = m_plan.revolving() ? m_revolvers[level].advance(field, stride, steps, tell)
                                            : m_steppers[level].advance(field, stride, steps, tell);
        if (level != SpectralPlan::coarse || !state.twin)
            return;
        Stride ofTwin = stride;
        ofTwin.averages = state.twinAverages;
        settled[level] &= m_steppers[level].advance(*state.twin, ofTwin, steps);
    };
    inParallel(m_threads, [&](Team team) {
        for (int level = team.member; level < std::ssize(settled); level += team.size)
            advanceLevel(level);
    });
    return settled[0] && settled[1];
}

/// The bend of the last step sizes the next stride.
void SpectralMarch::suggestStride(const Stride &stride, SpectralState &state)
{
    constexpr double aimedRoughness = 2; // Of the tolerance. The error is of a higher order.
    constexpr Interval growths{0.4, 2};
    // Growth comes in steps, so that rounding does not move a stride.
    constexpr double stepsInDoubling = 4;
    const double aimed =
        aimedRoughness * m_problem.heatCase.run.tolerance / std::pow(m_plan.refinement(), 3);
    const double roughness = m_ranks.max(m_revolvers[SpectralPlan::fine].roughness(state.fine()));
    const double growth = std::clamp(
        std::exp2(std::floor(stepsInDoubling * std::log2(aimed / roughness) / 3) / stepsInDoubling),
        growths.from, growths.to);
    // A stride that was cut short says nothing against a longer one.
    const bool keeps = growth >= 1 && std::isfinite(state.suggested);
    state.suggested = std::max(growth * stride.span, keeps ? state.suggested : 0);
}

void SpectralMarch::cross(const Stride &stride, SpectralState &state, const AfterStep &afterStep)
{
    layGridsFor(stride, state);
    const bool settled = advance(stride, state, afterStep);
    state.now = stride.to;
    const bool melts = table.rise(state.fine().largestPotential).value >= m_problem.riseToMelt;
    if (m_ranks.max(melts || !settled ? 1 : 0) > 0)
        throw BeyondSpectralGrids();
    if (m_plan.revolving())
        suggestStride(stride, state);
}

SpectralPicture::Summit SpectralMarch::summitOf(const SpectralPicture &picture, Instant time) const
{
    const Case &heatCase = m_problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    return picture.summit(poseInSample(beam, heatCase.sample.spin, time.seconds()).centre,
                          beam.radius.x);
}

std::vector<double> SpectralMarch::targetsOf(const SpectralPicture &picture,
                                             const SpectralPicture::Summit &summit) const
{
    std::vector<double> rises{picture.riseOf(summit.value)};
    for (const Probe &probe : m_problem.heatCase.probes)
        rises.push_back(picture.riseAt(probe.position, probe.depth));
    rises.front() = std::ranges::max(rises);
    return rises;
}

} // namespace beamheat
