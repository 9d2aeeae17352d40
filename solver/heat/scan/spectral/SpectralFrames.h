#pragma once

#include "heat/accuracy/RunObserver.h"
#include "heat/mesh/Grid.h"
#include "heat/scan/spectral/SpectralMarch.h"

namespace beamheat {

/// Draws spectral fields on a mesh of the whole sample. Each value is the field's own.
class SpectralFrames
{
public:
    SpectralFrames(const HeatProblem &problem, double shortest, const Communicator &ranks);

    const Mesh &mesh() const { return m_grid.mesh; }
    /// Collective.
    void write(const SpectralMarch &march, const SpectralState &state, int index, double time,
               RunObserver &observer) const;

private:
    Grid m_grid;
};

} // namespace beamheat
