#pragma once

#include "heat/run/Study.h"

namespace beamheat {

/// Whether spectral grids can take the study's beam, sample, faces and results at all.
bool fitsSpectralGrids(const Study &study);

/// Whether the grids may leave out what its faces do of themselves: see FaintDrive.
bool isHardlyDriven(const Study &study);

} // namespace beamheat
