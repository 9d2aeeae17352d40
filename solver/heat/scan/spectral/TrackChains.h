#pragma once

#include "heat/scan/spectral/LatentAxis.h"

namespace beamheat {

/// For each plane of a LatentGrid and each area: the weights of its own heat, of that of the two
/// planes before it, and of the one after, in what it stores and passes on.
using PlaneTransport = std::vector<std::array<double, 4>>;

/// What each chain has for each length, against its potential.
template <typename Real>
struct ChainWeights {
    std::vector<Real> storages;
    std::vector<Real> conductions; ///< Along the track.
    std::vector<Real> drains;
};

/// Solves many chains of nodes along the track side by side, none of which is tied to another.
/// Values are [plane][chain].
template <typename Real>
class TrackChains
{
public:
    TrackChains(const LatentAxis &behind, ChainWeights<Real> weights);

    static constexpr int fieldCount = 2;

    /// `transport` has no weight on the plane after, and only one across the seam of a circle.
    void factor(const PlaneTransport &transport);
    /// Turns loads into potentials.
    void solve(std::span<Real> values);

private:
    /// As if the seam let nothing through.
    void solveOpen(std::span<Real> values) const;
    /// Sets `m_flows` to what crosses the seam.
    void findFlows(std::span<const Real> values);

    const LatentAxis &m_behind;
    ChainWeights<Real> m_weights;
    std::vector<std::array<Real, 4>> m_transport;
    std::vector<Real> m_links; ///< The axis's, without the seam.
    Real m_seamSpeed = 0;
    std::vector<Real> m_pivots; ///< Their inverses.
    std::vector<Real> m_ofSeam; ///< What an open chain loses for each of its `m_flows`.
    std::vector<Real> m_flows;
};

} // namespace beamheat
