#pragma once

#include "heat/physics/HeatProblem.h"

namespace beamheat {

/// For how long each probe and contact may go on warming once a beam that was `lit` for so long
/// stops. There is a delay for each other place at which it makes heat.
std::vector<double> crestDelays(const HeatProblem &problem, std::size_t beam, double lit);

} // namespace beamheat
