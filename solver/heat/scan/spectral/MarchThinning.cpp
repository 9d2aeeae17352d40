#include "heat/scan/spectral/SpectralMarch.h"

#include "light/BeamMotion.h"

// What a SpectralMarch tells its GridThinning, and when.
namespace beamheat {

void SpectralMarch::beginThinning()
{
    m_thins = !plan.fineness().pool; // A melt needs all the room that the field can leave it.
}

std::array<double, 3> SpectralMarch::missedShares(const SpectralState &state) const
{
    const SpectralPicture picture(state.fine(), medium, SpectralPicture::Edge::Blurred);
    std::array missed = picture.missedBy(*state.coarse().grid);
    const double scale = std::max(scaleOf(state.fine()), -medium.tables.lowestRise());
    for (double &share : missed)
        share = scale > 0 ? share / scale : 1;
    ranks.max(missed);
    return missed;
}

void SpectralMarch::seeNeeds(const SpectralState &state)
{
    // Off a patch, a pulse's crest also has the error of its light's sum, which no field shows.
    const bool takesPulses = problem.histories.front().isPulsed() && !plan.hasSkinPatches() &&
                             state.fine().grid->size().use == GridUse::Whole;
    if (!m_thins || takesPulses)
        return;
    std::array missed = missedShares(state);
    // The mean's course cannot be taken again. And a grid in the beam's frame serves for so long
    // that it says little of the next.
    constexpr double cautionForMean = 3;
    constexpr double cautionInBeamsFrame = 25;
    for (double &share : missed)
        share *= plan.revolving() ? cautionInBeamsFrame : state.meanSince ? cautionForMean : 1;
    m_thinning.see(*state.fine().grid, missed);
}

void SpectralMarch::reviewThinning(const SpectralState &state, GridUse use)
{
    const Beam &beam = problem.heatCase.beams.front();
    const std::shared_ptr<const SpectralGrid> &last = state.fine().grid;
    if (cornerAfter(beam, state.now.seconds()).value_or(HUGE_VAL) < state.horizon) {
        m_thinning.forget();
        m_unwatchedPulses = 0;
    } else if (last && last->size().use == use &&
               (use == GridUse::Mean || !problem.histories.front().isPulsed())) {
        // A steady light's field is at its roughest on a grid that has served its time.
        seeNeeds(state);
        m_thinning.settle(use);
    }
}

void SpectralMarch::endPulse()
{
    constexpr int unwatchedWhenSettled = 3; // Looking adds a twentieth to a pulse's time.
    if (m_unwatchedPulses > 0) {
        --m_unwatchedPulses;
        return;
    }
    bool hasChanged = false;
    for (const GridUse use : {GridUse::Whole, GridUse::Window, GridUse::Skin})
        hasChanged |= m_thinning.settle(use);
    m_unwatchedPulses = hasChanged ? 0 : unwatchedWhenSettled;
}

bool SpectralMarch::wasTooThin(const SpectralState &state)
{
    const SpectralGrid &grid = *state.fine().grid;
    return grid.size().isThinned() && m_thinning.mends(grid, missedShares(state));
}

} // namespace beamheat
