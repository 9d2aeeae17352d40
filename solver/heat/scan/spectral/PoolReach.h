#pragma once

#include <cmath>

namespace beamheat {

/// How far a melt gets from the centre of a beam, in its TrackFrame, in m.
struct PoolReach {
    double ahead = 0;
    double behind = 0;
    double aside = 0;
    double depth = 0; ///< Below the `cover`.
    /// It freezes so soon after each pulse of a train that it is solved only in the pulses that are
    /// shown, and each begins without what the last has left.
    bool isFleeting = false;
    double onset = 0; ///< No work is expected for it before this time, s.
    /// In a pulse, or in all of a continuous beam's light, it forms this long after the start. Zero
    /// if that is early.
    double delay = 0;
    double cover = 0;       ///< The layers between it and the lit face.
    bool isThrough = false; ///< Its depth ends where a layer does.
    double band = HUGE_VAL; ///< A ring beam's 1/e² half width.
};

} // namespace beamheat
