#pragma once

#include "heat/physics/HeatProblem.h"

namespace beamheat {

/// What the beams will do, by closed forms that are good to tens of percent. It serves only to
/// foresee the work of a run.
struct RoughHeating {
    RoughHeating() = default;
    explicit RoughHeating(const HeatProblem &problem);

    double rise = 0; ///< The highest that the spots make, K.
    bool melts = false;
    /// For this long after an edge of the power, conduction has hardly changed any source's shape.
    double smoothTime = 0;
    bool pulsesOutrunHeat = false; ///< All light is in pulses shorter than that.
    double meanRise = 0;           ///< Of the sample at the end, where beams move; or else zero.
    /// Of trains at rest: what changing over from their mean power leaves after a period, over the
    /// rise.
    double changeoverShare = 0;

    /// The spots' own rise, over that and the mean.
    double spotShare() const { return meanRise > 0 ? rise / (rise + meanRise) : 1; }
};

} // namespace beamheat
