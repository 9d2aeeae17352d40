#pragma once

#include "heat/run/PassOutcome.h"
#include "heat/scan/spectral/SpectralPlan.h"

// One beam on a solid with even faces leaves a field that is smooth, and small where it is sharp.
// Spectral grids that follow it need far fewer nodes than a mesh that is fine all along the track.
// A continuous beam that goes round the axis leaves a field that changes slowly in its own frame.
namespace beamheat {

class SpectralReader;

/// Whether that holds for the study's case, and spectral grids are the quicker.
bool suitsSpectralGrids(const Study &study);

/// Whether they still are, at the resolution that trials have found.
bool isQuickerThanVolumes(const Study &study, const Progress &progress);

/// As a PassCost's, of a first pass on them. Infinite if they do not fit the case or the memory.
double secondsOnGrids(const Study &study, double memoryLimit = HUGE_VAL);

/// The study's first resolution stands for the fineness that the tolerance usually needs.
Fineness finenessOf(const Study &study, const Resolution &resolution);
Fineness finenessOf(const Study &study, const Progress &progress);

struct SpectralCost : PassCost {
    std::array<int, 3> counts{}; ///< Of a typical fine grid, in r, θ and z.
    double secondsToRead = 0;    ///< What trials and a top hat's edge add to `seconds`.
    double secondsToSweep = 0;   ///< Likewise: what sweeps add, or save, in the beam's frame.
    double secondsForFrame = 0;  ///< To draw one, against steps that are not read.
};
SpectralCost spectralCost(const Study &study, const Resolution &resolution);
/// With the frames of another study.
SpectralCost spectralCost(const Study &study, const Resolution &resolution, const Study &drawn);
/// The two levels take a thread each, and the coarse one has a quarter of the work.
double spectralSeconds(const SpectralCost &cost, int threads);

/// What a reader knows of its pass: all but the error estimate.
PassOutcome outcomeOf(const SpectralReader &reader);

} // namespace beamheat
