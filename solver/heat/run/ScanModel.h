#pragma once

#include "heat/run/Study.h"

namespace beamheat {

/// A round spot that moves over a linear sample, too far from the walls for its heat to
/// reach them, heats as the sum of one spot at rest along its path.
struct ScanModel {
    Case atRest; ///< That spot, on the axis of a sample just wide enough for its heat.
    double passing =
        0; ///< A time to resolve: a part of that in which the spot moves by its radius.
    double seconds = 0; ///< For the sums of a pass, on one ordinary core.
};

/// Nothing where that does not hold, or where time steps are the quicker.
std::optional<ScanModel> scanModelOf(const Case &heatCase);

/// The times at which a scan is read: strides as those of time steps, at one resolution.
StepPlan scanPlan(const HeatProblem &problem, const Timeline &timeline);

} // namespace beamheat
