#pragma once

#include "heat/run/CentredSpot.h"
#include "heat/run/PassOutcome.h"

namespace beamheat {

/// As `runPass`, for a case that has this `spot`. `study` is of its disc. Collective.
PassOutcome runCentredPass(const Case &heatCase, const CentredSpot &spot, const Study &study,
                           const Progress &progress, Backend &backend, const Communicator &ranks,
                           RunObserver &observer, const ResumePoint *resume);

/// The same as `runSpectralPass`.
std::optional<PassOutcome> runCentredOnGrids(const Case &heatCase, const CentredSpot &spot,
                                             const Study &study, const Progress &progress,
                                             Backend &backend, const Communicator &ranks,
                                             RunObserver &observer);

} // namespace beamheat
