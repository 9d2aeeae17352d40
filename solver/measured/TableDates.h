#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

// Dates in a text table, whose day, month and year may come in any order.
namespace beamheat {

enum class DateOrder { Auto, DayFirst, MonthFirst, YearFirst };

struct WrittenDate {
    /// Days since 1970 when read day first, month first and year first; none for no such date.
    /// All three are alike if the spelling leaves one order, as in 2024-03-14 or 14 March 2024.
    std::array<std::optional<std::int64_t>, 3> readings;
    bool isPlain = false; ///< The spelling leaves one order.
    bool hasShortYear = false;

    /// `Auto` reads only a plain date.
    std::optional<std::int64_t> days(DateOrder order) const;
};

/// Takes a date, and what parts it from a clock time, from the front of `text`.
std::optional<WrittenDate> takeDate(std::string_view &text);

/// A cell that holds a date and nothing else.
std::optional<WrittenDate> cellDate(std::string_view cell);

/// Gathers what a log's rows say of the order of their dates.
class DateOrderFinder
{
public:
    /// `cell` is for messages. Throws InputError once no order is left.
    void add(const WrittenDate &date, std::string_view cell, std::size_t line);

    /// An order that gives the right times between the rows. Where the rows leave a doubt that
    /// matters, `header` decides, by a pattern such as dd/mm/yyyy or a date such as 18/01/2023.
    /// Throws InputError if it does not.
    DateOrder settle(std::string_view header) const;

private:
    struct Reading {
        bool isPossible = true;
        bool jumpsAYear = false;
        std::int64_t lastDay = 0;
    };
    struct Doubt {
        std::size_t line = 0;
        std::string_view cell;
    };

    std::array<Reading, 3> m_readings;
    /// For each reading, the first row at which it and the next disagree on the days gone by.
    std::array<Doubt, 3> m_doubts;
    bool m_hasRows = false;
};

} // namespace beamheat
