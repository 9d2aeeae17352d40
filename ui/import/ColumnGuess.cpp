#include "import/ColumnGuess.h"

#include "measured/TableCells.h"

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

using RawRows = std::vector<TextTable::RawRow>;

std::string_view rawCell(const TextTable::RawRow &row, std::size_t column)
{
    return column < row.cells.size() ? row.cells[column] : "";
}

/// Whether they are numbers in half of the rows or more: a channel may have gaps.
bool holdsNumbers(const RawRows &rows, std::size_t column)
{
    const auto isNumber = [&](const auto &row) {
        return cellNumber(rawCell(row, column)).has_value();
    };
    return 2 * std::ranges::count_if(rows, isNumber) >= std::ssize(rows);
}

bool holdsClock(const RawRows &rows, std::size_t column)
{
    std::string_view cell = rawCell(rows.front(), column);
    takeDate(cell);
    return clockOnDay(cell, 0) || clockOnDay(cell, std::nullopt);
}

/// Whether the column rises by `step` a row, within the rounding of printed times.
bool risesBy(const RawRows &rows, std::size_t column, double step)
{
    const std::optional<double> first = cellNumber(rawCell(rows.front(), column));
    for (std::size_t n = 1; n < rows.size(); ++n) {
        const std::optional<double> number = cellNumber(rawCell(rows[n], column));
        if (!first || !number || std::abs((*number - *first) / (n * step) - 1) > 0.05)
            return false;
    }
    return true;
}

} // namespace

ColumnGuess::ColumnGuess(const TextTable &table, const RawRows &rows)
    : interval(table.headerInterval())
{
    const std::vector<std::string> &names = table.columnNames();
    std::optional<std::size_t> timed;
    for (std::size_t column = 0; column < names.size(); ++column) {
        const bool isNumeric = holdsNumbers(rows, column);
        if (!timed && (holdsClock(rows, column) || (isNumeric && namesTime(names[column]))))
            timed = column;
        else if (isNumeric)
            values.push_back(column);
    }
    times = timed.value_or(values.empty() ? 0 : values.front());
    const bool isAlone = values.size() < 2;
    needsInterval =
        interval && !timed &&
        (isAlone || namesCounter(names[times]) || !risesBy(rows, times, interval->seconds));
    std::erase_if(values, [&](std::size_t column) {
        const bool isTimes = column == times && (!needsInterval || risesBy(rows, times, 1));
        return !isAlone && (isTimes || namesCounter(names[column]));
    });
    if (values.empty())
        values.push_back(names.size() - 1);
}

} // namespace beamheat
