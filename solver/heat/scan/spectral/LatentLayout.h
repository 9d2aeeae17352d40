#pragma once

#include "heat/scan/spectral/DepthAxis.h"
#include "heat/scan/spectral/PoolReach.h"
#include "heat/scan/spectral/TrackFrame.h"

namespace beamheat {

/// Where the nodes of a LatentGrid lie, in the beam's TrackFrame.
struct LatentLayout {
    /// `fineness` scales their count each way.
    LatentLayout(const HeatProblem &problem, const PoolReach &pool, double fineness);

    TrackFrame frame;           ///< At the start.
    std::vector<double> behind; ///< Where the beam turns back, symmetric.
    double girth = 0;           ///< Of a circle that they go all round; otherwise zero.
    std::vector<double> aside;
    Interval across;                  ///< Their ends, but that no node lies on the axis.
    double margin;                    ///< The field goes on this far beyond a wall.
    std::vector<DepthInLayer> depths; ///< A contact has one on either side.

    double nodes() const
    {
        return static_cast<double>(behind.size() * aside.size() * depths.size());
    }
};

} // namespace beamheat
