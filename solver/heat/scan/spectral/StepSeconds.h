#pragma once

#include "heat/scan/spectral/SpectralGrid.h"

namespace beamheat {

/// What a step of the fine level takes on such a grid, with the coarse level's work, on one
/// ordinary core.
double secondsForStep(const HeatProblem &problem, const GridSize &size);
/// The new grids that a beam needs as it moves on, for each stride.
double secondsToLayAlong(const GridSize &size);

/// The same for a step of a LatentField, with the reading of the spectral field at its nodes.
double secondsForLatentStep(const HeatProblem &problem, double nodes);

} // namespace beamheat
