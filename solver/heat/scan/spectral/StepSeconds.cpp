#include "heat/scan/spectral/StepSeconds.h"

namespace beamheat {

double secondsForStep(const HeatProblem &problem, const GridSize &size)
{
    // Measured, for each node.
    constexpr double inBeamsFrame = 2.6e-7;
    constexpr double withTables = 1.6e-7;
    constexpr double withoutTables = 1e-7;
    constexpr double denseSizeThatDoubles = 120;
    constexpr double evenAnglesThatDouble = 1500;
    const auto [angles, rings, depths] = size.counts;
    return size.nodes() *
           (size.isEven      ? inBeamsFrame
            : problem.varies ? withTables
                             : withoutTables) *
           (1 + (rings + depths) / denseSizeThatDoubles +
            angles / (size.isEven ? evenAnglesThatDouble : denseSizeThatDoubles));
}

} // namespace beamheat
