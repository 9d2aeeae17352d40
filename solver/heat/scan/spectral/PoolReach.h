#pragma once

namespace beamheat {

/// How far a melt gets from the centre of a beam that runs along a line, in m.
struct PoolReach {
    double ahead = 0;
    double behind = 0;
    double aside = 0;
    double depth = 0; ///< From the lit face.
    /// It freezes so soon after each pulse of a train that it is solved only in the pulses that are
    /// shown, and each begins without what the last has left.
    bool isFleeting = false;
    double onset = 0; ///< No work is expected for it before this time, s.
};

} // namespace beamheat
