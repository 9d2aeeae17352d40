#pragma once

#include "heat/physics/HeatProblem.h"

namespace beamheat {

/// A corner in a table of the lit face puts one into the light, in space and in time. Spectral
/// grids then converge in second order only, and with a scatter.
class TableCorners
{
public:
    /// For a run that gets to that `rise`.
    TableCorners(const HeatProblem &problem, double rise);

    /// The fine level's error over its difference from the coarse one, where it is else `usual`.
    double errorPerDifference(double usual) const;
    /// What the steps of a pulse may leave although the levels agree, over the rise. `time` is the
    /// Fineness's.
    double scatterAt(double time) const { return m_scatter / (time * time); }
    /// The `time` at which that leaves room for other errors.
    double timeFor(double tolerance) const;

private:
    double m_bend = 0; ///< The greatest change of the heat's relative slope, times the rise.
    double m_scatter = 0;
};

} // namespace beamheat
