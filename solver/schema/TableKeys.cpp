#include "measured/TableCells.h"
#include "schema/CaseReader.h"
#include "text/Errors.h"
#include "text/Text.h"
#include "text/Wordings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

std::string intervalText(double seconds)
{
    return formatQuantity(seconds, Dimension::Time, 9);
}

/// A header may give its interval to only three or four digits.
bool agreesWithHeader(double interval, const HeaderInterval &header)
{
    return std::abs(interval - header.seconds) <= 1e-3 * header.seconds;
}

Notice adviceOnInterval(const std::optional<HeaderInterval> &header)
{
    return header ? notice("give_header_interval", header->seconds, header->line)
                  : notice("give_interval");
}

void refuseEmptyTimes(const TextTable &table, std::size_t column)
{
    const auto isEmpty = [&](const TextTable::RawRow &row) {
        return column >= row.cells.size() || row.cells[column].empty();
    };
    if (std::ranges::all_of(table.firstRows(3), isEmpty))
        throw InputError(fmt::format("Column {} is empty. If the rows have no times, {}.",
                                     column + 1,
                                     sentenceOf(adviceOnInterval(table.headerInterval()))));
}

/// 0, 1, 2 may be seconds or sample numbers. They are refused if their heading and the header's
/// interval both say that they are not these times, taken in silence if the file says that they
/// are, and otherwise warned of.
void checkSampleNumbers(Section &section, const TextTable &table, std::size_t column,
                        const std::vector<double> &numbers)
{
    const std::string &name = table.columnNames()[column];
    const bool isWhole =
        std::ranges::all_of(numbers, [](double number) { return number == std::floor(number); });
    const bool risesByOne = numbers.back() - numbers.front() == std::ssize(numbers) - 1;
    if (!isWhole || !(risesByOne || namesCounter(name)))
        return;
    const std::optional<HeaderInterval> header = table.headerInterval();
    const double unit = unitScale(*section.text("time_unit"), Dimension::Time);
    if (header && (agreesWithHeader(unit, *header) ||
                   agreesWithHeader(unit * (numbers[1] - numbers[0]), *header)))
        return;
    const Notice counts = notice("column_counts", column + 1, numbers[0], numbers[1]);
    if (header && namesCounter(name))
        throw InputError(fmt::format("{}: these are sample numbers, not times. So {}.",
                                     sentenceOf(counts), sentenceOf(adviceOnInterval(header))));
    const bool countsFromStart = numbers.size() > 2 && (numbers[0] == 0 || numbers[0] == 1);
    if (header || namesCounter(name) || (countsFromStart && !namesTime(name)))
        section.warn("time_column",
                     notice("maybe_sample_numbers", counts, unit, adviceOnInterval(header)));
}

/// Where the first column numbers the rows, it shows any that are missing or out of order.
void checkRowsAreCounted(Section &section, const TextTable &table,
                         const std::vector<std::string> &valueColumns)
{
    const auto isFirst = [&](const std::string &name) { return table.columnIndex(name) == 0; };
    if (std::ranges::any_of(valueColumns, isFirst)) {
        if (table.mayBeOneColumn())
            section.warn("file", notice("maybe_decimal_commas"));
        return;
    }
    if (!namesCounter(table.columnNames()[0]) ||
        !cellNumber(table.firstRows(1).front().cells.front()))
        return;
    std::optional<double> last;
    std::optional<double> step;
    table.forEachRow({{"1"}}, [&](std::span<const double> row, std::size_t line) {
        if (last && !step)
            step = row[0] - *last;
        if (last && (*step <= 0 || row[0] - *last != *step))
            throw InputError(fmt::format("Line {}: sample {} follows sample {}, so the rows are "
                                         "not evenly spaced in time. Put them in order, and fill "
                                         "in any that are missing.",
                                         line, row[0], *last));
        last = row[0];
    });
}

