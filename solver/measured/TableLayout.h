#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace beamheat {

struct TableLayout {
    std::string_view rows; ///< From the first row of numbers to the end.
    std::size_t firstLine = 1;
    char separator = ',';
    std::vector<std::string> names; ///< One for each column; all empty without a header.
    std::string_view header;        ///< All that stands above the rows.
    /// The first of the lines just above the rows that hold a number, but were taken for no row.
    std::size_t looseLine = 0;
};

/// Judges by the first lines. Whatever might be a damaged row counts as a row, so that it is
/// reported and not skipped, or else is named in `looseLine`. Throws InputError.
TableLayout findTableLayout(std::string_view text);

} // namespace beamheat
