#pragma once

#include "heat/scan/spectral/CrestOutline.h"
#include "heat/scan/spectral/RevolvingMean.h"
#include "heat/scan/spectral/RippleSpread.h"
#include "heat/scan/spectral/SpectralMarch.h"

namespace beamheat {

/// The run with its train at the mean power, from which windows of pulses branch off. It gives the
/// outlines their guides as it goes. All calls are collective.
class MeanCourse
{
public:
    /// Hears of work that is done, as `secondsForStep` counts it.
    using Beat = std::function<void(double)>;

    /// It begins with a `start` that lies in a gap. `revolving` may be null. `ripple` is the heat
    /// for each volume that a pulse adds under the beam.
    MeanCourse(SpectralMarch &march, const RevolvingMean *revolving, SpectralState start,
               double ripple, std::vector<CrestOutline> &outlines, Beat beat);

    static constexpr int keptStates = 12; ///< Evenly spread, to go back to.

    /// Goes on to `time`, if it has not been there.
    void reach(Instant time);
    /// The state at any time from the start on, ready for pulses until `end`. It is on a patch
    /// where one will do.
    SpectralState branch(Instant time, Instant end);
    /// From where the last window branched off, so that it has the same errors.
    const SpectralState &onwardTo(Instant time);
    /// What both levels share of its error, K.
    double sharedError() const;

private:
    SpectralMarch &marchAt(Instant time);
    /// Nothing where the window needs grids of its own.
    std::optional<SpectralState> patchOf(SpectralState state, Instant end);
    void advance(SpectralState &state, Instant time, bool isNew);
    void crossWithGuides(SpectralMarch &march, const Stride &stride, SpectralState &state);
    std::vector<double> guidesOf(const SpectralField &field) const;

    const HeatProblem &m_problem;
    SpectralMarch &m_march;
    const RevolvingMean *m_revolving;
    std::optional<SpectralMarch> m_revolvingMarch;
    double m_ripple;
    RippleSpread m_spread;
    std::vector<CrestOutline> &m_outlines;
    Beat m_beat;
    double m_drift = 0; ///< The most of any state.
    SpectralState m_latest;
    std::vector<SpectralState> m_kept;
    SpectralState m_recent; ///< Where the last window branched off.
};

} // namespace beamheat
