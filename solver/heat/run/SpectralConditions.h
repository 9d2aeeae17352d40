#pragma once

#include "heat/run/Study.h"

namespace beamheat {

/// Whether spectral grids can take the study's beam, sample, faces and results at all.
bool fitsSpectralGrids(const Study &study);

/// Whether the grids may leave out what its faces do of themselves: see FaintDrive.
bool isHardlyDriven(const Study &study);

/// Whether the case has latent heat, and a LatentGrid could follow its melt.
bool followsMelt(const Study &study);

/// Whether it gets so hot that a rough run should look for one first.
bool mayWellMelt(const Study &study);

/// Whether it follows one that is expected, or that an earlier pass has found.
inline bool expectsPool(const Study &study)
{
    return (study.heating.melts || study.pool) && followsMelt(study);
}

} // namespace beamheat
