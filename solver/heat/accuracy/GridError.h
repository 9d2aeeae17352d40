#pragma once

#include <array>

namespace beamheat {

/// The error of spectral grids, and where it seems to come from.
struct GridError {
    double total = 0;
    /// What the coarse level's nodes miss of the fine field, in θ, r and z.
    std::array<double, 3> alongAxes{};
    double ofMelt = 0; ///< That around a melt, which `total` leaves out.

    GridError times(double factor) const
    {
        return {factor * total,
                {factor * alongAxes[0], factor * alongAxes[1], factor * alongAxes[2]},
                factor * ofMelt};
    }
};

} // namespace beamheat
