#pragma once

#include "heat/physics/HeatProblem.h"
#include "model/Results.h"

namespace beamheat {

/// What even faces do to the sample of themselves, as in air at another temperature. Spectral grids
/// leave it out, and may where it is faint beside the beam's heat.
class FaintDrive
{
public:
    explicit FaintDrive(const HeatProblem &problem);

    /// A bound on the change of temperature that it makes anywhere in the run, K.
    double change() const { return m_change; }
    /// Until when its cooling may outdo what a beam adds from turn to turn, at some place.
    double outdoesBeamUntil() const;
    /// A bound on what `addTo` misses of its heat, over what the beam gives.
    double missedShare() const;
    /// Its heat, to the ledger and the mean.
    void addTo(HistoryRow &row) const;

private:
    double beamHeat() const; ///< Over the run, J.

    const HeatProblem &m_problem;
    double m_capacity = 0;         ///< J/K
    double m_conductance = 0;      ///< Of all faces to their surroundings, W/K.
    std::vector<double> m_inflows; ///< By boundary, W.
    double m_resistance = 0;       ///< From the front to the back, for each area.
    double m_outflow = 0;          ///< Of the faces that cool it, W.
    double m_change = 0;
};

} // namespace beamheat
