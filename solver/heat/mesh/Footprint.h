#pragma once

#include "heat/mesh/Grid.h"
#include "light/Absorption.h"
#include "model/BeamGeometry.h"

namespace beamheat {

/// Where a beam's power falls on the face.
struct Footprint {
    std::vector<double> shares; ///< Of each of this rank's rows.
    double landed = 0;          ///< Of all ranks' rows together.
};

/// Collective. `precise` is as for integrateFootprint.
Footprint footprintOn(const Grid &grid, const Beam &beam, const BeamPose &pose, bool precise);

/// The heat of a beam in any pattern, as shares of its power.
struct SourceField {
    std::vector<double> shares; ///< [row][front, back, slices]
    double landed = 0;          ///< On the face, over all ranks.
    double spilled = 0; ///< The heat that it would have made, had it not spread past the walls.
};

/// Collective. Each slice takes the footprint that the beam has at its depth.
SourceField sourceFieldOn(const Grid &grid, const Beam &beam, const BeamPose &pose,
                          const DepthDeposit &deposit, bool precise);

} // namespace beamheat
