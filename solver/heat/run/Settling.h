#pragma once

#include "heat/run/Pass.h"
#include "heat/time/LeadInCheck.h"

namespace beamheat {

/// Brings the `solutions` of a pass to the start of their settled cycle: the steady state of the
/// mean power, and then a lead-in of pulses, which `check` follows. Collective.
void settleCycle(const Pass &pass, const StepPlan &plan,
                 const std::vector<SteppedSolution *> &solutions, LeadInCheck &check);

/// The share of a pass's progress that this takes.
double settlingShare(const Pass &pass);

} // namespace beamheat
