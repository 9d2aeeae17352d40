#include "measured/TableLayout.h"

#include "measured/TableCells.h"
#include "measured/TableDates.h"
#include "measured/TableHeader.h"
#include "text/Errors.h"
#include "text/Limits.h"
#include "text/Text.h"
#include "text/Units.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace beamheat {
namespace {

constexpr std::size_t mostSettingCells = 3; ///< A name, a number and a unit.

struct SampledLine {
    std::string_view text;
    std::size_t number = 0;
    bool isComment = false;
    std::vector<std::string_view> cells;
    std::size_t values = 0; ///< Cells that hold a number or a time.
    std::size_t words = 0;  ///< Other cells that are not empty, nor a date, AM or PM.
    std::size_t numbers = 0;
    bool beginsWithWord = false;
};

bool beginsWithDigit(std::string_view cell)
{
    const std::size_t first = cell.find_first_not_of("+-.");
    return first != std::string_view::npos && isDigit(cell[first]);
}

/// A time counts even if it is ambiguous, so that it is refused for that and not misplaced.
bool isValueCell(std::string_view cell)
{
    if (cellNumber(cell))
        return true;
    const bool hasDate = takeDate(cell).has_value();
    const std::size_t colon = cell.find(':');
    const bool looksLikeTime =
        colon != std::string_view::npos && beginsWithDigit(cell) &&
        cell.find_first_not_of("0123456789:./- ") == std::string_view::npos &&
        cell.find(' ', colon) == std::string_view::npos;
    return looksLikeTime || clockOnDay(cell, hasDate ? std::optional(0) : std::nullopt);
}

/// What programs write where a number is missing.
bool isMissingMark(std::string_view cell)
{
    const std::string word = foldedName(cell);
    return word == "nan" || word == "na" || word == "inf" || word == "null" ||
           cell.starts_with('#') || isOverRangeMark(cell);
}

/// More like a number than a name: O.25 or ?1.5e3, but not CH1 or a title with a number in it.
bool isGarbledNumber(std::string_view cell)
{
    const auto marks = std::ranges::count_if(
        cell, [](char c) { return isDigit(c) || c == '.' || c == '-' || c == '+'; });
    return 2 * marks > std::ssize(cell) && std::ranges::any_of(cell, isDigit) &&
           cell.find(' ') == std::string_view::npos;
}

SampledLine sampleLine(std::string_view text, std::size_t number, char separator)
{
    SampledLine line{text, number, isCommentLine(text)};
    splitCells(line.isComment ? trimmed(text).substr(1) : text, separator, line.cells);
    for (const std::string_view cell : line.cells) {
        if (isValueCell(cell)) {
            ++line.values;
            line.numbers += cell.find(':') == std::string_view::npos ? 1 : 0;
        } else if (!cell.empty() && !cellDate(cell) && !isMeridiem(cell)) {
            line.beginsWithWord |= line.values + line.words == 0;
            ++line.words;
        }
    }
    return line;
}

std::vector<SampledLine> sampleLines(std::string_view text, char separator)
{
    std::vector<SampledLine> lines;
    for (std::size_t number = 1; !text.empty() && lines.size() < 2 * limits::preambleLines;
         ++number) {
        SampledLine line = sampleLine(takeLine(text), number, separator);
        if (!line.cells.empty())
            lines.push_back(std::move(line));
    }
    return lines;
}

struct SeparatorVote {
    char separator = ',';
    double weight = 0;
};

/// The first separator that makes the largest share of the line's cells numbers. Commas come before
/// spaces, so that 1,5 alone on a line is never quietly taken for one and a half.
SeparatorVote voteOf(std::string_view text)
{
    SeparatorVote vote;
    double bestShare = 0;
    for (const char separator : {'\t', ';', ',', '|', ' '}) {
        if (separator != ',' && text.find(separator) == std::string_view::npos)
            continue;
        const SampledLine line = sampleLine(text, 0, separator);
        const double share =
            static_cast<double>(line.values) / std::max<std::size_t>(1, line.values + line.words);
        if (share > bestShare) {
            bestShare = share;
            vote = {separator, share * static_cast<double>(line.values)};
        }
    }
    return vote;
}

/// Only the last block of lines with numbers votes, so that a preamble cannot outvote the rows.
char likeliestSeparator(std::string_view text)
{
    std::map<char, double> votes;
    bool afterText = false;
    for (const SampledLine &line : sampleLines(text, ',')) {
        if (line.isComment || line.text.find_first_not_of(" \t;,|") == std::string_view::npos)
            continue;
        const SeparatorVote vote = voteOf(line.text);
        if (vote.weight > 0 && afterText)
            votes.clear();
        afterText = vote.weight == 0;
        votes[vote.separator] += vote.weight;
    }
    const auto weight = [](const auto &entry) { return entry.second; };
    return votes.empty() ? ',' : std::ranges::max_element(votes, {}, weight)->first;
}

/// The first line of the commonest shape. Lines that are mostly numbers go before those of a
/// preamble such as "Wavelength,1064", and wide ones before narrow.
std::size_t firstTypicalRow(const std::vector<SampledLine> &lines)
{
    struct Tally {
        std::size_t first = 0;
        std::pair<bool, std::size_t> weight;
    };
    using Shape = std::tuple<bool, std::size_t, std::size_t>;
    std::map<Shape, Tally> shapes;
    const Tally *best = nullptr;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const SampledLine &line = lines[i];
        if (line.isComment || line.values == 0)
            continue;
        // Settings such as "Samples 3 3" end at a header with numbers below it, however many.
        if (best && lines[best->first].beginsWithWord && !line.beginsWithWord &&
            lines[i - 1].values == 0 && lines[i - 1].cells.size() >= line.cells.size()) {
            shapes.clear();
            best = nullptr;
        }
        const Shape shape{line.beginsWithWord, line.cells.size(), line.values};
        Tally &tally = shapes.try_emplace(shape, Tally{i}).first->second;
        tally.weight = {line.values > line.words, tally.weight.second + line.values};
        if (!best || tally.weight > best->weight)
            best = &tally;
    }
    if (!best)
        throw InputError(
            fmt::format("No row of numbers was found in the first {} lines. Save a table of "
                        "plain numbers, separated by commas, semicolons, tabs or spaces.",
                        limits::preambleLines));
    return best->first;
}

