#include "heat/scan/spectral/SpectralMarch.h"

#include <utility>

namespace beamheat {
namespace {

/// What a stage of a level may leave. It falls as the steps' own error does, so that the difference
/// of the levels sees it.
double stageShareOf(const HeatProblem &problem, const SpectralPlan &plan, int level)
{
    // Of the tolerance, on each level. A continuous scan's long steps magnify it.
    constexpr std::array usual{0.2, 0.2 / 3};
    constexpr std::array inScan{0.07, 0.035};
    return (plan.isContinuousScan() ? inScan : usual)[level] * problem.heatCase.run.tolerance /
           std::pow(plan.fineness().refinement, 3);
}

/// In a lead-in the coarse level is compared with its twin, and their stages must not set them
/// apart.
SpectralStepper stepperFor(const SpectralMedium &medium, const SpectralPlan &plan, int level)
{
    return {medium, stageShareOf(medium.problem, plan, level),
            stageShareOf(medium.problem, plan, SpectralPlan::fine)};
}

/// What sweeps leave in the modes that hardly fade adds up, turn after turn.
constexpr double sweepShare = 0.2;

/// Of the tolerance: what the coarse nodes of a thinned axis may miss. The levels then differ by up
/// to three times as much.
constexpr double thinnedShare = 0.1;

SpectralMedium mediumOf(const HeatProblem &problem, const SpectralPlan &plan, int threads,
                        std::shared_ptr<const PulseGains> ofMean)
{
    const double lowest = plan.fineness().isDriven ? problem.riseBounds.from : 0;
    SpectralMedium medium{problem, LayerTables(problem.heatCase, lowest),
                          LayerTables(problem.heatCase, lowest, plan.blend()), threads};
    if (const Interval blurs{plan.blur(SpectralPlan::fine), plan.blur(SpectralPlan::coarse)};
        blurs.to > 0) {
        medium.ofEdge.emplace(problem, EdgeField::spreadsFor(problem, blurs));
        medium.missed = {BlurredDisc::Missed(blurs.to), BlurredDisc::Missed(blurs.from)};
        if (PulseRipples::suit(problem, blurs.from))
            medium.ripples = std::make_unique<PulseRipples>(problem, medium.tables[0]);
    }
    medium.ofMean = std::move(ofMean);
    if (problem.absorptionVaries && hasTrain(problem) && allowsMean(problem, plan.fineness()))
        medium.ofMean = std::make_shared<PulseGains>(problem, medium.tables[0]);
    return medium;
}

} // namespace

bool SpectralState::hasMelt(const Communicator &ranks) const
{
    return ranks.max(fine().latent || coarse().latent ? 1 : 0) > 0;
}

void SpectralState::changeOver(bool toMean)
{
    meanSince = toMean ? std::optional(now) : std::nullopt;
    horizon = -1;
}

SpectralMarch::SpectralMarch(const HeatProblem &heatProblem, const SpectralPlan &itsPlan,
                             const Communicator &onRanks, int mostThreads,
                             std::shared_ptr<const PulseGains> ofMean)
    : problem(heatProblem), plan(itsPlan), ranks(onRanks), threads(std::min(mostThreads, 2)),
      medium(mediumOf(problem, plan, mostThreads, std::move(ofMean))),
      m_steppers{stepperFor(medium, plan, SpectralPlan::coarse),
                 stepperFor(medium, plan, SpectralPlan::fine)},
      m_revolvers{
          RevolvingStepper(medium, sweepShare * stageShareOf(problem, plan, SpectralPlan::coarse)),
          RevolvingStepper(medium, sweepShare * stageShareOf(problem, plan, SpectralPlan::fine))},
      m_thinning(thinnedShare * problem.heatCase.run.tolerance /
                 std::pow(plan.fineness().refinement, 3))
{
    for (const int level : {SpectralPlan::coarse, SpectralPlan::fine})
        if (plan.fineness().pool)
            m_melts[level].emplace(
                medium,
                std::make_shared<LatentGrid>(problem, medium.tables, plan.latentLayout(level)),
                stageShareOf(problem, plan, level));
}

void SpectralMarch::layGridsFor(const Stride &stride, SpectralState &state)
{
    if (const auto &backdrop = state.backdrops.back()) {
        if (state.isInWindowPatch || backdrop->end() - stride.from > 0)
            return;
        offSkinPatches(state);
    }
    layWholeGrids(stride, state);
    if (const auto end = plan.endOfSkin(stride.from, stride.to); end && !state.meanSince)
        ontoSkinPatches(state, *end);
}

double SpectralMarch::secondsFor(const Stride &stride, const SpectralState &state)
{
    return plan.secondsFor(stride, state.plannedGrid()) + std::exchange(m_secondsForKnots, 0);
}

void SpectralMarch::layWholeGrids(const Stride &stride, SpectralState &state)
{
    if (stride.to.seconds() <= state.horizon)
        return;
    state.horizon = plan.horizonFor(stride, state.meanSince);
    const std::array planned = plan.layouts(state.now.seconds(), state.horizon, state.meanSince);
    reviewThinning(state, planned.back().use);
    const std::array layouts = m_thinning.thinned(planned);
    for (std::size_t level = 0; level < layouts.size(); ++level)
        state.levels[level].moveTo(std::make_shared<SpectralGrid>(problem, layouts[level], threads),
                                   medium.tables, medium.threads);
    if (state.twin)
        state.twin->moveTo(state.coarse().grid, medium.tables, medium.threads);
}

void SpectralMarch::advanceField(SpectralField &field, int level, const Backdrop *backdrop,
                                 const Stride &stride, const Crossing &crossing,
                                 const HandOn &handOn, bool &hasSettled)
{
    const bool followsPool = plan.followsPoolIn(stride);
    const double span = stride.span / crossing.steps;
    const auto latent = std::make_shared<std::shared_ptr<const LatentField>>(field.latent);
    std::optional<TrackFrame> frame;
    if (field.latent)
        frame = field.latent->frame;
    const int poolSteps = crossing.poolSteps.value_or(crossing.steps);
    int done = 0;
    int solved = 0; // The step after which the melt last was.
    const auto tell = [&] {
        ++done;
        field.now =
            done == crossing.steps ? stride.to : stride.from + stride.span * done / crossing.steps;
        const bool isFirst = solved == 0;
        std::shared_ptr<LatentField> melt;
        if (followsPool &&
            done * poolSteps / crossing.steps > solved * poolSteps / crossing.steps) {
            melt = m_melts[level]->placed(field, span * (done - solved), frame);
            solved = done;
        }
        if (!melt && !crossing.afterStep)
            return;
        handOn([this, level, latent, melt, &crossing, &hasSettled,
                seen = std::make_shared<SpectralField>(field),
                followsEdge = stride.followsEdge && isFirst] {
            if (melt && hasSettled)
                hasSettled = m_melts[level]->follow(*latent, melt, *seen, followsEdge);
            seen->latent =
                melt || !*latent ? *latent : (*latent)->carriedTo(problem, seen->now.seconds());
            if (crossing.afterStep)
                crossing.afterStep(*seen);
        });
    };
    field.averages = stride.averages || plan.revolving();
    const bool hasCrossed =
        plan.revolving() ? m_revolvers[level].advance(
                               field, stride, crossing.steps, crossing.longestStep,
                               crossing.afterStep || followsPool ? std::function(tell) : nullptr)
                         : m_steppers[level].advance(field, backdrop, stride, crossing.steps, tell);
    field.now = stride.to;
    handOn([&field, &hasSettled, latent, hasCrossed] {
        field.latent = *latent;
        hasSettled &= hasCrossed;
    });
}

void SpectralMarch::advance(const Stride &stride, std::array<Crossing, 2> crossings,
                            SpectralState &state)
{
    constexpr int coarse = SpectralPlan::coarse;
    constexpr int fine = SpectralPlan::fine;
    const PowerHistory &train = problem.histories.front();
    if (!plan.followsPoolIn(stride) ||
        (plan.fineness().pool->isFleeting &&
         train.pulsesBegun(stride.to) > train.pulsesBegun(stride.from)))
        for (SpectralField &field : state.levels)
            field.latent.reset();
    for (const int level : {coarse, fine})
        if (plan.revolving())
            crossings[level].longestStep = plan.longestStep(state, level);
    std::array settled{true, true};
    const auto advanceCoarse = [&] {
        const Backdrop *backdrop = state.backdrops[coarse].get();
        advanceField(state.levels[coarse], coarse, backdrop, stride, crossings[coarse], runAtOnce,
                     settled[coarse]);
        if (!state.twin)
            return;
        Stride ofTwin = stride;
        ofTwin.averages = state.twinAverages;
        advanceField(*state.twin, coarse,
                     state.twinsBackdrop ? state.twinsBackdrop.get() : backdrop, ofTwin,
                     {crossings[coarse].steps, crossings[coarse].afterTwinsStep}, runAtOnce,
                     settled[coarse]);
    };
    const auto advanceFine = [&](const HandOn &handOn) {
        advanceField(state.levels[fine], fine, state.backdrops[fine].get(), stride, crossings[fine],
                     handOn, settled[fine]);
    };
    m_relays[state.fine().latent != nullptr][crossings[fine].afterStep != nullptr].run(
        threads, advanceFine, advanceCoarse);
    state.now = stride.to;
    const bool melts =
        !plan.fineness().passesMelting && scaleOf(state.fine()) >= problem.riseToMelt;
    if (ranks.max(melts || !settled[0] || !settled[1] ? 1 : 0) > 0)
        throw BeyondSpectralGrids();
}

/// The bend of the last step sizes the next stride, unless that would drift.
void SpectralMarch::suggestStride(SpectralState &state)
{
    constexpr double aimedRoughness = 2; // Of the tolerance. The error is of a higher order.
    constexpr Interval growths{0.4, 2};
    // Growth comes in steps, so that rounding does not move a stride.
    constexpr double stepsInDoubling = 4;
    const int steps = plan.stepsIn({.isReported = true}, SpectralPlan::fine);
    std::array lengths{steps * m_revolvers[SpectralPlan::fine].lastStep(),
                       std::max(m_revolvers[0].unsettledStep(), m_revolvers[1].unsettledStep())};
    ranks.max(lengths);
    const auto [span, unsettled] = lengths;
    if (unsettled > 0) // A whole stride is now as long as that one step.
        state.longest = state.suggested = unsettled;
    if (span == 0)
        return;
    const double aimed =
        aimedRoughness * problem.heatCase.run.tolerance / std::pow(plan.fineness().refinement, 3);
    const double roughness = ranks.max(m_revolvers[SpectralPlan::fine].roughness(state.fine()));
    const double growth = std::clamp(
        std::exp2(std::floor(stepsInDoubling * std::log2(aimed / roughness) / 3) / stepsInDoubling),
        growths.from, growths.to);
    // A stride that was cut short says nothing against a longer one.
    const bool keeps = growth >= 1 && std::isfinite(state.suggested);
    state.suggested = std::max(growth * span, keeps ? state.suggested : 0);
    constexpr double backOff = 1.5;
    // It comes from a model of the ripple, so twice that is counted where there is room.
    constexpr double driftMargin = 2;
    const double allowed = plan.revolving()->driftShare();
    const double scale = ranks.max(scaleOf(state.fine()));
    const double ofWarm = scale < plan.fineness().warmScale ? scale / plan.fineness().warmScale : 1;
    for (; !RevolvingPlan::isExactFor(problem); state.suggested /= backOff) {
        const double step = RevolvingPlan::mostStretch * state.suggested / steps;
        const double drift = ofWarm *
                             ranks.max(m_revolvers[SpectralPlan::fine].drift(state.fine(), step)) /
                             problem.heatCase.run.tolerance;
        if (!(drift > allowed)) {
            state.drift = std::clamp(driftMargin * drift, state.drift, allowed);
            break;
        }
    }
    constexpr double recovery = 1.05; // Toward a stride that did not settle, with each that does.
    state.suggested = std::min(state.suggested, state.longest *= recovery);
}

void SpectralMarch::cross(const Stride &stride, SpectralState &state, const AfterStep &afterStep)
{
    layGridsFor(stride, state);
    std::array<Crossing, 2> crossings;
    for (const int level : {SpectralPlan::coarse, SpectralPlan::fine})
        crossings[level] = {.steps = plan.stepsIn(stride, level),
                            .poolSteps = plan.poolStepsIn(stride, level)};
    crossings[SpectralPlan::fine].afterStep = afterStep;
    advance(stride, crossings, state);
    if (plan.revolving())
        suggestStride(state);
    if (stride.isReported && problem.histories.front().isPulsed() && m_unwatchedPulses == 0)
        seeNeeds(state);
}

bool SpectralMarch::tryToCross(const Stride &stride, SpectralState &state)
{
    constexpr double backOff = 3;
    if (!plan.revolving() || stride.span < plan.revolving()->passingTime()) {
        cross(stride, state);
        return true;
    }
    SpectralState before = state;
    try {
        cross(stride, state);
        return true;
    } catch (const BeyondSpectralGrids &) {
        state = std::move(before);
        state.longest = state.suggested = stride.span / backOff;
        return false;
    }
}

} // namespace beamheat
