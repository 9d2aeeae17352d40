#include "measured/TableDates.h"

#include "text/Errors.h"
#include "text/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <chrono>
#include <vector>

namespace beamheat {
namespace {

/// One bit for each of `WrittenDate::readings`.
using DateOrders = std::bitset<3>;

struct DatePart {
    int number = 0;
    std::size_t digits = 0; ///< Zero for a month's name.
};

bool isAsciiLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Takes one of `names`, or three or more of its first letters, and gives its place from 1.
std::optional<int> takeName(std::string_view &text, std::initializer_list<std::string_view> names)
{
    const std::string word =
        lowerCased({text.begin(), std::ranges::find_if_not(text, isAsciiLetter)});
    const auto name = std::ranges::find_if(names, [&](std::string_view candidate) {
        return word.size() >= 3 && candidate.starts_with(word);
    });
    if (name == names.end())
        return std::nullopt;
    text.remove_prefix(word.size());
    return name - names.begin() + 1;
}

std::string_view takeMarks(std::string_view &text, std::string_view marks)
{
    const std::string_view taken = text.substr(0, text.find_first_not_of(marks));
    text.remove_prefix(taken.size());
    return taken;
}

std::optional<DatePart> takeDatePart(std::string_view &text)
{
    if (const std::string_view digits = takeMarks(text, "0123456789"); !digits.empty()) {
        if (digits.size() > 4)
            return std::nullopt;
        return DatePart{static_cast<int>(*wholeNumber(digits)), digits.size()};
    }
    const std::optional<int> month =
        takeName(text, {"january", "february", "march", "april", "may", "june", "july", "august",
                        "september", "october", "november", "december"});
    return month ? std::optional(DatePart{*month}) : std::nullopt;
}

std::optional<WrittenDate> readDateParts(const std::array<DatePart, 3> &parts)
{
    constexpr int dayMonthYear[3][3]{{0, 1, 2}, {1, 0, 2}, {2, 1, 0}};
    WrittenDate written;
    DateOrders spelt;
    std::optional<std::int64_t> last;
    for (std::size_t order = 0; order < 3; ++order) {
        const DatePart day = parts[dayMonthYear[order][0]];
        const DatePart month = parts[dayMonthYear[order][1]];
        const DatePart year = parts[dayMonthYear[order][2]];
        spelt[order] = (day.digits == 1 || day.digits == 2) && month.digits <= 2 &&
                       (year.digits == 2 || year.digits == 4);
        if (!spelt[order])
            continue;
        // As in POSIX, two digits are a year from 1969 to 2068.
        const int century = year.digits == 4 ? 0 : year.number < 69 ? 2000 : 1900;
        const auto date = std::chrono::year(century + year.number) / month.number / day.number;
        if (date.ok())
            written.readings[order] = std::chrono::sys_days(date).time_since_epoch().count();
        last = written.readings[order];
        written.hasShortYear = year.digits == 2;
    }
    written.isPlain = spelt.count() == 1;
    if (written.isPlain)
        written.readings.fill(last);
    return spelt.any() ? std::optional(written) : std::nullopt;
}

/// The orders that the text names by a pattern, or else that all of its dates allow.
DateOrders ordersOfHeader(std::string_view header)
{
    DateOrders orders = DateOrders().set();
    std::string text = lowerCased(header);
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::string_view rest = std::string_view(text).substr(at);
        const bool beginsWord = at == 0 || !(isDigit(text[at - 1]) || isAsciiLetter(text[at - 1]));
        const std::optional<WrittenDate> date = beginsWord ? takeDate(rest) : std::nullopt;
        // With a short year, it may as well be a serial number or the version of a program.
        if (date && !date->isPlain && !date->hasShortYear)
            for (std::size_t order = 0; order < 3; ++order)
                orders[order] = orders[order] && date->readings[order];
    }
    std::ranges::replace_if(text, [](char c) { return c == '.' || c == '-'; }, '/');
    const std::array<std::vector<std::string_view>, 3> patterns{
        {{"d/m/y", "d/mm/y", "tt/mm/jj"}, {"m/d/y", "m/dd/y"}, {"y/m/d", "y/mm/d"}}};
    DateOrders named;
    for (std::size_t order = 0; order < 3; ++order)
        named[order] = std::ranges::any_of(patterns[order], [&](std::string_view pattern) {
            return text.find(pattern) != std::string::npos;
        });
    return named.any() ? named : orders;
}

} // namespace

