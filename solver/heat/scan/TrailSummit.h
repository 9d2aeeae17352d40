#pragma once

#include "heat/scan/Trail.h"

namespace beamheat {

/// A hottest point of a trail, in one layer.
struct TrailSummit {
    Point2 point;
    int depth = 0; ///< The nearest of the response's.
    double z = 0;
    double rise = 0;
};

/// The summit that lies uphill from `start`. `places` are the response's first ones, which run
/// through the layers in order. `size` is that of its hill, as a Gaussian's radius.
TrailSummit climbTrail(const Trail &trail, TrailSummit start, std::span<const Place> places,
                       double size, double tolerance);

/// The highest point at one depth under a flat spot at `centre`, which may lie as near its edge as
/// a part of `blur`. The search begins at the angle `behind`, where the older heat is.
TrailSummit highestUnderSpot(const Trail &trail, TrailSummit start, Point2 centre, double radius,
                             double blur, double behind);

} // namespace beamheat
