#pragma once

#include "compute/Backend.h"

namespace beamheat {

/// Ring by ring, so that both steps stay in cache. `around` is empty for equal sectors.
std::unique_ptr<ModeTransform> planCpuTransform(const kernels::Shape &shape, int threads,
                                                const SectorMatrices &around = {});

} // namespace beamheat
