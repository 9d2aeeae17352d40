#pragma once

#include "heat/scan/spectral/SpectralReader.h"

namespace beamheat {

/// The error of a train creeps up as its heat spreads, after the trials have passed it. This gives
/// a pass more nodes along the axes that need them, before that calls for another pass.
class AxisRefiner
{
public:
    AxisRefiner(SpectralPlan &plan, const HeatProblem &problem);

    /// `scale` is that of the whole run, as foreseen, and `ofAveraging` the error in K of the
    /// lead-ins and the mean. Returns whether later grids are to be finer.
    bool look(const SpectralReader &reader, double scale, double ofAveraging, Instant now);

private:
    SpectralPlan &m_plan;
    double m_tolerance;
    Instant m_endOfTrials;
    double m_allowedFor = 0; ///< The error that the grids were last sized for, times the scale.
    double m_nodeGain = 1;
};

} // namespace beamheat
