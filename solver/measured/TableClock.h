#pragma once

#include "measured/TableCells.h"
#include "measured/TableDates.h"

namespace beamheat {

/// A table's clock times. The date, the clock and its AM or PM may be one cell or several.
class ClockColumn
{
public:
    /// `column` holds the clock or the date. If `order` is `Auto` and the dates need one, this
    /// reads through `rows` to find it. Throws InputError.
    ClockColumn(RowCursor rows, std::size_t column, DateOrder order, std::string_view header);

    /// None if the row holds no clock time. Throws InputError for an impossible date.
    std::optional<ClockTime> read(const std::vector<std::string_view> &cells,
                                  std::size_t line) const;

private:
    void findCells(const std::vector<std::string_view> &cells);
    std::string_view dateCell(const std::vector<std::string_view> &cells) const;

    std::size_t m_clock;
    std::size_t m_date; ///< The same as `m_clock`, unless the date has a column of its own.
    DateOrder m_order;
};

} // namespace beamheat
