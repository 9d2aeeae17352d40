#pragma once

#include "heat/physics/HeatProblem.h"
#include "heat/scan/spectral/PoolReach.h"

namespace beamheat {

/// Until when a LatentGrid travels with the beam. It then stays with the pool.
double followedUntil(const HeatProblem &problem);
/// Whether the beam turns back before then, and the grid with it.
bool turnsAbout(const HeatProblem &problem);

/// Where the nodes of a LatentGrid lie.
struct LatentLayout {
    /// `fineness` scales their count each way.
    LatentLayout(const HeatProblem &problem, const PoolReach &pool, double fineness);

    std::vector<double> behind; ///< From the beam's centre. Where that turns back, symmetric.
    std::vector<double> aside;
    std::vector<double> depths;

    double nodes() const
    {
        return static_cast<double>(behind.size() * aside.size() * depths.size());
    }
};

} // namespace beamheat
