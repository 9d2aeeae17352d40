#pragma once

#include "heat/run/PassOutcome.h"
#include "heat/scan/spectral/SpectralFrames.h"

namespace beamheat {

/// The first few radii of the track tell most of the error that the rest will have. So the
/// resolution is raised until they leave room within the tolerance. Collective.
Resolution afterRevolvingTrials(const Study &study, Resolution resolution,
                                const Communicator &ranks, int threads, RunObserver &observer);

/// A spectral pass under a continuous beam that goes round the axis. Its outcome has only the
/// result, with its error and its own warning. Collective; throws BeyondSpectralGrids.
PassOutcome runRevolvingPass(const Study &study, const Resolution &resolution,
                             const SpectralFrames &frames, const Communicator &ranks, int threads,
                             RunObserver &observer);

} // namespace beamheat
