#pragma once

#include "model/Case.h"
#include "model/Results.h"

// When a lens from dn/dT alone is not what a beam would see. No warning holds a figure of the run,
// so that the points of a sweep can share one.
namespace beamheat {

class FrameFile;

/// One if the first beam does not get through the sample.
Warnings opacityWarnings(const Case &heatCase);

/// One for each layer whose highest rise, in `layerPeaks`, takes it to its melting point.
Warnings meltWarnings(const Case &heatCase, const std::vector<double> &layerPeaks);
/// The same for a stored frame. `peakSoFar`, the sample's highest rise up to the frame's time,
/// tells of a melt that has frozen again.
Warnings meltWarnings(const Case &heatCase, const FrameFile &frame, double peakSoFar);
double peakUntil(const std::vector<HistoryRow> &history, double time);

} // namespace beamheat
