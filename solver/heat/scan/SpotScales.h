#pragma once

#include "heat/physics/HeatProblem.h"

namespace beamheat {

/// The lengths of the heat that one round, moving spot has left, against its age. All are in the
/// plane of the faces.
class SpotScales
{
public:
    /// `shortest` is the Timeline's.
    SpotScales(const HeatProblem &problem, double shortest);

    /// A Gaussian has no edge. Any other spot has its finest detail at its radius.
    bool hasEdge() const { return m_beam.profile != Profile::Gaussian; }
    /// As a Gaussian's radius: the finest detail that matters in heat of this age.
    double detailAfter(double age) const;
    /// From the spot's centre: where heat up to this age has fallen to a thousandth of the
    /// tolerance.
    double reachAfter(double age) const;
    /// The longest leg from `time` on, `limit` at most, along which a polynomial through five spots
    /// follows heat of this age to a twentieth of the tolerance; or one of its equal `parts`.
    double legTime(double time, double age, double limit, double parts = 1) const;

private:
    const Case &m_case;
    const Beam &m_beam;
    Interval m_diffusivities{HUGE_VAL, 0};
    double m_freshDetail = 0;
    double m_detailsInLeg;
    double m_reachExponent;
};

} // namespace beamheat
