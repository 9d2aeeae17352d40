#pragma once

#include "model/BeamGeometry.h"

// How far and how fast a beam moves over the sample.
namespace beamheat {

/// The distance over which the profile changes: w, or less at a steep edge.
double detailSize(const Beam &beam);

/// How far from the centre the profile is far from round: zero unless it is an ellipse or image.
double lopsidedness(const Beam &beam);

/// Whether the beam is round, and stays on the axis.
bool isCentred(const Beam &beam);

/// How long after `time` the pattern takes to move by `distance`; `limit` at most.
double timeToMove(const Beam &beam, double spin, double time, double distance, double limit);

/// The next corner of the path that a time step should land on.
std::optional<double> cornerAfter(const Beam &beam, double time);

} // namespace beamheat