bool mayBeDamagedNumber(std::string_view cell)
{
    return beginsWithDigit(cell) || isMissingMark(cell) || isGarbledNumber(cell);
}

/// Words over all of a row's values, and numbers elsewhere: Rigol's oscilloscopes write their
/// settings beside the units.
bool isUnitsAndSettings(const SampledLine &line, const SampledLine &row)
{
    if (line.values == 0 || line.cells.size() < row.cells.size())
        return false;
    for (std::size_t i = 0; i < row.cells.size(); ++i)
        if (isValueCell(row.cells[i]) && (line.cells[i].empty() || isValueCell(line.cells[i]) ||
                                          mayBeDamagedNumber(line.cells[i])))
            return false;
    return true;
}

bool mayBeRow(const SampledLine &line, const SampledLine &typical)
{
    const std::size_t width = typical.cells.size();
    const std::string_view first = line.cells.front();
    if ((line.cells.size() <= mostSettingCells && namesInterval(first)) ||
        isUnitsAndSettings(line, typical))
        return false;
    if (line.cells.size() != width)
        return line.values > 0 && (isValueCell(first) || cellDate(first));
    return line.values > 0 || std::ranges::all_of(line.cells, mayBeDamagedNumber);
}

bool isBracketed(std::string_view cell)
{
    return (cell.starts_with('(') && cell.ends_with(')')) ||
           (cell.starts_with('[') && cell.ends_with(']'));
}

std::vector<std::string> namesOfLine(const SampledLine &line, char separator)
{
    std::vector<std::string> names;
    for (const std::string_view cell : line.cells) {
        if (separator == ' ' && !names.empty() && isBracketed(cell))
            names.back().append(" ").append(cell);
        else
            names.push_back(replaced(cell, "\"\"", "\""));
    }
    return names;
}

/// Between spaces, a row's AM or PM has no heading, and its date and clock may share one.
std::vector<std::string> namesOverClock(std::vector<std::string> names, const SampledLine &row)
{
    for (std::size_t i = 1; i < row.cells.size() && i <= names.size(); ++i) {
        const std::size_t missing = row.cells.size() - std::min(row.cells.size(), names.size());
        const auto meridiems = std::count_if(row.cells.begin() + i, row.cells.end(), isMeridiem);
        if (missing > 0 && (isMeridiem(row.cells[i]) ||
                            (cellDate(row.cells[i - 1]) && std::cmp_greater(missing, meridiems))))
            names.emplace(names.begin() + i);
    }
    return names;
}

bool isRowOfUnits(const SampledLine &line)
{
    const auto units = std::ranges::count_if(line.cells, [](std::string_view cell) {
        return cell == "-" || isBracketed(cell) || isUnit(cell);
    });
    return 2 * units > std::ssize(line.cells);
}

/// "x (mm)", from a row of names above a row of units.
std::vector<std::string> namesWithUnits(const SampledLine &nameRow, const SampledLine &unitRow)
{
    std::vector<std::string> names(nameRow.cells.begin(), nameRow.cells.end());
    for (std::size_t i = 0; i < std::min(names.size(), unitRow.cells.size()); ++i) {
        const std::string_view unit = unitRow.cells[i];
        if (!unit.empty() && unit != "-")
            names[i] += isBracketed(unit) ? fmt::format(" {}", unit) : fmt::format(" ({})", unit);
    }
    return names;
}

