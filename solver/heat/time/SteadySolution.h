#pragma once

#include "heat/linear/LinearSolver.h"
#include "heat/time/Solution.h"

namespace beamheat {

class SteadySolution : public DeviceSolution
{
public:
    /// Solves. Collective.
    SteadySolution(const HeatProblem &problem, const Grid &grid, Backend &backend,
                   const Heartbeat &heartbeat);

    static FieldCount fieldCount(const HeatProblem &problem, bool isExact);

    Totals totals() override;

private:
    double m_lost = 0;
};

} // namespace beamheat
