#pragma once

#include "model/Measurement.h"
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
    /// `lost`, by the case's boundaries. A history has it only where they are several, and does
    /// not store it.
    std::vector<double> lostThrough;
    /// `absorbed`, by layer; the heat at a face counts to the layer behind it. It is kept as
    /// `lostThrough` is.
    std::vector<double> absorbedIn;

    double residual() const { return absorbed - stored - lost; }
};

/// In the order in which checkpoints store them.
inline constexpr std::array energyTerms{&Energy::incident, &Energy::reflected, &Energy::transmitted,
                                        &Energy::missed,   &Energy::notHeat,   &Energy::absorbed,
                                        &Energy::stored,   &Energy::lost};

/// sum += factor · part, term by term.
void accumulate(Energy &sum, double factor, const Energy &part);
/// The same for a list, such as Energy::lostThrough. An empty one counts as zeros.
void addLosses(std::vector<double> &sum, double factor, const std::vector<double> &part);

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
    /// In a run with frequencies: the phases in degrees. The values above are then amplitudes, and
    /// `time` is the frequency.
    const FrameSlab *phases = nullptr;
};

/// The highest rise of one point over a run.
struct ProbePeak {
    double rise = 0;
    double time = 0;
};

/// The peak just before a pulse of a train: the heat that has built up.
struct Trough {
    double time = 0;
    double rise = 0;
};

/// Keeps `troughs` in order. Of those closer than a plot can show, the latest stands for the one
/// before, unless that is a maximum.
void addTrough(std::vector<Trough> &troughs, Trough trough);

/// The means over the period of a settled cycle. Its crests are the run's peaks, and its troughs
/// the values at the end.
struct CycleMeans {
    double peak = 0; ///< The highest mean anywhere.
    std::vector<double> probes;
};

/// The greatest size of a melt. Each is found to about the size of the cells at its front.
struct MeltSize {
    double depth = 0;
    double width = 0; ///< A pool's diameter, or across a track.
    double depthCell = 0;
    double widthCell = 0;

    /// Takes the other's depth and its width, each where that is the greater.
    void include(const MeltSize &other);
};

/// The highest power with a cool steady state, in a steady run that is past it.
struct Runaway {
    double powerShare = 0; ///< Of every beam's power.
    double shareError = 0;
    double power = 0; ///< Incident, of all beams.
};

/// How a probe swings at one frequency.
struct ProbeWave {
    double amplitude = 0;
    double phase = 0;            ///< Degrees; a lag is negative, and may pass a whole turn.
    std::optional<double> error; ///< K, of the wave as a complex number.

    std::optional<double> phaseError() const; ///< Half a turn if the amplitude is within its error.
};

struct FrequencyResponse {
    std::vector<double> frequencies;
    std::vector<double> largest;                ///< The largest amplitude anywhere, at each.
    std::vector<std::vector<ProbeWave>> probes; ///< [probe][frequency]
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
    std::vector<Trough> troughs;       ///< Of a sample of the pulses, in their order.
    std::optional<MeltSize> melt;
    std::optional<CycleMeans> cycle;
    /// With a temperature to stop at: when it was reached, or infinity if it was not.
    std::optional<double> stopTime;
    std::optional<Runaway> runaway;
    /// With it, the peak is the largest amplitude. The probes are their amplitudes, and the ledger
    /// its part in phase with the beams, at the lowest frequency.
    std::optional<FrequencyResponse> response;
    std::vector<ModelledCurve> curves; ///< One for each measurement. Not stored.
    bool limitedByMemory = false;      ///< A finer mesh would not have fitted. Not stored.

    /// Whether the pulses are too short for Fourier's law, so that the accumulation is the figure
    /// to give first, and not the peak.
    bool leadsWithAccumulation() const;
    /// The highest of the troughs.
    std::optional<Trough> accumulation() const;
};

/// The small part of a checkpoint: named lists of finite numbers, the same on every rank.
using CheckpointState = std::map<std::string, std::vector<double>>;

} // namespace beamheat
