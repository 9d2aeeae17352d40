#pragma once

#include "model/BeamGeometry.h"
#include "model/Results.h"

// Where a beam's power falls across the sample. It is integrated over cells, never sampled.
namespace beamheat {

/// Whether the beam has one footprint at all depths.
bool isSeparable(const Beam &beam);

/// The beam with the size that it has at `depth`.
Beam beamAtDepth(const Beam &beam, double depth);

/// The irradiance at a point of the sample over its highest value, with the beam at its position.
double relativeIrradianceAt(const Beam &beam, Point2 point);

/// Writes the share of the beam's power that falls on each [ring][sector] of `mesh` between
/// `radialFaces`. A beam at rest gets the `precise` rule; both rules converge faster than the mesh.
void integrateFootprint(const Beam &beam, const BeamPose &pose, std::span<const double> radialFaces,
                        const Mesh &mesh, bool precise, std::span<double> shares);

/// Whether the beam lights all of the face alike, at all times: a top hat that covers it.
bool floodsFace(const Beam &beam, const Sample &sample);

/// Whether no light misses the face.
bool landsWhole(const Beam &beam, const BeamPose &pose, const Mesh &mesh);

} // namespace beamheat
