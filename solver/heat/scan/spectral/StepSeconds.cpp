#include "heat/scan/spectral/StepSeconds.h"

namespace beamheat {

double secondsForStep(const HeatProblem &problem, const GridSize &size)
{
    // Measured, for each node.
    constexpr double inBeamsFrame = 2e-7;
    constexpr double withTables = 1.2e-7;
    constexpr double withoutTables = 0.75e-7;
    constexpr double withLayers = 1.7; // A factor.
    constexpr double denseSizeThatDoubles = 120;
    constexpr double turningAnglesThatDouble = 450;
    constexpr double evenAnglesThatDouble = 1500;
    const auto [angles, rings, depths] = size.counts;
    return size.nodes() * (size.isLayered ? withLayers : 1) *
           (size.revolves    ? inBeamsFrame
            : problem.varies ? withTables
                             : withoutTables) *
           (1 + (rings + depths) / denseSizeThatDoubles +
            angles / (size.isEven     ? evenAnglesThatDouble
                      : size.revolves ? turningAnglesThatDouble
                                      : denseSizeThatDoubles));
}

double secondsToLayAlong(const GridSize &size)
{
    constexpr double forEntry = 1e-7; // Measured. Each angle has a matrix of modes in r.
    const auto [angles, rings, depths] = size.counts;
    return forEntry * angles * rings * rings;
}

double secondsForLatentStep(const HeatProblem &problem, double nodes)
{
    constexpr double forNode = 1.6e-7; // Measured.
    constexpr double withEdge = 2;     // A factor.
    return nodes * forNode *
           (problem.heatCase.beams.front().profile == Profile::TopHat ? withEdge : 1);
}

} // namespace beamheat
