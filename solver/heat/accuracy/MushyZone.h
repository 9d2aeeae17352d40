#pragma once

#include "heat/accuracy/Hierarchy.h"

namespace beamheat {

/// Light that goes in deeper than its heat leaves a zone that is part molten all through, and
/// stands at the melting point. Polynomials ring at its edges, but the enthalpy is smooth there and
/// tells which points lie in it. This serves one layer: a hotter neighbour might drive a front.
class MushyZone
{
public:
    MushyZone(const HeatProblem &problem, const Hierarchy &levels);

    /// What no point has passed: the melting point's rise, until any may be wholly molten.
    double ceiling() const { return m_ceiling; }
    /// Collective. After the finest mesh has gone on alone, and reached this `peak`.
    void followFinest(double peak);
    /// Collective. Mends the readings of the summit, and then of these `probes`.
    void mend(const std::vector<Place> &probes, std::span<Hierarchy::Estimate> rises);
    /// From the highest rise so far.
    void restore(double peak);

private:
    bool mayBeReached(double peak) const;
    /// On one mesh, the share of the latent heat that the highest cell holds, and then each of
    /// `probes`.
    std::vector<double> sharesOn(int level, const std::vector<Place> &probes) const;
    /// By how much a cooled face beside the place's cell is under that: a skin may be solid there.
    double dropToFaces(const Place &place) const;

    const HeatProblem &m_problem;
    const Hierarchy &m_levels;
    double m_ceiling = HUGE_VAL;
    double m_mostShare = 0; ///< That any cell has held.
};

} // namespace beamheat
