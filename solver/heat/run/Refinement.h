#pragma once

#include "heat/run/Study.h"

namespace beamheat {

/// What a finished pass showed.
struct PassRecord {
    Resolution resolution;
    double error = 0; ///< Its estimate, over the run's scale.
    double seconds = 0;
    bool melted = false;    ///< So that nothing was extrapolated.
    bool hadFronts = false; ///< Whose error was.
};

/// The next pass, or why there is none.
struct NextPass {
    std::optional<Resolution> resolution;
    Notice obstacle;
};

/// Why a pass may not be begun; empty if it may. `pace` is the last one's time over its cost.
Notice obstacleTo(const PassCost &cost, double pace, double memoryLimit, double timeLimit);

/// That of the first pass with cells for a Pool, after the `last` without.
Resolution resolutionWithPool(const Study &study, const PassRecord &last, const Pool &pool);

/// Chooses the resolution that should meet the tolerance, from the rate at which the error fell.
/// If that pass would not fit in memory or time, one short pass takes what gain there is.
NextPass chooseNextPass(const Study &study, const PassRecord &last,
                        const std::optional<PassRecord> &before, double memoryLimit);

} // namespace beamheat
