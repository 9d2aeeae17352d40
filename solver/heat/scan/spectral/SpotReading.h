#pragma once

#include "heat/scan/spectral/SpectralPicture.h"

namespace beamheat {

/// The part of a probe's Gaussian-weighted mean rise that lies on the picture's grid.
double spotMeanOn(const SpectralPicture &picture, const Sample &sample, const Probe &probe,
                  DepthInLayer depth);

} // namespace beamheat
