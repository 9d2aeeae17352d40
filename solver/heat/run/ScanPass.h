#pragma once

#include "heat/run/PassOutcome.h"
#include "heat/run/ScanModel.h"

namespace beamheat {

/// As `runPass`, for a case that has this `model`. `study` is of its spot at rest. Collective.
PassOutcome runScanPass(const Case &heatCase, const ScanModel &model, const Study &study,
                        const Progress &progress, Backend &backend, const Communicator &ranks,
                        RunObserver &observer);

} // namespace beamheat
