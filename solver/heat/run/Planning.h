#pragma once

#include "heat/run/RunPlan.h"
#include "heat/run/Study.h"

namespace beamheat {

/// What `planRun` gives, and throws.
RunPlan planStudy(const Study &study, std::int64_t memoryLimit);

} // namespace beamheat
