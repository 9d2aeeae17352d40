#pragma once

#include "model/Case.h"

namespace beamheat {

/// The case with each boundary taken off the faces on which no heat gets to it within the run. A
/// mount that is far from a spot then costs no cells, and keeps no quicker method from serving.
/// Only for a case off the axis that needs time steps; the boundaries keep their numbers.
Case withoutIdleBoundaries(const Case &given);

} // namespace beamheat
