#pragma once

#include "driver/SolverJob.h"

namespace beamheat {

using SweepPlanner = std::function<SweepPlan(const CaseBundle &)>;

/// Reads a case, and leaves a finished folder with the points of its plan. Collective.
void solveSweep(SolverJob &job, const RunOptions &options, const SweepPlanner &makePlan);

/// Solves the points that a reopened folder lacks. Collective.
void resumeSweep(SolverJob &job);

} // namespace beamheat
