#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace beamheat {

/// A time in two parts, so that a femtosecond pulse keeps its length an hour into a run.
struct Instant {
    double base = 0;
    double offset = 0;

    double seconds() const { return base + offset; }
    Instant operator+(double span) const { return {base, offset + span}; }
};

/// a - b. Times that differ only by rounding, such as a frame and a pulse's end, are the same.
inline double operator-(Instant a, Instant b)
{
    constexpr double rounding = 4 * std::numeric_limits<double>::epsilon();
    const double difference = (a.base - b.base) + (a.offset - b.offset);
    const double size = a.base == b.base ? std::max(a.offset, b.offset) : a.seconds();
    return std::abs(difference) <= rounding * std::abs(size) ? 0 : difference;
}

} // namespace beamheat
