#pragma once

#include "text/Notice.h"

#include <optional>
#include <string>
#include <vector>

namespace beamheat {

/// The thermal lens of a run's last frame, with its case's [lens]. A figure is missing where it is
/// infinite, or where its place is not on the sample.
struct LensFigures {
    double time = 0;
    std::optional<double> pathCentre;
    std::optional<double> pathAtBeamRadius;
    std::optional<double> paraxialFocalLength;
    std::optional<double> weightedFocalLength;
    std::vector<int> layersLeftOut; ///< They have no dn/dT.
    std::optional<double> probeRadius;
    std::optional<double> wavelength;
    std::optional<double> strehl;      ///< Given a wavelength.
    std::optional<double> modeOverlap; ///< Given a wavelength.
    Warnings warnings;                 ///< Why the figures may not be what a beam would see.
};

} // namespace beamheat
