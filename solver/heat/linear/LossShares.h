#pragma once

#include "heat/mesh/Grid.h"

namespace beamheat {

/// Which of the case's boundaries each of a rank's face cells loses its heat through.
class LossShares
{
public:
    LossShares(const HeatProblem &problem, const Grid &grid);

    /// Each boundary's part of the face cells' `losses`. `drive` is that of HeatOperator.
    std::vector<double> apportion(std::span<const double> losses, double drive) const;

private:
    /// Consecutive face cells, of whose loss a boundary takes one share.
    struct Run {
        std::int64_t first = 0;
        std::int64_t count = 0;
        int boundary = 0;
        double share = 0;
    };

    void add(const FaceMap &map, std::int64_t cell, Interval along, Interval angle, double area);

    std::vector<Run> m_runs;
    std::vector<double> m_imposed; ///< What each boundary loses besides, in cells that it shares.
};

} // namespace beamheat
