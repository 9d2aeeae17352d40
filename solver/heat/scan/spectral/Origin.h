#pragma once

#include "heat/scan/spectral/SpectralGrid.h"

namespace beamheat {

/// No node lies on a grid's origin. Each spoke would reach it with a value of its own, and in a
/// cusp that gathers what the polynomial misses at all radii. This moves the nodes of a field
/// slightly, so that they all reach the value that the innermost rings give.
void closeAtOrigin(const SpectralGrid &grid, std::span<double> field);

} // namespace beamheat
