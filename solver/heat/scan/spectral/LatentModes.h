#pragma once

#include "heat/scan/spectral/Eigenpairs.h"
#include "heat/scan/spectral/LatentRows.h"
#include "heat/scan/spectral/TrackChains.h"

namespace beamheat {

/// A direct solve of a LatentSystem that has no latent heat and even properties, in the
/// eigenvectors of the two axes across the track. It leaves out WallCuts, and how the capacities of
/// layers tie the modes to each other.
///
/// Nor do the modes know that rings get shorter toward the axis. So each ring is first solved by
/// itself, and they take only what that leaves.
template <typename Real>
class LatentModes
{
public:
    LatentModes(const HeatProblem &problem, const LatentGrid &grid);

    static constexpr int fieldCount = 2 * TrackChains<Real>::fieldCount + 1;

    /// These two are as TrackChains's, for LatentRows.
    void factor(const PlaneTransport &transport);
    void solve(std::span<Real> values);

private:
    /// Of the rings, or else of the modes across the track.
    ChainWeights<Real> weightsOf(bool ofRings) const;
    /// Into `m_ofRings`. The loads become what is left.
    void solveRings(std::span<Real> loads);

    const LatentGrid &m_grid;
    LatentRows m_rows;
    Eigenpairs m_aside;
    Eigenpairs m_depths;
    /// Their vectors, as the products take them. Each has the way there, and the way back.
    std::array<std::vector<Real>, 2> m_turnsAside;
    std::array<std::vector<Real>, 2> m_turnsInDepth;
    TrackChains<Real> m_modes;
    std::optional<TrackChains<Real>> m_rings;
    std::vector<Real> m_links;   ///< Across the track, for all of a plane.
    std::vector<Real> m_ofRings; ///< With a zero before it, and one after.
    std::vector<Real> m_turned;
};

} // namespace beamheat
