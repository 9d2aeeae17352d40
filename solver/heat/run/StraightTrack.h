#pragma once

#include "heat/run/PassOutcome.h"
#include "heat/scan/spectral/Placement.h"

namespace beamheat {

/// Until its heat reaches a wall, a line on even faces heats as any other of its length does. On
/// spectral grids the quickest is one that points away from the axis: it has a mirror plane, and
/// needs fine nodes along only the radius.
struct StraightTrack {
    Case radial; ///< With that line, and the probes beside it, on a sample that holds them all.
    Placement placement;
};

/// Nothing unless a train on one layer follows a line that far from the walls, which has no mirror
/// plane of its own.
std::optional<StraightTrack> straightTrackOf(const Case &heatCase);

/// As `runSpectralPass` on the study of the track's case, reported for the given one.
std::optional<PassOutcome> runStraightPass(const Case &heatCase, const StraightTrack &track,
                                           const Study &study, const Progress &progress,
                                           Backend &backend, const Communicator &ranks,
                                           RunObserver &observer);

} // namespace beamheat
