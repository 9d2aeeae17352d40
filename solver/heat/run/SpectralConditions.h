#pragma once

#include "heat/run/Study.h"

namespace beamheat {

/// Whether spectral grids can take the study's beam, sample, faces and results at all.
bool fitsSpectralGrids(const Study &study);

/// Whether the grids may leave out what its faces do of themselves: see FaintDrive.
bool isHardlyDriven(const Study &study);

/// Whether the case may well melt, and a LatentGrid can follow that.
bool followsMelt(const Study &study);

/// Whether it follows one that is expected, or that an earlier pass has found.
inline bool expectsPool(const Study &study)
{
    return (study.heating.melts || study.pool) && followsMelt(study);
}

} // namespace beamheat
