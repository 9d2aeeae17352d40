#pragma once

#include "heat/accuracy/Interpolation.h"

namespace beamheat {

/// The highest or lowest point of a solution, between its nodes.
struct Summit {
    Place place;
    double value = 0;
};

/// A place within this share of the best may be on the slope of a higher summit.
constexpr double rivalShare = 0.3;

/// Collective. The highest point of each layer. Each beam's spot is climbed as well as the best
/// node, since nodes alone rank two similar spots wrongly.
std::vector<Summit> findSummits(const HeatProblem &problem, const Grid &grid, Solution &solution,
                                double time, int points);

/// Collective. The summit of its layer that lies uphill from `start`.
Summit climbFrom(const Place &start, const Grid &grid, Solution &solution, int points);

/// Collective. The lowest point of the sample.
Summit findLowest(const Grid &grid, Solution &solution, int points);

} // namespace beamheat
