#pragma once

#include "store/RunReader.h"

namespace beamheat {

/// Prints a finished sweep, and gives the exit status.
int reportSweep(const RunState &state);

} // namespace beamheat
