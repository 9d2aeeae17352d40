#pragma once

#include "heat/run/PassOutcome.h"

namespace beamheat {

class SpectralPlan;

/// That of the start of the run which is tried.
Instant endOfTrial(const HeatProblem &problem, const SpectralPlan &plan);

/// A rise that a beam or train that goes round the axis is sure to reach, K; zero for any other.
/// Collective; throws BeyondSpectralGrids.
double warmScaleOf(const Study &study, const Communicator &ranks, int threads);

/// The first two pulses, or the first few radii of a revolving beam's track, tell most of the error
/// that the rest will have, at a small part of its cost. So the resolution is raised until they
/// leave room within the tolerance. Collective; throws BeyondSpectralGrids.
Progress afterTrials(const Study &study, Progress progress, const Communicator &ranks, int threads,
                     RunObserver &observer);

/// The melt that a rough run foresees. Collective.
std::optional<PoolReach> poolOnTrial(const Study &study, const Communicator &ranks, int threads,
                                     RunObserver &observer);

} // namespace beamheat
