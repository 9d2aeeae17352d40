#include "measured/TableClock.h"

#include "text/Errors.h"
#include "text/Text.h"

#include <fmt/format.h>

namespace beamheat {
namespace {

std::string_view cellAt(const std::vector<std::string_view> &cells, std::size_t column)
{
    return column < cells.size() ? cells[column] : "";
}

/// The nearest other cell that `fits`, looking first to one `side` (−1 or 1); or else `column`.
template <typename Fits>
std::size_t nearestCell(const std::vector<std::string_view> &cells, std::size_t column, int side,
                        Fits fits)
{
    for (std::ptrdiff_t distance = 1; distance < std::ssize(cells); ++distance)
        for (const std::size_t other : {column + side * distance, column - side * distance})
            if (other < cells.size() && fits(cells[other]))
                return other;
    return column;
}

} // namespace

ClockColumn::ClockColumn(RowCursor rows, std::size_t column, DateOrder order,
                         std::string_view header)
    : m_clock(column), m_date(column), m_order(order)
{
    if (!rows.next())
        return;
    findCells(rows.cells());
    std::string_view first = dateCell(rows.cells());
    if (const auto date = takeDate(first); order != DateOrder::Auto || !date || date->isPlain)
        return;
    DateOrderFinder finder;
    do {
        std::string_view text = dateCell(rows.cells());
        if (const std::optional<WrittenDate> date = takeDate(text))
            finder.add(*date, dateCell(rows.cells()), rows.line());
    } while (rows.next());
    m_order = finder.settle(header);
}

void ClockColumn::findCells(const std::vector<std::string_view> &cells)
{
    const auto isClock = [](std::string_view cell) { return clockOnDay(cell, 0).has_value(); };
    const auto isDate = [](std::string_view cell) {
        const std::optional<WrittenDate> date = cellDate(cell);
        return date && (date->readings[0] || date->readings[1] || date->readings[2]);
    };
    if (cellDate(cellAt(cells, m_date)))
        m_clock = nearestCell(cells, m_date, 1, isClock);
    else if (isClock(cellAt(cells, m_clock)))
        m_date = nearestCell(cells, m_clock, -1, isDate);
}

std::string_view ClockColumn::dateCell(const std::vector<std::string_view> &cells) const
{
    return cellAt(cells, m_date);
}

std::optional<ClockTime> ClockColumn::read(const std::vector<std::string_view> &cells,
                                           std::size_t line) const
{
    std::string_view rest = dateCell(cells);
    const std::optional<WrittenDate> date = takeDate(rest);
    const std::optional<std::int64_t> day = date ? date->days(m_order) : std::nullopt;
    if (date && !day)
        throw InputError(fmt::format("Line {}: {} is no date, or has its day and month in another "
                                     "order than the rows above or date_order. Mend it.",
                                     line, inQuotes(dateCell(cells))));
    std::string clock(m_clock == m_date ? rest : cellAt(cells, m_clock));
    if (const std::string_view next = cellAt(cells, m_clock + 1); isMeridiem(next))
        clock += next;
    return clockOnDay(clock, day);
}

} // namespace beamheat
