#pragma once

#include "compute/BalancedRelay.h"
#include "heat/scan/spectral/GridThinning.h"
#include "heat/scan/spectral/LatentStepper.h"
#include "heat/scan/spectral/RevolvingStepper.h"
#include "heat/scan/spectral/SpectralPlan.h"
#include "heat/scan/spectral/SpectralStepper.h"
#include "heat/scan/spectral/Targets.h"
#include "parallel/Communicator.h"

namespace beamheat {

/// Both levels of a pass at one time. A copy goes on by itself.
struct SpectralState : SpectralClock {
    double horizon = -1; ///< Until which the grids serve.
    std::array<SpectralField, 2> levels;
    /// In a lead-in, a copy of the coarse level that may keep to the mean power for longer.
    std::optional<SpectralField> twin;
    bool twinAverages = false;
    /// Of each level, while it is on a patch.
    std::array<std::shared_ptr<const Backdrop>, 2> backdrops;
    std::shared_ptr<const Backdrop> twinsBackdrop; ///< Unless it is the coarse level's.

    const SpectralField &fine() const { return levels[SpectralPlan::fine]; }
    const SpectralField &coarse() const { return levels[SpectralPlan::coarse]; }
    /// Work is counted on this.
    GridSize plannedGrid() const { return fine().grid->size().asPlanned(); }
    /// Whether either level has a latent part on any rank. Collective.
    bool hasMelt(const Communicator &ranks) const;
    /// From now on the train shines with its mean power, or in pulses.
    void changeOver(bool toMean);
};

/// Thrown where the sample melts unforeseen, or a stage does not settle. Finite volumes must take
/// over.
struct BeyondSpectralGrids {
};

/// Takes states across strides, on grids that it lays anew as the heat moves and spreads. Every
/// rank does all of this. The calls are collective, so that all go on from the same readings.
class SpectralMarch
{
public:
    /// `ofMean` are those of a train, for whose mean power a continuous beam stands.
    SpectralMarch(const HeatProblem &heatProblem, const SpectralPlan &itsPlan,
                  const Communicator &onRanks, int mostThreads,
                  std::shared_ptr<const PulseGains> ofMean = {});

    const HeatProblem &problem;
    const SpectralPlan &plan;
    const Communicator &ranks;
    const int threads;
    const SpectralMedium medium;

    /// Gives the state grids that serve for this stride, unless its own do.
    void layGridsFor(const Stride &stride, SpectralState &state);
    using AfterStep = std::function<void(const SpectralField &)>;
    /// `afterStep` sees the fine level after each of its steps, and may not be collective.
    void cross(const Stride &stride, SpectralState &state, const AfterStep &afterStep = {});
    /// As `cross`. False if a long stride in the beam's frame did not settle, or seemed to melt.
    /// The state is then as it was, but suggests a shorter one.
    bool tryToCross(const Stride &stride, SpectralState &state);
    /// The state on patches with these layouts, before the backdrop that it would have until `end`
    /// at the mean power. Nothing if that is not smooth.
    std::optional<SpectralState> ontoPatches(SpectralState state, Instant end,
                                             const std::array<GridLayout, 2> &layouts);

    /// From now on grids are thinned to what the strides that count have needed.
    void beginThinning();
    /// Says that all of a pulse has been shown, so that its grids' needs are known.
    void endPulse();
    /// Whether the state's grids were thinned too far. Those that are laid from now on will not be.
    bool wasTooThin(const SpectralState &state);
    std::array<GridLayout, 2> thinned(const std::array<GridLayout, 2> &levels) const
    {
        return m_thinning.thinned(levels);
    }

    /// The work of a stride that the state has just crossed, as SpectralPlan counts it.
    double secondsFor(const Stride &stride, const SpectralState &state);

    // These are not collective.
    SpectralPicture pictureOf(const SpectralField &field) const { return {field, medium}; }
    Targets targetsOf(const SpectralField &field) const
    {
        return {problem, pictureOf(field), field.now};
    }
    /// The highest rise that the field has had, K.
    double scaleOf(const SpectralField &field) const
    {
        return medium.tables.main().rise(field.largestPotential).value;
    }

private:
    /// How one level crosses a stride.
    struct Crossing {
        int steps = 0;
        AfterStep afterStep;
        double longestStep = 0; ///< In the beam's frame.
        AfterStep afterTwinsStep;
        std::optional<int> poolSteps; ///< A melt is solved after only so many of the steps.
    };
    /// Of the two levels and the twin.
    using Knots = std::array<std::vector<SpectralField>, 3>;

    void layWholeGrids(const Stride &stride, SpectralState &state);
    /// What the coarse nodes of each axis miss of the fine field, over the highest rise.
    std::array<double, 3> missedShares(const SpectralState &state) const;
    void seeNeeds(const SpectralState &state);
    /// Before the state gets new grids for this use.
    void reviewThinning(const SpectralState &state, GridUse use);
    /// Crosses a stride that leaves the knots of backdrops.
    Knots knotsOver(const Stride &stride, const std::array<int, 2> &steps, SpectralState state);
    void ontoSkinPatches(SpectralState &state, Instant end);
    void offSkinPatches(SpectralState &state) const;

    void advance(const Stride &stride, std::array<Crossing, 2> crossings, SpectralState &state);
    /// It hands on what follows from each step, which is its melt and its reading. `hasSettled`
    /// becomes false if a step does not settle.
    void advanceField(SpectralField &field, int level, const Backdrop *backdrop,
                      const Stride &stride, const Crossing &crossing, const HandOn &handOn,
                      bool &hasSettled);
    void suggestStride(SpectralState &state);

    std::array<SpectralStepper, 2> m_steppers;
    std::array<RevolvingStepper, 2> m_revolvers;
    std::array<std::optional<LatentStepper>, 2> m_melts;
    /// By whether a stride has a melt, and whether its steps are read.
    std::array<std::array<BalancedRelay, 2>, 2> m_relays;
    GridThinning m_thinning;
    bool m_thins = false;
    int m_unwatchedPulses = 0; ///< So many are still to be shown before their needs are seen again.
    double m_secondsForKnots = 0; ///< Of skin patches, since work was last counted.
};

} // namespace beamheat
