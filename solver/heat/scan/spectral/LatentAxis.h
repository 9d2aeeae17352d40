#pragma once

#include "model/Case.h"

#include <array>
#include <span>

namespace beamheat {

/// The nodes along one axis of a LatentGrid, whose cells meet midway between them.
struct LatentAxis {
    /// With a `period` the last node is followed by the first.
    explicit LatentAxis(std::vector<double> places, double itsPeriod = 0);

    std::vector<double> nodes;
    double period;
    Interval range;
    std::vector<double> lengths; ///< Of each node's cell.
    /// What conducts across the gap before each node, and after the last: at first, one over it.
    /// Both ends are zero without a period, and so is a gap of no length.
    std::vector<double> links;

    double leastGap() const; ///< Between two nodes.
    int size() const { return static_cast<int>(nodes.size()); }

    /// The polynomial through the four nearest nodes, or fewer.
    struct Stencil {
        std::array<int, 4> nodes{};
        std::array<double, 4> weights{};
        std::array<int, 2> around{}; ///< The place lies between these two.
    };
    /// Nothing beyond the range.
    std::optional<Stencil> stencilAt(double place) const;
    /// Of `count` nodes from `first` on.
    Stencil stencilAmong(int first, int count, double place) const;
};

} // namespace beamheat
