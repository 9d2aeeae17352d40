#pragma once

#include "heat/scan/spectral/SpectralPlan.h"

namespace beamheat {

/// The work of a pass under a continuous beam or one pulse, whose grids grow as it goes. In
/// seconds, as `secondsForStep` counts them.
class ContinuousCost
{
public:
    ContinuousCost(const HeatProblem &problem, const SpectralPlan &plan);

    /// The dearest of the fine level's grids.
    GridSize largest() const;
    double steps() const;
    double secondsFrom(const SpectralClock &clock) const;
    /// What a stride on that grid takes beside its steps.
    double secondsToLay(const GridSize &grid) const;

private:
    const HeatProblem &m_problem;
    const SpectralPlan &m_plan;
    std::vector<GridSize> m_grids; ///< In equal parts of the run.
};

} // namespace beamheat
