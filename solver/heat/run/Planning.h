#pragma once

#include "heat/run/RunPlan.h"
#include "heat/run/ScanModel.h"

namespace beamheat {

/// What `planRun` gives, and throws.
RunPlan planStudy(const Study &study, std::int64_t memoryLimit, int cores = 1,
                  const std::optional<ScanModel> &scan = {});

/// The same for a study that `suitsSpectralGrids`.
/// `drawn` is that of the case whose frames it writes.
RunPlan planSpectralStudy(const Study &study, const Study &drawn, std::int64_t memoryLimit,
                          int cores);

} // namespace beamheat
