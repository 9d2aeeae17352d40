#pragma once

#include "text/Notice.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

// What a run finds, as plain values. SI; temperatures are rises above the initial temperature.
namespace beamheat {

/// A mesh of rings, sectors and slices. A cell's value stands at the point midway between its
/// faces.
struct Mesh {
    std::vector<double> radialFaces;
    int sectors = 1;
    std::vector<double> axialFaces;
    std::vector<int> contacts; ///< The index in `axialFaces` of each boundary between layers.

    /// Over one turn, with both ends. Empty when sector j spans [j, j + 1] · 2π / sectors.
    /// The first may lie on either side of zero, but every sector's centre is in [0, 2π).
    std::vector<double> angularFaces;

    bool hasEqualSectors() const { return angularFaces.empty(); }
    // In these four, sectors are counted on into other turns.
    double angularFace(std::int64_t sector) const; ///< Where it begins.
    double sectorCentre(std::int64_t sector) const;
    double relativeWidth(std::int64_t sector) const; ///< Over the mean width.
    std::int64_t sectorAt(double angle) const;

    int rings() const { return static_cast<int>(radialFaces.size()) - 1; }
    int slices() const { return static_cast<int>(axialFaces.size()) - 1; }
    /// Planes of face values: front, back, then the front and back side of each contact.
    int planes() const { return 2 + 2 * static_cast<int>(contacts.size()); }
    std::int64_t cells() const { return std::int64_t{rings()} * sectors * slices(); }
    bool operator==(const Mesh &) const = default;
};

/// J since t = 0, or W in a steady run.
struct Energy {
    double incident = 0;
    double reflected = 0;
    double transmitted = 0;
    double missed = 0;
    double notHeat = 0;
    double absorbed = 0;
    double stored = 0;
    double lost = 0; ///< Net heat out, integrated from the fluxes through the faces.

    double residual() const { return absorbed - stored - lost; }
};

struct HistoryRow {
    double time = 0;
    double peak = 0;
    double mean = 0; ///< By volume.
    double minimum = 0;
    std::vector<double> probes; ///< In the case's order.
    Energy energy;
};

/// One rank's rings of one frame. Ranks hold consecutive rings in their order, perhaps none.
struct FrameSlab {
    int index = 0;
    double time = 0; ///< Zero in a steady run.
    const Mesh *mesh = nullptr;
    int firstRing = 0;
    int rings = 0;
    std::span<const double> cells;  ///< [ring][sector][slice]
    std::span<const double> planes; ///< [ring][sector][plane]
    /// [sector][slice], on the rank that has the first ring; the axis's values without a bore.
    std::span<const double> bore;
    std::span<const double> rim; ///< [sector][slice], on the rank that has the last ring.
};

/// The highest rise of one point over a run.
struct ProbePeak {
    double rise = 0;
    double time = 0;
};

struct HeatResult {
    std::array<int, 3> cells{};
    std::optional<bool> converged;       ///< None on a fixed mesh.
    std::optional<double> errorEstimate; ///< None on a fixed mesh.
    double scale = 0;
    double peak = 0;
    double peakTime = 0;
    std::array<double, 3> peakPosition{}; ///< x, y, z in the sample's frame.
    std::vector<double> probes;           ///< At the end.
    Energy energy;
    bool limitedByRounding = false; ///< Single precision is why it did not converge.
    Warnings warnings;              ///< All of them, those given as they arose included.
    /// The highest rise of each layer, anywhere in it and at any time. Not stored.
    std::vector<double> layerPeaks;
    std::vector<ProbePeak> probePeaks; ///< Empty when read from a summary of version 0.1.
};

/// The small part of a checkpoint: named lists of finite numbers, the same on every rank.
using CheckpointState = std::map<std::string, std::vector<double>>;

} // namespace beamheat
