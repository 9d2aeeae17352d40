#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// The lines and cells of a text table.
namespace beamheat {

/// Removes the first line from `text` and returns it, whichever way it ends.
std::string_view takeLine(std::string_view &text);

/// Whether it begins with #, and is not a spreadsheet's error such as #N/A.
bool isCommentLine(std::string_view line);

/// The cells without their quotes and padding, and without the empty ones at the end. A space as
/// separator stands for any run of spaces and tabs.
void splitCells(std::string_view line, char separator, std::vector<std::string_view> &cells);

/// Walks through the rows of a table, past empty lines and comments.
class RowCursor
{
public:
    RowCursor(std::string_view rows, std::size_t firstLine, char separator)
        : m_rest(rows), m_line(firstLine - 1), m_separator(separator)
    {
    }

    /// Moves to the first row or the next, if there is one.
    bool next();
    const std::vector<std::string_view> &cells() const { return m_cells; }
    std::size_t line() const { return m_line; }

private:
    std::string_view m_rest;
    std::size_t m_line;
    char m_separator;
    std::vector<std::string_view> m_cells;
};

/// A finite number with a decimal point or comma.
std::optional<double> cellNumber(std::string_view cell);

/// What a meter writes for a reading above its range.
bool isOverRangeMark(std::string_view cell);

struct ClockTime {
    std::int64_t seconds = 0; ///< Since midnight, or since 1970 with a date.
    double fraction = 0;
    bool hasDate = false;
};

/// 13:05:09.25, 1:05:09 PM, 05:09.25 or 2024-03-01 13:05:09. Never 05:09, which has two meanings,
/// nor a date whose order is in doubt.
std::optional<ClockTime> cellClock(std::string_view cell);

/// The clock time in `text` on a day since 1970, if that is known. With a day, or with AM or PM,
/// 05:09 is hours and minutes. A zone such as +01:00 is taken off.
std::optional<ClockTime> clockOnDay(std::string_view text, std::optional<std::int64_t> day);

/// AM or PM.
bool isMeridiem(std::string_view cell);

} // namespace beamheat
