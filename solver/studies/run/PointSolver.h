#pragma once

#include "driver/BackendChoice.h"

#include <functional>

namespace beamheat {

class Communicator;

/// Solves one point of a sweep, and fills in its figures; the lens on rank 0 alone. It keeps no
/// fields. `progress` is told the fraction of each pass. Throws Cancelled on a signal. Collective.
void solvePoint(const Case &heatCase, const SolveOptions &options, const Communicator &ranks,
                const std::function<void(double)> &progress, SweepPoint &point);

} // namespace beamheat
