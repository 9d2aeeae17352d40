#pragma once

#include "heat/physics/HeatProblem.h"

namespace beamheat {

/// The root of the blur that a top hat's BlurredDisc has on a coarse grid, in its radii. `fineness`
/// is one at the usual tolerance.
double blurRootOf(const Case &heatCase, double fineness);

/// The beam's finest detail, as a grid sees it.
double gridDetailOf(const Case &heatCase);

/// From the beam's centre, as far as it has its finest detail.
double flankOf(const Beam &beam);

/// A place where the light of a beam with that `centre` is brightest.
Point2 brightestOf(const Beam &beam, Point2 centre);

/// A probe crests sharply just before a top hat leaves it. This is the longest stride from `now`
/// that closes in on that; infinite if there is no such probe.
double spanTowardEdge(const HeatProblem &problem, double now);

} // namespace beamheat
