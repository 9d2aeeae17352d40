#pragma once

#include "heat/run/PassOutcome.h"
#include "heat/scan/spectral/SpectralFrames.h"

namespace beamheat {

/// As `runContinuousPass`, under a train of pulses.
PassOutcome runTrainPass(const Study &study, const Progress &progress, const SpectralFrames &frames,
                         const Communicator &ranks, int threads, RunObserver &observer);

} // namespace beamheat
