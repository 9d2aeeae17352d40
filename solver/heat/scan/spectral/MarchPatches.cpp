#include "heat/scan/spectral/SpectralMarch.h"

// How a SpectralMarch takes a state onto patches, and off them.
namespace beamheat {

SpectralMarch::Knots SpectralMarch::knotsOver(const Stride &stride, const std::array<int, 2> &steps,
                                              SpectralState state)
{
    Knots knots;
    const auto keepIn = [](std::vector<SpectralField> &kept, const SpectralField &first) {
        kept = {first};
        return [&kept](const SpectralField &field) { kept.push_back(field); };
    };
    std::array<Crossing, 2> crossings;
    for (std::size_t level = 0; level < crossings.size(); ++level)
        crossings[level] = {steps[level], keepIn(knots[level], state.levels[level])};
    if (state.twin)
        crossings[SpectralPlan::coarse].afterTwinsStep = keepIn(knots.back(), *state.twin);
    advance(stride, crossings, state);
    return knots;
}

std::optional<SpectralState> SpectralMarch::ontoPatches(SpectralState state, Instant end,
                                                        const std::array<GridLayout, 2> &layouts)
{
    const Stride stride{.from = state.now, .to = end, .span = end - state.now, .averages = true};
    const Interval window{stride.from.seconds(), end.seconds()};
    layWholeGrids(stride, state);
    Knots knots = knotsOver(
        stride,
        {plan.knotSteps(window, SpectralPlan::coarse), plan.knotSteps(window, SpectralPlan::fine)},
        std::move(state));
    SpectralState patches{{.now = stride.from, .isInWindowPatch = true}};
    bool isSmooth = true;
    for (std::size_t level = 0; level < layouts.size(); ++level) {
        patches.backdrops[level] = std::make_shared<const Backdrop>(
            medium, layouts[level], stride.from, stride.span, std::move(knots[level]));
        patches.levels[level] = patches.backdrops[level]->firstField();
        isSmooth &= patches.backdrops[level]->isSmooth();
    }
    return ranks.max(isSmooth ? 0 : 1) == 0 ? std::optional(std::move(patches)) : std::nullopt;
}

void SpectralMarch::ontoSkinPatches(SpectralState &state, Instant end)
{
    const auto planned = plan.skinLayouts(state.now.seconds());
    if (!planned)
        throw BeyondSpectralGrids();
    const std::array layouts = m_thinning.thinned(*planned);
    const Stride stride{.from = state.now, .to = end, .span = end - state.now};
    SpectralState dark = state;
    const SpectralField::Dimming wholly{problem.histories.front().pulsesBegun(end) - 1, 1};
    for (SpectralField &field : dark.levels)
        field.dimming = wholly;
    if (dark.twin)
        dark.twin->dimming = wholly;
    Knots knots = knotsOver(
        stride, {plan.darkKnotSteps(SpectralPlan::coarse), plan.darkKnotSteps(SpectralPlan::fine)},
        std::move(dark));
    m_secondsForKnots += plan.secondsForKnots(state.plannedGrid());
    const auto onto = [&](int level, std::vector<SpectralField> &own, SpectralField &field) {
        own.front().dimming = field.dimming;
        auto backdrop = std::make_shared<const Backdrop>(medium, layouts[level], stride.from,
                                                         stride.span, std::move(own));
        field = backdrop->firstField();
        return backdrop;
    };
    for (const int level : {SpectralPlan::coarse, SpectralPlan::fine})
        state.backdrops[level] = onto(level, knots[level], state.levels[level]);
    if (state.twin)
        state.twinsBackdrop = onto(SpectralPlan::coarse, knots.back(), *state.twin);
}

void SpectralMarch::offSkinPatches(SpectralState &state) const
{
    for (std::size_t level = 0; level < state.levels.size(); ++level)
        state.levels[level] =
            state.backdrops[level]->mergedWith(state.levels[level], medium.threads);
    if (state.twin)
        state.twin = state.twinsBackdrop->mergedWith(*state.twin, medium.threads);
    state.backdrops = {};
    state.twinsBackdrop.reset();
}

} // namespace beamheat
