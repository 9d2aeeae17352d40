#pragma once

#include "heat/scan/spectral/CrestOutline.h"

namespace beamheat {

/// Each turn of a train finds more heat than the one before, but an earlier one may have struck a
/// probe more squarely. That depends only on the turn's "phase": how far past the places of the
/// last turn's pulses its own fall, as a share of their pitch. So a turn is bounded by the later
/// ones whose phases lie to either side of its own.
struct EarlierTurns {
    double pulsesInTurn = 0;
    double mostLost = 0; ///< At the worst phase, as a share of the run's largest rise.
    bool hasEdge = false;

    /// Of the latest turn that may pass the probe's `highest` by more than `slack`; or of the worst
    /// if it `seeksWorst`. The last turn must have been searched.
    CrestOutline::Doubt doubtOf(const CrestOutline &ofProbe, const CrestOutline &ofPeak,
                                double highest, double scale, double slack, bool seeksWorst) const;
};

} // namespace beamheat
