#pragma once

#include "heat/scan/spectral/SummitSearch.h"

namespace beamheat {

/// What a pass follows the peaks of: the summit; then every probe; then each layer's summit, if
/// there are several.
struct Targets {
    static std::size_t countIn(const Case &heatCase);
    /// The target of the first layer's summit.
    static std::size_t firstLayerIn(const Case &heatCase);

    Targets(const HeatProblem &problem, const SpectralPicture &picture, Instant time);

    /// What of `picture` lies beyond its part on a `patch`, for that one's Surroundings: nothing
    /// where a summit's hill is within it, unless the patch only `adds` heat. That hill then does
    /// no harm.
    static std::vector<std::optional<double>> beside(const SpectralPicture &patch,
                                                     const HeatProblem &problem,
                                                     const SpectralPicture &picture, bool adds);

    SpectralSummit summit;
    std::vector<double> rises;
};

} // namespace beamheat
