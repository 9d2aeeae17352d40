#include "heat/run/AxisRefiner.h"

#include "heat/run/SpectralRefinement.h"
#include "heat/run/SpectralTrials.h"

namespace beamheat {

AxisRefiner::AxisRefiner(SpectralPlan &plan, const HeatProblem &problem)
    : m_plan(plan), m_tolerance(problem.heatCase.run.tolerance),
      m_endOfTrials(endOfTrial(problem, plan))
{
}

bool AxisRefiner::look(const SpectralReader &reader, double scale, double ofAveraging, Instant now)
{
    // Of the tolerance, for the grids and the averaging. The rest is for the search, and for the
    // growth that is still to come.
    constexpr double comfortable = 0.62;
    if (!refine(reader, scale, comfortable - ofAveraging / (m_tolerance * scale), now))
        return false;
    m_allowedFor = reader.gridError().total * reader.scale();
    return true;
}

bool AxisRefiner::mends(const SpectralReader &reader, double scale, double ofAveraging, Instant now)
{
    constexpr double room = 0.9; // Of the tolerance, for the grids and the errors below.
    const double drift = m_plan.revolving() ? m_plan.revolving()->driftShare() : 0;
    return refine(reader, scale,
                  room - drift - (reader.edgeDoubt() + ofAveraging) / (m_tolerance * scale), now);
}

bool AxisRefiner::refine(const SpectralReader &reader, double scale, double worryingShare,
                         Instant now)
{
    constexpr double leastShare = 0.35;
    constexpr double margin = 0.7;
    worryingShare = std::max(worryingShare, leastShare);
    const double aimedShare = margin * worryingShare;
    constexpr double notableGrowth = 1.2;
    constexpr double mostGain = 1.25;
    constexpr double enoughNodeGain =
        1.3; // Then no more, so that the memory stays about as planned.
    const GridError error = reader.gridError().times(reader.scale() / scale);
    if (now - m_endOfTrials <= 0)
        m_allowedFor = error.total * scale;
    const std::optional<GridError> ofAxes = blamedOnAxes(error);
    if (!(error.total > std::max(worryingShare, notableGrowth * m_allowedFor / scale)) || !ofAxes ||
        m_nodeGain > enoughNodeGain)
        return false;
    const std::array<double, 3> gains =
        refinedFor({}, ofAxes->times(1 / aimedShare), mostGain).axes;
    m_nodeGain *= gains[0] * gains[1] * gains[2];
    m_plan.refineAxes(gains);
    return true;
}

} // namespace beamheat
