#pragma once

#include "model/BeamGeometry.h"
#include "model/Results.h"
#include "parallel/Slab.h"

// Where a beam's power goes. Everything is integrated over cells, never sampled.
namespace beamheat {

/// The fate of the light that lands on the face, as shares of it.
struct DepthDeposit {
    std::vector<double> heat; ///< At the front face, at the back face, then in each slice.
    double reflected = 0;
    double transmitted = 0;
    double notHeat = 0;
    double absorbed = 0;

    /// Adds `incident` energy to the ledger, of which `landed` fell on the face.
    void record(double incident, double landed, Energy &energy) const;
};

DepthDeposit depositInDepth(const Case &heatCase, const Beam &beam, const Mesh &mesh);

/// Writes the share of the beam's power that falls on each [ring][sector] of `rings`.
/// A beam at rest gets the `precise` rule; both rules converge faster than the mesh.
void integrateFootprint(const Beam &beam, const BeamPose &pose, const Mesh &mesh, Slab rings,
                        bool precise, std::span<double> shares);

/// Whether the beam lights all of the face alike, at all times: a top hat that covers it.
bool floodsFace(const Beam &beam, const Sample &sample);

/// Whether no light misses the face.
bool landsWhole(const Beam &beam, const BeamPose &pose, const Mesh &mesh);

} // namespace beamheat
