#pragma once

#include "heat/physics/HeatProblem.h"
#include "heat/scan/spectral/DepthAxis.h"
#include "light/Absorption.h"

namespace beamheat {

/// What becomes of the first beam's light. The `heat` is each node's share of it.
DepthDeposit depositOnAxis(const HeatProblem &problem, const DepthAxis &depths);

} // namespace beamheat
