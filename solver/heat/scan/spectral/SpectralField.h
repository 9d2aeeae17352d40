#pragma once

#include "heat/scan/spectral/LatentField.h"
#include "heat/scan/spectral/SpectralGrid.h"

namespace beamheat {

/// A long step of a RevolvingStepper, from which any time within it can be read.
struct StepAhead;

/// What lies beyond a patch.
struct Surroundings {
    /// Of each target: a probe or that part of its spot, or the highest hill there if any.
    std::vector<double> rises;
    double integratedRise = 0;
    double lowestRise = 0;
};

/// The state of the sample on a spectral grid. A copy goes on by itself.
struct SpectralField {
    std::shared_ptr<const SpectralGrid> grid;
    std::vector<double> potential; ///< Each layer's own.
    std::vector<double> outflow;   ///< K · potential, W. Empty until a step needs it.
    double outflowServes = 0;      ///< For so much longer, in seconds: see SpectralStepper.
    /// The heat that the last step has brought each node and its potential does not yet show, J. It
    /// may be empty.
    std::vector<double> owed;
    double lastStep = 0; ///< Its length.
    Instant now;
    bool averages = false; ///< A train has lately shone with its mean power.
    Energy ledger;
    double largestPotential = 0; ///< So far, as LayerTables::highest.
    /// What this grid's sum misses of the heat that the last one held, J. That is mostly the error
    /// of summing over the coarse parts, and scaling it away would put it into the peak.
    double unsummed = 0;
    /// By boundary, in W, until its first step on a grid that revolves. Interpolation spoils what a
    /// held face seems to take, which is a tiny potential times a huge rate.
    std::vector<double> lossesBeforeMove;
    std::optional<Surroundings> surroundings; ///< If its grid is a patch.
    /// The pulse beside a changeover, which has given a share of its energy to the mean power.
    struct Dimming {
        std::int64_t pulse = -1;
        double share = 0;
    } dimming;
    std::shared_ptr<const LatentField> latent; ///< Once something has melted.
    std::shared_ptr<const StepAhead> ahead;

    /// Interpolates it onto another grid. Without one of its own, it starts cold.
    void moveTo(std::shared_ptr<const SpectralGrid> other, const LayerTables &tables, int threads);
    /// For each volume. They must add up to nothing, or have been entered in the ledger.
    void addHeats(std::span<const double> more, const LayerTables &tables);
    /// Scales it to hold the heat that the ledger says, which iterations miss by a little.
    /// Not where faces move more heat than the beam, which would put their error into its peak.
    /// The more of its heat the last step has `lost`, the more of the difference goes to the
    /// losses.
    void closeLedger(const HeatProblem &problem, const LayerTables &tables, double lost);
    /// Adds to the ledger's losses, in proportion to their sizes.
    void loseMore(double energy);

    /// What its nodes hold, J.
    double heldHeat(const LayerTables &tables) const;
    /// ∫ rise dV.
    double integratedRise(const LayerTables &tables) const;
};

} // namespace beamheat
