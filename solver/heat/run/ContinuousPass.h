#pragma once

#include "heat/run/PassOutcome.h"
#include "heat/scan/spectral/SpectralFrames.h"

namespace beamheat {

/// A spectral pass under a continuous beam, or one pulse. Its outcome has only the
/// result, with its error and its own warning. Collective; throws BeyondSpectralGrids.
PassOutcome runContinuousPass(const Study &study, const Progress &progress,
                              const SpectralFrames &frames, const Communicator &ranks, int threads,
                              RunObserver &observer);

} // namespace beamheat
