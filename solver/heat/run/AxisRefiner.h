#pragma once

#include "heat/scan/spectral/SpectralReader.h"

namespace beamheat {

/// The error may grow as the heat spreads or moves, after the trials have passed it. This gives
/// a pass more nodes along the axes that need them, before that calls for another pass.
class AxisRefiner
{
public:
    AxisRefiner(SpectralPlan &plan, const HeatProblem &problem);

    /// `scale` is that of the whole run, as foreseen, and `ofAveraging` the error in K of the
    /// lead-ins and the mean. Returns whether later grids are to be finer.
    bool look(const SpectralReader &reader, double scale, double ofAveraging, Instant now);
    /// The same where the last stride or window is then to be taken again. So this waits until the
    /// error is too large.
    bool mends(const SpectralReader &reader, double scale, double ofAveraging, Instant now);

private:
    /// Refines them if the error is over `worryingShare` of the tolerance, and has grown.
    bool refine(const SpectralReader &reader, double scale, double worryingShare, Instant now);

    SpectralPlan &m_plan;
    double m_tolerance;
    Instant m_endOfTrials;
    double m_allowedFor = 0; ///< The error that the grids were last sized for, times the scale.
    double m_nodeGain = 1;
};

} // namespace beamheat