/// The header is the last line of text above the rows, or else a comment just above them.
std::vector<std::string> findHeader(const std::vector<SampledLine> &lines, std::size_t firstRow,
                                    std::size_t width, char separator)
{
    std::size_t below = firstRow;
    while (below > 0 && lines[below - 1].isComment)
        --below;
    if (below > 1 && lines[below - 2].values == 0 &&
        lines[below - 2].cells.size() == lines[below - 1].cells.size() &&
        isUnitsAndSettings(lines[below - 1], lines[firstRow])) {
        std::vector<std::string> names = namesWithUnits(lines[below - 2], lines[below - 1]);
        names.resize(width);
        return names;
    }
    if (below > 0 && lines[below - 1].values == 0) {
        const SampledLine &header = lines[below - 1];
        std::vector<std::string> names = namesOfLine(header, separator);
        if (separator == ' ')
            names = namesOverClock(std::move(names), lines[firstRow]);
        if (below > 1 && lines[below - 2].values == 0 && lines[below - 2].cells.size() == width &&
            isRowOfUnits(header))
            return namesWithUnits(lines[below - 2], header);
        if (names.size() == width || (names.size() > width && separator != ' '))
            return names;
        const auto hasPoint = [](const SampledLine &line) {
            return line.text.find('.') != std::string_view::npos;
        };
        if (separator == ',' && width <= 2 * names.size() &&
            std::none_of(lines.begin() + firstRow, lines.end(), hasPoint))
            throw InputError(
                fmt::format("Line {} has {} heading(s), but the rows have {} cells: their commas "
                            "may be decimal "
                            "commas. Write decimals with a point, or give every column a heading.",
                            header.number, names.size(), width));
    }
    if (below < firstRow && lines[firstRow - 1].values == 0) {
        std::vector<std::string> names = namesOfLine(lines[firstRow - 1], separator);
        if (names.size() == width)
            return names;
    }
    return std::vector<std::string>(width);
}

/// A line such as "488.7" or "Wavelength,1064", which no choice of columns could read as a row.
bool isLoose(const SampledLine &line, const SampledLine &row, char separator)
{
    const std::size_t cells = line.cells.size();
    if (cells < row.cells.size())
        return cells <= (separator == ' ' ? mostSettingCells : 1);
    return cells == 2 && row.cells.size() == 2 && line.beginsWithWord && !row.beginsWithWord &&
           line.values == 1 && !mayBeDamagedNumber(line.cells.front());
}

/// Whether the line begins with what the first column would hold a step or two earlier.
bool leadsIntoRows(const std::vector<SampledLine> &lines, std::size_t line)
{
    std::vector<double> firsts;
    for (std::size_t i = line; i < std::min(line + 3, lines.size()); ++i)
        if (const std::optional<double> number = cellNumber(lines[i].cells.front()))
            firsts.push_back(*number);
    if (firsts.size() < 3 || firsts[2] == firsts[1])
        return false;
    const double steps = (firsts[1] - firsts[0]) / (firsts[2] - firsts[1]);
    return steps > 0 && steps <= 2;
}

/// The first row, past any loose lines from `first` on. Below a header they are damaged rows.
std::size_t pastLooseLines(const std::vector<SampledLine> &lines, std::size_t first,
                           std::size_t typical, char separator)
{
    const SampledLine &row = lines[typical];
    if (first > 0 && lines[first - 1].values == 0 &&
        namesOfLine(lines[first - 1], separator).size() == row.cells.size())
        return first;
    std::size_t past = first;
    while (past < typical && (lines[past].isComment || isLoose(lines[past], row, separator)))
        ++past;
    return past > first && leadsIntoRows(lines, past - 1) ? first : past;
}

} // namespace

TableLayout findTableLayout(std::string_view text)
{
    text = withoutByteOrderMark(text);
    if (text.substr(0, 4096).find('\0') != std::string_view::npos)
        throw InputError("This is not UTF-8 text. Save the table as CSV in UTF-8.");
    const char separator = likeliestSeparator(text);
    std::vector<SampledLine> lines = sampleLines(text, separator);
    const std::size_t typical = firstTypicalRow(lines);
    std::size_t first = typical;
    const std::size_t width = lines[first].cells.size();
    if (width > limits::tableColumns)
        throw InputError(fmt::format("Line {} has more than {} cells, which is the limit. Put each "
                                     "sample on a line of its own.",
                                     lines[first].number, limits::tableColumns));
    // Above rows that have no clock times, one says when the log was taken.
    for (std::size_t i = 0; i < typical && lines[typical].numbers == lines[typical].values; ++i)
        if (lines[i].numbers == 0)
            lines[i].values = 0;
    for (std::size_t below = first; below > 0; --below) {
        const SampledLine &line = lines[below - 1];
        if (line.isComment)
            continue;
        if (!mayBeRow(line, lines[typical]))
            break;
        first = below - 1;
    }
    const std::size_t row = pastLooseLines(lines, first, typical, separator);
    return {.rows = {lines[row].text.begin(), text.end()},
            .firstLine = lines[row].number,
            .separator = separator,
            .names = findHeader(lines, row, width, separator),
            .header = {text.begin(), lines[row].text.begin()},
            .looseLine = row > first ? lines[first].number : 0};
}

} // namespace beamheat
