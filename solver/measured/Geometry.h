#pragma once

#include <cmath>
#include <numbers>

namespace beamheat {

constexpr double fullTurn = 2 * std::numbers::pi;

struct Point2 {
    double x = 0;
    double y = 0;
    bool operator==(const Point2 &) const = default;
};

/// About the origin, anticlockwise.
inline Point2 rotated(Point2 point, double angle)
{
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    return {cosine * point.x - sine * point.y, sine * point.x + cosine * point.y};
}

struct Interval {
    double from = 0;
    double to = 0;
    bool operator==(const Interval &) const = default;
};

} // namespace beamheat
