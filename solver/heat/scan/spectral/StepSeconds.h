#pragma once

#include "heat/scan/spectral/SpectralGrid.h"

namespace beamheat {

/// What a step of the fine level takes on such a grid, with the coarse level's work, on one
/// ordinary core.
double secondsForStep(const HeatProblem &problem, const GridSize &size);

} // namespace beamheat
