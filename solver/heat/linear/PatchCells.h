#pragma once

#include "heat/linear/HeatOperator.h"

namespace beamheat {

/// The cells that their faces cool by more than the least-cooled cell of that face. They lie on
/// circles about the axis. Values on them are [sector][circle], and all ranks have all of them.
struct PatchCells {
    explicit PatchCells(const HeatOperator &heat); ///< Collective.

    struct Circle {
        int ring = 0;
        int slice = 0;
        auto operator<=>(const Circle &) const = default;
    };

    UniformCooling least;
    std::vector<Circle> circles; ///< Rising.
    std::vector<double> excess;  ///< The conductance to ground beyond `least`, W/K; or zero.
    std::vector<double> most;    ///< On each circle, for a sector of the mean width.
    /// What σ must be at least, so that the sample is not near singular under the `least` cooling.
    double leastSigma = 0;
};

} // namespace beamheat
