#pragma once

#include "heat/scan/spectral/PoolReach.h"
#include "heat/time/StepPlan.h"

namespace beamheat {

/// The steps in which a melt of the usual fineness should cross a stride; not a whole number.
double stepsForPool(const HeatProblem &problem, const PoolReach &pool, const Stride &stride);

} // namespace beamheat
