#pragma once

#include "model/BeamGeometry.h"

// How far and how fast a beam moves over the sample.
namespace beamheat {

/// The distance over which the profile changes: w, or less at a steep edge.
double detailSize(const Beam &beam);

/// How far from the centre the profile is far from round: zero unless it is an ellipse or image.
double lopsidedness(const Beam &beam);

/// How far from its centre an ellipse or a super-Gaussian has its finest detail.
double detailOffset(const Beam &beam);

/// Whether the beam is round, and stays on the axis.
bool isCentred(const Beam &beam);

/// A part of the path of a beam's centre over the sample.
struct TrackPiece {
    Interval angle;
    double offset = 0; ///< Its greatest distance from the axis.
};

/// The path until `duration`, in pieces over which the distance from the axis at most doubles,
/// unless it is under `near`. A path that is too long to follow is one piece, all the way round.
std::vector<TrackPiece> trackOf(const Beam &beam, double spin, double duration, double near);

/// The angle, within the first turn, of a plane through the axis that mirrors every beam at all
/// times; nothing if there is none, or if all beams are centred.
std::optional<double> mirrorOfBeams(const Case &heatCase);

/// How long after `time` the pattern takes to move by `distance`; `limit` at most.
double timeToMove(const Beam &beam, double spin, double time, double distance, double limit);

/// Whether `cornerAfter` gives all of them. A logged path turns a little at each of its many
/// points, which needs no step of its own.
bool landsOnCorners(const Beam &beam);

/// A leg of a table, and the corner at which it begins.
struct Leg {
    Interval time;
    double speed = 0;
    /// The change in velocity there, over the greater speed: 1 from rest, and 2 to turn back.
    double turn = 0;
};
/// That from the waypoint `first`. The last is a rest without end.
Leg legFrom(const Path &table, std::size_t first);

/// The next corner of the path that a time step should land on.
std::optional<double> cornerAfter(const Beam &beam, double time);
/// The last of those in these times at which the velocity changes by half or more.
std::optional<double> sharpTurnWithin(const Beam &beam, Interval times);

} // namespace beamheat
