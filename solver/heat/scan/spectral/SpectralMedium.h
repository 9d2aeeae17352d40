#pragma once

#include "heat/scan/spectral/EdgeField.h"
#include "heat/scan/spectral/LayerTables.h"
#include "heat/scan/spectral/PulseGains.h"
#include "heat/scan/spectral/PulseRipples.h"

namespace beamheat {

/// What the fields of a pass are stepped and read with.
struct SpectralMedium {
    const HeatProblem &problem;
    LayerTables tables;
    LayerTables blend;                           ///< In which fields are read between their nodes.
    int threads = 1;                             ///< That may share the reading of a field.
    std::optional<DepthResponse> ofEdge;         ///< Under a top hat.
    std::vector<BlurredDisc::Missed> missed;     ///< Of each level, likewise.
    std::unique_ptr<const PulseRipples> ripples; ///< Likewise, where they suit.
    std::shared_ptr<const PulseGains> ofMean;    ///< Where a train meets tables of the face.
};

} // namespace beamheat
