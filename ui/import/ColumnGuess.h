#pragma once

#include "measured/TextTable.h"

namespace beamheat {

/// Where a table's times and values seem to be, for a user to confirm. Columns count from zero.
struct ColumnGuess {
    /// `rows` are the table's first.
    ColumnGuess(const TextTable &table, const std::vector<TextTable::RawRow> &rows);

    std::size_t times = 0;
    std::vector<std::size_t> values; ///< Never empty.
    std::optional<HeaderInterval> interval;
    bool needsInterval = false; ///< The header gives one, and no column holds times.
};

} // namespace beamheat
