#pragma once

#include "heat/run/Pass.h"

namespace beamheat {

/// The lead-in that a stepped pass needs for its trains at rest, as tried on its coarsest mesh
/// alone. It is no shorter than the pass's own. Collective.
std::int64_t leadInOnTrial(Pass pass, int cores);

} // namespace beamheat
