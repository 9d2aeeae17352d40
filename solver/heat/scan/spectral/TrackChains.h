#pragma once

#include "heat/scan/spectral/LatentAxis.h"

namespace beamheat {

/// For each plane of a LatentGrid and each area: the weights of its own heat, of that of the two
/// planes before it, and of the one after, in what it stores and passes on.
using PlaneTransport = std::vector<std::array<double, 4>>;

/// Solves many chains of nodes along the track side by side, none of which is tied to another.
/// Values are [plane][chain].
class TrackChains
{
public:
    /// What each chain has for each length, against its potential.
    struct Weights {
        std::vector<double> storages;
        std::vector<double> conductions; ///< Along the track.
        std::vector<double> drains;
    };
    TrackChains(const LatentAxis &behind, Weights weights);

    static constexpr int fieldCount = 2;

    /// `transport` has no weight on the plane after, and only one across the seam of a circle.
    void factor(const PlaneTransport &transport);
    /// Turns loads into potentials.
    void solve(std::span<double> values);

private:
    /// As if the seam let nothing through.
    void solveOpen(std::span<double> values) const;
    /// Sets `m_flows` to what crosses the seam.
    void findFlows(std::span<const double> values);

    const LatentAxis &m_behind;
    Weights m_weights;
    PlaneTransport m_transport;
    std::vector<double> m_links; ///< The axis's, without the seam.
    double m_seamSpeed = 0;
    std::vector<double> m_pivots; ///< Their inverses.
    std::vector<double> m_ofSeam; ///< What an open chain loses for each of its `m_flows`.
    std::vector<double> m_flows;
};

} // namespace beamheat
