#pragma once

#include "heat/run/PassOutcome.h"
#include "heat/scan/spectral/SpectralFrames.h"

namespace beamheat {

/// A spectral pass under a continuous beam that moves. Its outcome has only the
/// result, with its error and its own warning. Collective; throws BeyondSpectralGrids.
PassOutcome runContinuousPass(const Study &study, const Resolution &resolution,
                              const SpectralFrames &frames, const Communicator &ranks, int threads,
                              RunObserver &observer);

} // namespace beamheat
