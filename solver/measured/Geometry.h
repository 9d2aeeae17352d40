#pragma once

#include <numbers>

namespace beamheat {

constexpr double fullTurn = 2 * std::numbers::pi;

struct Point2 {
    double x = 0;
    double y = 0;
    bool operator==(const Point2 &) const = default;
};

struct Interval {
    double from = 0;
    double to = 0;
    bool operator==(const Interval &) const = default;
};

} // namespace beamheat
