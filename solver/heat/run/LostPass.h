#pragma once

#include "heat/run/Outlook.h"
#include "heat/run/PassOutcome.h"

namespace beamheat {

/// Ends a spectral pass that has missed the tolerance well before its end.
struct LostPass {
    Resolution next;
};

/// Throws that, if it is so and a finer pass is within the limits. The `error` is that of the
/// grids, over what the tolerance will allow, and they have been refined to `axesReached`.
void giveUpIfLost(const Study &study, const Progress &progress, const SpectralStanding &now,
                  const GridError &error, const std::array<double, 3> &axesReached);

} // namespace beamheat
