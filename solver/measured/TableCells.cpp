#include "measured/TableCells.h"

#include "measured/TableDates.h"
#include "text/Limits.h"
#include "text/Text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace beamheat {
namespace {

/// Takes digits from the front of `text`, and then one of `followers`, if any are given.
std::optional<int> takeDigits(std::string_view &text, std::string_view followers = {})
{
    unsigned short number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    const bool isFollowed = end != text.end() && followers.find(*end) != std::string_view::npos;
    if (error != std::errc{} || (!followers.empty() && !isFollowed))
        return std::nullopt;
    text = {end + (isFollowed ? 1 : 0), text.end()};
    return number;
}

/// The minutes ahead of Greenwich of "", "z", "utc", "+01:00" or "-0500".
std::optional<int> zoneMinutes(std::string_view zone)
{
    if (zone.empty() || zone == "z" || zone == "utc" || zone == "gmt")
        return 0;
    const std::string digits = replaced(zone.substr(1), ":", "");
    const std::optional<std::size_t> number = wholeNumber(digits);
    if ((zone.front() != '+' && zone.front() != '-') || digits.size() != 4 || !number)
        return std::nullopt;
    return (zone.front() == '-' ? -1 : 1) * static_cast<int>(*number / 100 * 60 + *number % 100);
}

} // namespace

std::string_view takeLine(std::string_view &text)
{
    const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line(text.begin(), end);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
}

bool isCommentLine(std::string_view line)
{
    line = trimmed(line);
    if (!line.starts_with('#'))
        return false;
    const std::string_view word = line.substr(0, line.find_first_of(" \t,;"));
    return !(word.starts_with("#N/") || word == "#NV" || word.ends_with('!') ||
             word.ends_with('?'));
}

void splitCells(std::string_view line, char separator, std::vector<std::string_view> &cells)
{
    const auto separates = [&](char c) {
        return c == separator || (separator == ' ' && c == '\t');
    };
    cells.clear();
    std::size_t start = 0;
    bool inString = false;
    for (std::size_t i = 0; i <= line.size() && cells.size() <= limits::tableColumns; ++i) {
        if (i < line.size() && line[i] == '"') {
            // A quote in the middle of a bare cell is an inch mark.
            inString = !inString && trimmed(line.substr(start, i + 1 - start)).starts_with('"');
        } else if (i == line.size() || (!inString && separates(line[i]))) {
            std::string_view cell = trimmed(line.substr(start, i - start));
            if (separator != ' ' || !cell.empty()) {
                if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
                    cell = trimmed(cell.substr(1, cell.size() - 2));
                cells.push_back(cell);
            }
            start = i + 1;
        }
    }
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
}

bool RowCursor::next()
{
    while (!m_rest.empty()) {
        const std::string_view text = takeLine(m_rest);
        ++m_line;
        splitCells(text, m_separator, m_cells);
        if (!m_cells.empty() && !isCommentLine(text))
            return true;
    }
    return false;
}

std::optional<double> cellNumber(std::string_view cell)
{
    const auto parse = [](std::string_view text) -> std::optional<double> {
        if (text.starts_with('+') && !text.starts_with("+-"))
            text.remove_prefix(1);
        double number = 0;
        const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
        if (error != std::errc{} || end != text.end() || !std::isfinite(number))
            return std::nullopt;
        return number;
    };
    if (const std::optional<double> number = parse(cell))
        return number;
    return parse(trimmed(replaced(replaced(replaced(cell, ",", "."), "−", "-"), "\u00A0", " ")));
}

bool isOverRangeMark(std::string_view cell)
{
    const std::string word = cell.empty() || isDigit(cell.front()) ? "" : foldedName(cell);
    return word == "over" || word == "overrange" || word == "overload" || word == "ovr";
}

std::optional<ClockTime> cellClock(std::string_view cell)
{
    const std::optional<WrittenDate> date = takeDate(cell);
    const std::optional<std::int64_t> day = date ? date->days(DateOrder::Auto) : std::nullopt;
    return date && !day ? std::nullopt : clockOnDay(cell, day);
}

std::optional<ClockTime> clockOnDay(std::string_view text, std::optional<std::int64_t> day)
{
    const std::optional<int> first = takeDigits(text, ":");
    const std::optional<int> middle = takeDigits(text, ":");
    const std::optional<int> last = takeDigits(text);
    if (!first || !last)
        return std::nullopt;
    const std::string_view decimals = text.substr(0, text.find_first_not_of(".,0123456789"));
    const std::optional<double> fraction = cellNumber('0' + std::string(decimals));
    // Newer systems put a narrow no-break space before AM and PM.
    const std::string suffix =
        lowerCased(trimmed(replaced(text.substr(decimals.size()), "\u202F", " ")));
    const bool isHalfDay = isMeridiem(suffix);
    const std::optional<int> zone = isHalfDay ? 0 : zoneMinutes(suffix);
    const bool hasHours = middle || day || isHalfDay;
    int hours = hasHours ? *first : 0;
    const int minutes = middle.value_or(hasHours ? *last : *first);
    const int seconds = middle || !hasHours ? *last : 0;
    if (!fraction || !zone || seconds >= 60 || (hasHours && minutes >= 60) ||
        (!middle && hasHours != decimals.empty()) || (isHalfDay && hours > 12))
        return std::nullopt;
    if (isHalfDay)
        hours = hours % 12 + (suffix.front() == 'p' ? 12 : 0);
    return ClockTime{((day.value_or(0) * 24 + hours) * 60 + minutes - *zone) * 60 + seconds,
                     *fraction, day.has_value()};
}

bool isMeridiem(std::string_view cell)
{
    const std::string word = cell.size() > 4 ? "" : lowerCased(cell);
    return word == "am" || word == "pm" || word == "a.m." || word == "p.m.";
}

} // namespace beamheat
