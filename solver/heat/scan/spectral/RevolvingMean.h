#pragma once

#include "heat/scan/spectral/EarlierTurns.h"
#include "heat/scan/spectral/SpectralPlan.h"

#include <memory>

namespace beamheat {

/// A train that goes round the axis, as a continuous beam of its mean power. That can be solved in
/// its own frame.
struct RevolvingMean {
    /// Null unless the train goes far enough round for that to pay, and leaves no lasting melt.
    static std::unique_ptr<const RevolvingMean> of(const HeatProblem &ofTrain, Fineness fineness);

    RevolvingMean(Case continuous, Fineness fineness, std::optional<EarlierTurns> turns);
    RevolvingMean(const RevolvingMean &) = delete;

    const Case heatCase;
    const HeatProblem problem;
    const Timeline timeline;
    const SpectralPlan plan;
    /// Unless the plan shows every turn that may hold a probe's peak.
    const std::optional<EarlierTurns> earlierTurns;

    /// Until then the heat is too small and too thin for evenly spaced angles.
    Instant handover() const;
};

} // namespace beamheat
