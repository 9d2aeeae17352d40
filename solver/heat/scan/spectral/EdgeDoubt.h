#pragma once

#include "heat/scan/spectral/SummitSearch.h"
#include "parallel/Communicator.h"

namespace beamheat {

/// What pictures may be off by because of their EdgeCorrection, in K. Where the skin is much
/// thinner than the blur, both levels share that error and no grid mends it.
class EdgeDoubt
{
public:
    /// `rises` are the lowest and the highest so far. Returns that of each probe, which counts in
    /// `ofTargets` only once it is given to `count`.
    std::vector<double> read(const SpectralMedium &medium, const SpectralPicture &picture,
                             Instant time, const SpectralSummit &summit, Interval rises,
                             const Communicator &ranks);
    void count(std::span<const double> ofProbes);

    // These are the most in any picture.
    double ofTargets = 0;
    double ofPassing = 0; ///< Of a probe that the edge passes, unless a pulse's edge lies on it.
    double anywhere = 0;

private:
    double m_background = 0; ///< The highest rise that a pulse has found.
};

/// Whether the point lies in the band beside a top hat's edge in which frames may be exempt.
bool isBesideEdge(const HeatProblem &problem, Point2 point, Instant time);

} // namespace beamheat
