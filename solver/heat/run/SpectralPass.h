#pragma once

#include "heat/run/PassOutcome.h"
#include "heat/scan/spectral/SpectralFrames.h"

namespace beamheat {

/// As `runPass`, for a study that `suitsSpectralGrids`. Nothing if the case turns out not to, as
/// when it melts after all. Collective.
std::optional<PassOutcome> runSpectralPass(const Study &study, const SpectralFrames &frames,
                                           const Progress &progress, Backend &backend,
                                           const Communicator &ranks, RunObserver &observer);

} // namespace beamheat
