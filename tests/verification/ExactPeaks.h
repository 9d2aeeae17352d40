#pragma once

#include "Exact.h"

// The maxima of an exact solution over time, by looking into every span between two edges.
namespace beamheat::verification {

struct ExactPeak {
    double rise = 0;
    double time = 0;
    Point2 position;
};

ExactPeak exactPeakAt(const Case &heatCase, const Exact &exact, Point2 position, double depth);

/// Over a plane, from under each beam and between each two. Heat that enters at the front face
/// makes a layer hottest on its own front.
ExactPeak exactPeakOnPlane(const Case &heatCase, const Exact &exact, double depth);

} // namespace beamheat::verification
