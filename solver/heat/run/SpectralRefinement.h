#pragma once

#include "heat/run/PassOutcome.h"

#include <variant>

// What follows a spectral pass, or a trial, that has missed.
namespace beamheat {

/// By how much a melt's grid and steps are refined, for an error of `excess` times what is allowed.
double latentGainFor(double excess);
/// The same beside finer spectral grids, where `room` is the share of the tolerance that is left.
double latentGainFor(const GridError &error, double room);

/// One at which an error of `excess` times what is wanted should be gone, with no axis
/// more than `mostGain` times as fine.
Resolution refinedFor(Resolution resolution, const GridError &excess, double mostGain);
/// With all of it shared among the axes; nothing if they explain too little of it.
std::optional<GridError> blamedOnAxes(GridError error);

/// The same for the doubt at a top hat's edge, which only finer grids lessen.
Resolution lessBlurred(Resolution resolution, double excess, double mostGain);

/// `next`, refined for the `error` of a pass at `last`, which is over what the tolerance allows.
Resolution finerThan(const Resolution &last, Resolution next, const GridError &error);

/// As `nextProgress`.
std::variant<Progress, Notice> nextSpectralProgress(const Study &study, const Progress &progress,
                                                    const PassOutcome &outcome, double memoryLimit);

/// The first spectral pass, after one on meshes that has found a `pool`; or what is in its way.
std::variant<Progress, Notice> passForPool(const Case &heatCase, const Progress &progress,
                                           const Pool &pool, double memoryLimit);

} // namespace beamheat
