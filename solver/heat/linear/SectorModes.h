#pragma once

#include "compute/Backend.h"
#include "heat/mesh/Grid.h"

namespace beamheat {

/// The eigenvectors U of conduction around a ring of S graded sectors: L U = W U diag(turns), with
/// Uᵀ W U = S I, as the Hartley transform has on equal sectors. W holds the sectors' relative
/// widths, and L is the periodic chain of their links.
struct SectorModes {
    std::vector<double> turns;
    SectorMatrices matrices; ///< Uᵀ and U.
};

/// The mean width of a sector, over the angle between its centre and that of the one before.
double sectorLink(const Mesh &mesh, int sector);
/// The same, or on a MirroredHalf what stands for it.
double sectorLink(const Grid &grid, int sector);

/// Collective. Empty for equal sectors.
SectorModes findSectorModes(const Grid &grid);

} // namespace beamheat
