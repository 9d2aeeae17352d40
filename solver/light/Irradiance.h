#pragma once

#include "model/BeamGeometry.h"
#include "model/Results.h"

#include <functional>

// Where a beam's power falls across the sample. It is integrated over cells, never sampled.
namespace beamheat {

/// Whether the beam has one footprint at all depths.
bool isSeparable(const Beam &beam);
/// Whether the heat of each beam is its footprint times one profile in depth.
bool isSeparable(const Case &heatCase);

/// The irradiance at a point of the sample over its highest value, with the beam at its position.
double relativeIrradianceAt(const Beam &beam, Point2 point);

/// Writes the share of the beam's power that falls on each [ring][sector] of `mesh` between
/// `radialFaces`. A beam at rest gets the `precise` rule; both rules converge faster than the mesh.
void integrateFootprint(const Beam &beam, const BeamPose &pose, std::span<const double> radialFaces,
                        const Mesh &mesh, bool precise, std::span<double> shares);

/// Consecutive rings of a mesh, and how to add up what those who have the others have found.
struct LitRings {
    const Mesh &mesh;
    std::int64_t first = 0;
    std::int64_t count = 0;
    std::function<void(std::span<double>)> sum = [](std::span<double>) {};
    /// Calls a job for each of some parts, perhaps side by side.
    using Job = std::function<void(int part, int parts)>;
    std::function<void(const Job &)> shareOut = [](const Job &job) { job(0, 1); };

    std::int64_t rows() const { return count * mesh.sectors; }
};

/// Where a beam's power falls on the face.
struct Footprint {
    std::vector<double> shares; ///< Of each row of some rings.
    double landed = 0;          ///< Of the whole mesh.
};

/// `precise` is as for integrateFootprint.
Footprint footprintOn(const LitRings &rings, const Beam &beam, const BeamPose &pose, bool precise);

/// The share of the beam's power that falls on the face.
double landedShare(const Beam &beam, const BeamPose &pose, const Sample &sample);

/// Whether the beam lights all of the face alike, at all times: a top hat that covers it.
bool floodsFace(const Beam &beam, const Sample &sample);

/// Whether no light misses the face.
bool landsWhole(const Beam &beam, const BeamPose &pose, const Mesh &mesh);

} // namespace beamheat