TimeSeries readRowsAtInterval(Section &section, const TextTable &table,
                              const std::vector<std::string> &valueColumns,
                              const SeriesRules &rules)
{
    const double interval = *section.number("interval");
    TimeSeries series = readEvenSeries(table, interval, valueColumns, rules);
    checkRowsAreCounted(section, table, valueColumns);
    if (table.hasOneFilledColumn() && table.beginsWithGap())
        section.warn("file", notice("first_row_empty", table.firstRows(1).front().line - 1));
    const double latest = findField("beam", "stop")->range.most;
    if (!series.times.empty() && series.times.back() > latest)
        throw InputError(
            fmt::format("The last row is beyond {}. Check the interval.", intervalText(latest)));
    if (const auto header = table.headerInterval(); header && !agreesWithHeader(interval, *header))
        section.warn("interval",
                     notice("interval_differs", interval, header->line, header->seconds));
    return series;
}

} // namespace

void readNamedFile(Section &section, InputFiles &files,
                   const std::function<void(const std::string &)> &read)
{
    std::string culprit; // `InputFiles` names the file itself.
    try {
        const std::string name = *section.text("file");
        const std::string &bytes = files.read(childPath(section.path(), "file"), name);
        culprit = name + ": ";
        read(bytes);
    } catch (const InputError &error) {
        section.fail("file", culprit + error.what());
    }
}

void compareHeaderUnit(Section &section, const TextTable &table, std::string_view columnKey,
                       std::string_view unitKey, Dimension dimension)
{
    const std::string &header = table.columnNames()[table.columnIndex(*section.text(columnKey))];
    const std::string_view unit = unitOfHeader(header);
    const auto one = [&](std::string_view name) { // degC and K have one scale, but two zeros.
        return parseQuantity(fmt::format("1 {}", name), dimension);
    };
    if (isUnitOf(unit, dimension) ? one(unit) == one(*section.text(unitKey))
                                  : unit.empty() || !isUnit(unit))
        return;
    section.warn(unitKey, notice("header_unit_differs", header, *section.text(unitKey), unit));
}

void convertTimes(Section &section, const TextTable &table, TimeSeries &series)
{
    if (series.fromClock)
        return;
    if (!section.has("time_unit")) {
        section.fail("time_unit",
                     notice("missing", notice("add_line", "time_unit", "\"s\""), Notice()));
        return;
    }
    compareHeaderUnit(section, table, "time_column", "time_unit", Dimension::Time);
    const double second = unitScale(*section.text("time_unit"), Dimension::Time);
    const double latest = findField("beam", "stop")->range.most;
    for (std::size_t i = 0; i < series.times.size(); ++i) {
        const double given = series.times[i];
        series.times[i] *= second;
        if (std::abs(series.times[i]) > latest)
            throw InputError(
                fmt::format("The row at time {} is beyond {}. Check the columns and units.", given,
                            formatQuantity(latest, Dimension::Time)));
        if (i > 0 && series.times[i] <= series.times[i - 1])
            throw InputError(fmt::format(
                "The row at time {} is too close in time to the one before. Remove one.", given));
    }
}

TimeSeries readTimedRows(Section &section, const TextTable &table,
                         const std::vector<std::string> &valueColumns, SeriesRules rules)
{
    warnOfLooseLine(section, table);
    if (section.has("interval"))
        return readRowsAtInterval(section, table, valueColumns, rules);
    const std::size_t column = table.columnIndex(*section.text("time_column"));
    refuseEmptyTimes(table, column);
    rules.dateOrder = section.choice<DateOrder>("date_order");
    TimeSeries series = readTimeSeries(table, *section.text("time_column"), valueColumns, rules);
    if (!series.fromClock && series.times.size() > 1 && section.has("time_unit"))
        checkSampleNumbers(section, table, column, series.times);
    convertTimes(section, table, series);
    return series;
}

void warnOfLooseLine(Section &section, const TextTable &table)
{
    if (table.looseLine() > 0)
        section.warn("file",
                     notice("loose_line", table.looseLine(), table.firstRows(1).front().line));
}

} // namespace beamheat
