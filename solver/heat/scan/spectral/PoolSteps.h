#pragma once

#include "heat/scan/spectral/PoolReach.h"
#include "heat/time/StepPlan.h"

namespace beamheat {

/// The start of the last pulse that has begun before `now`, or of a continuous beam.
Instant lightBegan(const PowerHistory &train, Instant now);
/// When the pool forms in the light that shines at `now`, if that is late.
std::optional<Instant> formingTime(const HeatProblem &problem, const PoolReach &pool, Instant now);

/// The steps in which a melt of the usual fineness should cross a stride; not a whole number.
double stepsForPool(const HeatProblem &problem, const PoolReach &pool, const Stride &stride,
                    bool isRead);
/// The same for what travels down the wake of a continuous beam on a line, whose pool is otherwise
/// at rest in its grid. Nothing for any other beam.
std::optional<double> stepsForWake(const HeatProblem &problem, const PoolReach &pool,
                                   const Stride &stride);

/// Such a stride may skip no step: in one that it skips, the melt is read as it lay before the
/// turn.
bool beginsAtTurn(const HeatProblem &problem, const Stride &stride);

} // namespace beamheat
