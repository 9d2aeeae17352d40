#pragma once

#include "model/Results.h"

namespace beamheat {

/// What the first pass of a run will take.
struct RunPlan {
    std::array<int, 3> cells{};
    std::string method;      ///< In words.
    std::int64_t memory = 0; ///< Bytes, over all ranks, in double precision.
    double solves = 0;       ///< About how many direct solves or explicit steps.
    Warnings warnings;
    double seconds = 0; ///< For the whole run, roughly.
};

} // namespace beamheat
