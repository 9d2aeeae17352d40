#pragma once

#include "heat/scan/spectral/Eigenpairs.h"
#include "heat/scan/spectral/LatentGrid.h"
#include "heat/scan/spectral/TrackChains.h"

namespace beamheat {

/// A direct solve of a LatentSystem that has no latent heat and even properties, in the
/// eigenvectors of the two axes across the track. It leaves out WallCuts, and how the capacities of
/// layers tie the modes to each other.
///
/// Nor do the modes know that rings get shorter toward the axis. So each ring is first solved by
/// itself, and they take only what that leaves.
class LatentModes
{
public:
    LatentModes(const HeatProblem &problem, const LatentGrid &grid);

    static constexpr int fieldCount = 2 * TrackChains::fieldCount + 1;

    /// These two are as TrackChains's.
    void factor(const PlaneTransport &transport);
    void solve(std::span<double> values);

private:
    /// Of the rings, or else of the modes across the track.
    TrackChains::Weights weightsOf(bool ofRings) const;
    /// Into `m_ofRings`. The loads become what is left.
    void solveRings(std::span<double> loads);

    const LatentGrid &m_grid;
    Eigenpairs m_aside;
    Eigenpairs m_depths;
    TrackChains m_modes;
    std::optional<TrackChains> m_rings;
    std::vector<double> m_ofRings;
    std::vector<double> m_turned;
};

} // namespace beamheat
