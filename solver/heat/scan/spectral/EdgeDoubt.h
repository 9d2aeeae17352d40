#pragma once

#include "heat/scan/spectral/SummitSearch.h"

namespace beamheat {

/// What a picture may be off by because its EdgeCorrection is linear, in K. Where the skin is much
/// thinner than the blur, both levels share that error and no grid mends it.
struct EdgeDoubt {
    double ofTargets = 0;
    double anywhere = 0;
};

/// `rises` are the lowest and the highest so far.
EdgeDoubt edgeDoubtOf(const HeatProblem &problem, const SpectralPicture &picture, Instant time,
                      const SpectralSummit &summit, Interval rises);

/// Whether the point lies in the band beside a top hat's edge in which frames may be exempt.
bool isBesideEdge(const HeatProblem &problem, Point2 point, Instant time);

} // namespace beamheat
