#pragma once

#include "heat/accuracy/RunObserver.h"
#include "heat/run/RunPlan.h"
#include "model/Case.h"

// The heat solver's entry points.
namespace beamheat {

class Backend;
class Communicator;

/// Throws InputError when the run needs more than `memoryLimit` bytes over all ranks, or its
/// `time_step` is unstable. Quick and not collective.
RunPlan planRun(const Case &heatCase, std::int64_t memoryLimit);
/// The same, with the time that it takes on more than one core.
RunPlan planRun(const Case &heatCase, std::int64_t memoryLimit, int cores);

/// Of all ranks, each of which has its own `threads`. Collective.
int coresOf(int threads, const Communicator &ranks);

/// Solves the case to its tolerance, or as near as memory and time allow. Collective.
/// `memoryLimit` is in bytes over all ranks, and the same on each. `resume` may be null.
HeatResult runHeat(const Case &heatCase, Backend &backend, const Communicator &ranks,
                   std::int64_t memoryLimit, RunObserver &observer,
                   const ResumePoint *resume = nullptr);

} // namespace beamheat
