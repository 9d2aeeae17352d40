#pragma once

#include "heat/accuracy/RunObserver.h"
#include "heat/mesh/Grid.h"
#include "heat/scan/spectral/Placement.h"
#include "heat/scan/spectral/SpectralMarch.h"

namespace beamheat {

/// Draws spectral fields on a mesh of the whole sample. Each value is the field's own.
class SpectralFrames
{
public:
    SpectralFrames(const HeatProblem &problem, double shortest, const Communicator &ranks,
                   const std::optional<Placement> &placement = {});

    const Mesh &mesh() const { return m_grid.mesh; }
    /// Collective.
    void write(const SpectralMarch &march, const SpectralState &state, int index, double time,
               RunObserver &observer) const;

private:
    // These three are of each sector at each of `radii`: [ring][sector], and then [depth].
    std::vector<Point2> pointsAt(std::span<const double> radii) const;
    std::vector<double> risesOf(const SpectralPicture &picture, std::span<const double> radii,
                                std::span<const DepthInLayer> depths) const;
    /// Puts the rises of a patch in place of those that it holds.
    void overlay(const SpectralPicture &patch, std::span<const double> radii,
                 std::span<const DepthInLayer> depths, std::span<double> rises) const;

    Grid m_grid;
    std::optional<Placement> m_placement;
};

} // namespace beamheat