std::optional<std::int64_t> WrittenDate::days(DateOrder order) const
{
    if (order == DateOrder::Auto)
        return isPlain ? readings[0] : std::nullopt;
    return readings[static_cast<int>(order) - 1];
}

std::optional<WrittenDate> takeDate(std::string_view &text)
{
    std::string_view rest = text;
    if (takeName(rest,
                 {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}))
        takeMarks(rest, ", ");
    std::array<DatePart, 3> parts;
    std::array<std::string_view, 2> marks;
    for (std::size_t n = 0; n < parts.size(); ++n) {
        const std::optional<DatePart> part = takeDatePart(rest);
        if (!part)
            return std::nullopt;
        parts[n] = *part;
        if (n < marks.size())
            marks[n] = takeMarks(rest, "-/., ");
    }
    const bool namesMonth = parts[0].digits == 0 || parts[1].digits == 0;
    const bool isPunctuated =
        marks[0] == marks[1] && (marks[0] == "-" || marks[0] == "/" || marks[0] == ".");
    if (!(namesMonth || isPunctuated) ||
        (takeMarks(rest, " ,;T_\t)\"\r\n").empty() && !rest.empty()))
        return std::nullopt;
    const std::optional<WrittenDate> date = readDateParts(parts);
    if (date)
        text = rest;
    return date;
}

std::optional<WrittenDate> cellDate(std::string_view cell)
{
    const std::optional<WrittenDate> date = takeDate(cell);
    return cell.empty() ? date : std::nullopt;
}

void DateOrderFinder::add(const WrittenDate &date, std::string_view cell, std::size_t line)
{
    constexpr std::int64_t year = 365;
    std::array<std::int64_t, 3> steps{};
    for (std::size_t order = 0; order < 3; ++order) {
        Reading &reading = m_readings[order];
        const std::int64_t day = date.readings[order].value_or(0);
        steps[order] = m_hasRows ? day - reading.lastDay : 0;
        reading = {reading.isPossible && date.readings[order],
                   reading.jumpsAYear || std::abs(steps[order]) >= year, day};
    }
    m_hasRows = true;
    for (std::size_t order = 0; order < 3; ++order)
        if (m_doubts[order].line == 0 && steps[order] != steps[(order + 1) % 3])
            m_doubts[order] = {line, cell};
    if (std::ranges::none_of(m_readings, &Reading::isPossible))
        throw InputError(fmt::format("Line {}: {} is no date, or has its day and month in another "
                                     "order than the rows above. Mend it.",
                                     line, inQuotes(cell)));
}

DateOrder DateOrderFinder::settle(std::string_view header) const
{
    DateOrders left;
    DateOrders steady;
    for (std::size_t order = 0; order < 3; ++order) {
        left[order] = m_readings[order].isPossible;
        steady[order] = !m_readings[order].jumpsAYear;
    }
    // No log pauses for a year: 14/03/24 and 15/03/24 are not in 2014 and 2015.
    for (const DateOrders likely : {ordersOfHeader(header), steady})
        if ((left & likely).any())
            left &= likely;
    for (std::size_t order = 0; order < 3; ++order)
        if (const Doubt &doubt = m_doubts[order];
            left[order] && left[(order + 1) % 3] && doubt.line > 0)
            throw InputError(fmt::format(
                "Line {}: the date in {} is ambiguous. Neither the rows nor the header say whether "
                "the day or the month comes first, and the time since the row above depends on "
                "it. Set date_order.",
                doubt.line, inQuotes(doubt.cell)));
    return left[0] ? DateOrder::DayFirst : left[1] ? DateOrder::MonthFirst : DateOrder::YearFirst;
}

} // namespace beamheat
