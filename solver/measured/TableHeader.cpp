#include "measured/TableHeader.h"

#include "measured/TableCells.h"
#include "measured/TextTable.h"
#include "text/Text.h"
#include "text/Units.h"

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

enum class IntervalSetting {
    Seconds,   ///< In seconds, unless it has a unit.
    NeedsUnit, ///< Loggers write it in milliseconds as often as in seconds.
    Rate,
};

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::find(words, word) != words.end();
}

std::string foldedHeading(std::string_view heading)
{
    return foldedName(heading.substr(0, heading.find_first_of("([/")));
}

std::optional<IntervalSetting> intervalSetting(std::string_view name)
{
    const std::string word = foldedHeading(name);
    if (isOneOf(word, {"increment", "xincrement", "xincr", "xinc", "tinc", "timeincrement", "dt",
                       "deltat", "deltax", "sampleinterval", "samplinginterval", "sampleperiod",
                       "samplingperiod", "hresolution", "horizinterval"}))
        return IntervalSetting::Seconds;
    if (isOneOf(word, {"interval", "timeinterval", "loginterval", "logginginterval", "timestep"}))
        return IntervalSetting::NeedsUnit;
    if (isOneOf(word, {"samplerate", "samplingrate", "samplefrequency", "samplingfrequency"}))
        return IntervalSetting::Rate;
    return std::nullopt;
}

/// `value` is "0.5" or "500 ms", and `unit` is what the cells around it say.
std::optional<double> secondsOfSetting(IntervalSetting setting, std::string_view value,
                                       std::string_view unit)
{
    const std::string_view digits = value.substr(0, value.find_first_not_of("0123456789.,+-eE"));
    const std::optional<double> number = cellNumber(digits);
    if (const std::string_view own = trimmed(value.substr(digits.size())); !own.empty())
        unit = own;
    const bool isRate = setting == IntervalSetting::Rate;
    const std::string spelt = replaced(replaced(unit, "Sa/s", "Hz"), "S/s", "Hz");
    const Dimension dimension = isRate ? Dimension::Frequency : Dimension::Time;
    if (!number ||
        (unit.empty() ? setting == IntervalSetting::NeedsUnit : !isUnitOf(spelt, dimension)))
        return std::nullopt;
    const double given = *number * (unit.empty() ? 1 : unitScale(spelt, dimension));
    if (given <= 0 || !std::isnormal(given))
        return std::nullopt;
    return isRate ? 1 / given : given;
}

/// Of the setting named in `cells[at]`. Its value is in the same cell ("dt = 0.5 s"), the next, or
/// the one `below`.
std::optional<double> intervalAtCell(const std::vector<std::string_view> &cells, std::size_t at,
                                     const std::vector<std::string_view> &below)
{
    const auto cell = [&](std::size_t n) { return n < cells.size() ? cells[n] : ""; };
    const std::string_view name = cells[at].substr(0, cells[at].find_first_of(":=.0123456789"));
    const std::optional<IntervalSetting> setting = intervalSetting(name);
    if (!setting)
        return std::nullopt;
    std::string_view own = cells[at].substr(name.size());
    own.remove_prefix(std::min(own.size(), own.find_first_not_of(":= \t")));
    std::string_view unit = unitOfHeader(trimmed(name));
    if (!own.empty())
        return cellNumber(cell(at + 1)) ? std::nullopt : secondsOfSetting(*setting, own, unit);
    if (const std::string_view next = cell(at + 1);
        next.empty() || !(isDigit(next[0]) || cellNumber(next)))
        return at < below.size() ? secondsOfSetting(*setting, below[at], unit) : std::nullopt;
    if (unit.empty() && !cellNumber(cell(at + 2)))
        unit = cell(at + 2);
    return secondsOfSetting(*setting, cell(at + 1), unit);
}

/// A table of one column shows no separator, and the name of a setting has spaces in it.
char separatorOfSetting(std::string_view line, char ofTable)
{
    const std::size_t at = line.find_first_of("\t;", 1); // A comment may begin with a semicolon.
    return at != std::string_view::npos ? line[at] : ofTable == ' ' ? '\t' : ofTable;
}

} // namespace

std::optional<HeaderInterval> findHeaderInterval(std::string_view header, std::string_view rows,
                                                 char separator)
{
    constexpr std::size_t rowsBesideSettings = 20;
    std::vector<std::string_view> cells;
    const std::vector<std::string_view> none;
    std::size_t line = 1;
    for (; !header.empty(); ++line) {
        const std::string_view text = takeLine(header);
        const char own = separatorOfSetting(text, separator);
        splitCells(text, own, cells);
        RowCursor next(header, line + 1, own);
        const bool hasNext = std::ranges::any_of(cells, namesInterval) && next.next();
        for (std::size_t at = 0; at < cells.size(); ++at)
            if (const std::optional<double> seconds =
                    intervalAtCell(cells, at, hasNext ? next.cells() : none))
                return HeaderInterval{*seconds, line};
    }
    for (RowCursor row(rows, line, separator);
         row.next() && row.line() < line + rowsBesideSettings;)
        if (const std::optional<double> seconds = intervalAtCell(row.cells(), 0, none))
            return HeaderInterval{*seconds, row.line()};
    return std::nullopt;
}

bool namesInterval(std::string_view cell)
{
    return intervalSetting(cell).has_value();
}

bool namesTime(std::string_view heading)
{
    const std::string word = foldedHeading(heading);
    const std::string_view unit = unitOfHeader(heading);
    return isOneOf(word, {"t", "ts", "s", "ms", "sec", "secs", "second", "seconds", "zeit"}) ||
           word.starts_with("time") || word.ends_with("time") || word.starts_with("elapsed") ||
           (!unit.empty() && isUnitOf(unit, Dimension::Time));
}

bool namesCounter(std::string_view heading)
{
    if (namesTime(heading))
        return false;
    std::string word = foldedHeading(heading);
    for (const std::string_view ending : {"number", "index", "num", "no", "nr", "id", "s"})
        if (word.size() > ending.size() && word.ends_with(ending)) {
            word.resize(word.size() - ending.size());
            break;
        }
    return heading == "#" || foldedName(unitOfHeader(heading)) == "sequence" ||
           isOneOf(word, {"index", "idx", "n", "no", "nr", "num", "number", "sample", "sequence",
                          "seq", "point", "row", "scan", "shot", "pulse", "frame"});
}

} // namespace beamheat
