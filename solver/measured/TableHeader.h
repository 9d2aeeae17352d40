#pragma once

#include <optional>
#include <string_view>

// What an instrument's header says of the times of its rows.
namespace beamheat {

struct HeaderInterval {
    double seconds = 0;
    std::size_t line = 0;
};

/// From a setting such as Delta_X, Sample Interval or Sample Rate: in `header`, or to the left of
/// the first `rows`, where Tektronix puts it.
std::optional<HeaderInterval> findHeaderInterval(std::string_view header, std::string_view rows,
                                                 char separator);

/// Whether the cell is the name of such a setting.
bool namesInterval(std::string_view cell);

/// Whether a column's heading says that it holds times: "t", "Elapsed time", "X (ms)".
bool namesTime(std::string_view heading);
/// Whether it says that it counts the rows: "Index", "Sample no.", "X (Sequence)".
bool namesCounter(std::string_view heading);

} // namespace beamheat
