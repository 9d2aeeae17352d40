#pragma once

#include "model/Case.h"
#include "model/Results.h"

namespace beamheat {

/// Round beams at rest on one spot of an evenly cooled sample heat it as they would heat the
/// largest disc around that spot, but for what reaches the disc's rim. The disc is axisymmetric.
struct CentredSpot {
    /// Its probes are the case's own, and then some on its rim.
    Case disc;
    Point2 centre;          ///< Of the disc, in the sample.
    std::size_t probes = 0; ///< The case's own.

    /// By how much the sample may differ from a `result` for the disc, in K.
    double wallError(const HeatResult &result) const;
};

/// Nothing for a case that needs no time steps, or if a linear trial finds that the walls matter.
std::optional<CentredSpot> centredSpotOf(const Case &heatCase);

} // namespace beamheat
