#pragma once

#include "heat/physics/HeatProblem.h"

// What the first beam does at the face by which it leaves.
namespace beamheat {

Face exitFaceOf(const Beam &beam);

/// Whether it heats the sample right up to that face, which is held.
bool lightEndsOnHeldFace(const HeatProblem &problem);

} // namespace beamheat
