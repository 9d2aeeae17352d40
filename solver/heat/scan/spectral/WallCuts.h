#pragma once

#include "heat/scan/spectral/LatentGrid.h"

namespace beamheat {

/// A column of a straight LatentGrid that the rim or the bore passes through.
struct WallCut {
    int column = 0;
    Face wall = Face::Rim;
    double length = 0; ///< Of that wall within it.
    /// The shares that lie in the sample: of its area, and of its sides toward the plane before,
    /// the plane after, and its two neighbours across the track.
    double share = 0;
    std::array<double, 4> sides{};
};

/// How the walls lie on a grid at one time. One that is bent about the axis ends at them.
struct WallCuts {
    WallCuts(const LatentGrid &grid, const TrackFrame &frame, const Sample &sample);

    std::vector<WallCut> cuts;
    std::vector<double> shares; ///< Of each column's area, that which lies in the sample.
};

} // namespace beamheat
