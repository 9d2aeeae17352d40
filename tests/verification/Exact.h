#pragma once

#include "model/Case.h"

#include <functional>

namespace beamheat::verification {

/// A solution that the solver had no part in, as rises above the initial temperature. A steady
/// one ignores the time. At the depth of a contact it gives the front side.
struct Exact {
    std::function<double(Point2 position, double depth, double time)> rise;
    std::function<double(double time)> mean; ///< By volume. May be empty.
};

/// The Fourier-Bessel series of a linear case with round beams at rest, steady or switched in
/// square pulses. Each face is uniformly cooled toward the initial temperature, or held at it.
/// A stack's rim is insulated or held; only a centred Gaussian or top hat may overfill the face.
Exact seriesSolution(const Case &heatCase);

/// The Green's function integral for Gaussian beams, elliptical or not, absorbed at the faces or
/// within one layer whose rim the heat does not reach. Any pulses, log, path and spin. The lit face
/// is insulated, and the other may be held. Layers of one material in perfect contact count as one.
Exact slabSolution(const Case &heatCase);

/// A time in which a beam is lit by one formula, and moves by one.
struct LitSpan {
    double from = 0;
    double to = 0;
    double began = 0;      ///< The start of the pulse, or of the log's piece.
    std::size_t piece = 0; ///< Of a log.
};
/// Those before `time`.
std::vector<LitSpan> litSpans(const Beam &beam, double time);

} // namespace beamheat::verification
