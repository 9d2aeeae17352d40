#pragma once

#include "heat/run/Pass.h"
#include "heat/time/LeadInCheck.h"

namespace beamheat {

/// Brings the `solutions` of a pass, from its coarsest on, to the start of their settled cycle: the
/// steady state of the mean power, and then a lead-in of pulses, which `check` follows. That takes
/// a `share` of the pass's progress. Returns the largest rise on the way. Collective.
double settleCycle(const Pass &pass, const std::vector<SteppedSolution *> &solutions,
                   LeadInCheck &check, double share);

} // namespace beamheat
