#pragma once

#include "model/Results.h"
#include "parallel/Slab.h"

#include <functional>

namespace beamheat {

/// One rank's part of a field in a checkpoint.
struct CheckpointField {
    std::int64_t size = 0;  ///< Values over all ranks.
    std::int64_t first = 0; ///< Where `values` begins. Ranks hold consecutive parts in order.
    std::vector<double> values;
};

struct ResumePoint {
    CheckpointState state;
    /// Collective: gives each rank the part that it asks for of a saved field.
    std::function<std::vector<double>(int field, Slab part)> readField;
    std::vector<HistoryRow> history; ///< Up to the checkpoint.
};

} // namespace beamheat
