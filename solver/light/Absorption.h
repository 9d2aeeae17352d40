#pragma once

#include "light/LightPath.h"
#include "model/Results.h"

// Where a beam's power goes in depth, at the initial temperature and beside any defects.
namespace beamheat {

/// The share of the light entering a layer that it absorbs, by its own coefficient.
double absorbedShare(const Layer &layer);

/// A beam's way through one layer, in one direction. Shares are of the light that lands on the
/// face.
struct LayerCrossing {
    int layer = 0;
    Way way = Onward;
    double entry = 0; ///< The depth at which the light comes in.
    double exit = 0;
    double penetration = 0; ///< The length in which it falls by e; infinite if it does not.
    double passing = 0;     ///< Of what enters.
    double heatFraction = 0;
    Wave wave;

    bool absorbs() const;
    bool heats() const { return absorbs() && heatFraction > 0; }
    double heat() const { return wave.taken(0, wave.thickness) * heatFraction; }
    /// The share that becomes heat in each metre of depth, at a `depth` within the layer.
    double heatPerDepth(double depth) const;
};

/// Each layer's, in the order in which the beam meets them; then those of any light that comes
/// back.
std::vector<LayerCrossing> crossLayers(const Case &heatCase, const Beam &beam);

/// The share of the light on the face that becomes heat, there and in its `crossings`.
double heatShare(const Beam &beam, std::span<const LayerCrossing> crossings);

LightPath::Flow flowOf(const Case &heatCase, const Beam &beam);

/// A source with less than this share of a beam's heat shows nowhere, though a skin may be ten
/// million times as thin as the depth that holds the rest.
constexpr double faintestHeat = 1e-12;

/// Whether light gets to the far face, and that absorbs some.
bool heatsExitFace(const Case &heatCase, const Beam &beam);

/// The share of the light on the face that leaves by the other one.
double transmittedShare(const Case &heatCase, const Beam &beam);

/// What becomes of the light that lands on the face, as shares of it.
struct DepthDeposit {
    std::vector<double> heat; ///< At the front face, at the back face, then in each slice.
    double reflected = 0;
    double transmitted = 0;
    double notHeat = 0;
    double absorbed = 0;
    std::vector<double> absorbedIn; ///< As in Energy.

    /// Adds `incident` energy to the ledger, of which `landed` fell on the face.
    void record(double incident, double landed, Energy &energy) const;
};

DepthDeposit depositInDepth(const Case &heatCase, const Beam &beam, const Mesh &mesh);

} // namespace beamheat
