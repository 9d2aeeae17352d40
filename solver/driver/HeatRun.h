#pragma once

#include "driver/SolverJob.h"

namespace beamheat {

// Both are collective, and give every rank the figures. The lens is rank 0's alone.

/// Reads a case, solves it, and leaves a finished run folder.
Summary solveCase(const RunOptions &options, const Communicator &ranks, JobListener &listener);

/// Finishes the run that `reopenFolder` has taken up.
Summary resumeCase(SolverJob &job);

} // namespace beamheat
