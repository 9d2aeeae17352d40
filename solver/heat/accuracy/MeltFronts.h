#pragma once

#include "heat/mesh/Grid.h"

namespace beamheat {

/// Where and when a melting front is too near for the meshes to converge as they do elsewhere. The
/// gradient jumps at a front, and when the last of a melt freezes the peak falls as the root of
/// the time. A "target" is one of PeakRecords.
class MeltFronts
{
public:
    explicit MeltFronts(const HeatProblem &problem);

    /// Of the melting point's rise: a peak whose melt has frozen falls this far before it is
    /// smooth.
    static constexpr double nearShare = 0.15;
    /// A row whose error is over this share of the tolerance, while a front passes, is left out,
    static double rowShare(const HeatProblem &problem);
    /// unless that leaves a gap of this share of the run: about a stride.
    static constexpr double longestGap = 0.025;

    /// Whether the solver places the fronts of this layer between its cells, so that their error
    /// can be extrapolated.
    bool areSmoothIn(int layer) const;
    void noteMelted(int layer);
    void forget() { m_hasMelted = false; } ///< When nothing is extrapolated any more.
    bool hasMelted() const { return m_hasMelted; }

    int layerOf(int target) const { return m_layers[target]; }
    /// Hears of a target's rise; `time` never goes back.
    void follow(int target, double rise, Instant time);
    /// Whether it is near the melting point at this rise, or was only a short while ago.
    bool isNear(int target, double rise, Instant time) const;
    /// Whether a target may stand at the melting point, as in a pool that has lost its superheat.
    bool isOnPlateau(int target, double rise) const;
    /// Whether a rise is near the melting point of the layer, or of one that touches it, which
    /// has melted.
    bool isInBand(int layer, double rise) const;
    /// Whether a point of a frame is near a front, by its rise and its layer's `peak`.
    bool isBeside(int layer, double rise, double peak, Instant time) const;
    /// Makes Sharp the `zones` of a field's nodes that are near a front. `peaks` are the layers'.
    void markZones(const Grid &grid, std::span<const double> field, std::span<const double> peaks,
                   Instant time, std::vector<Zone> &zones) const;

    void save(CheckpointState &state) const { state["near_front"] = m_lastNear; }
    void restore(const CheckpointState &state);

private:
    const HeatProblem &m_problem;
    std::vector<int> m_layers;                    ///< Of each target.
    std::vector<double> m_lastNear;               ///< When it last was; negative if never.
    std::vector<std::optional<double>> m_melting; ///< The rise of each layer that has melted.
    bool m_hasMelted = false;
};

} // namespace beamheat
