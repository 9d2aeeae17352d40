#pragma once

#include "heat/scan/spectral/SpectralPlan.h"

namespace beamheat {

/// The work of a pass under a continuous beam, whose grids grow as it goes. In seconds, as
/// `secondsForStep` counts them.
class ContinuousCost
{
public:
    ContinuousCost(const HeatProblem &problem, const SpectralPlan &plan);

    /// The dearest of the fine level's grids.
    const GridSize &largest() const { return m_largest; }
    double steps() const;
    double secondsFrom(const SpectralClock &clock) const;
    double secondsOf(const Stride &stride, const GridSize &grid) const;

private:
    const HeatProblem &m_problem;
    const SpectralPlan &m_plan;
    GridSize m_largest;
    std::vector<double> m_strideSeconds; ///< In equal parts of the run.
};

} // namespace beamheat
