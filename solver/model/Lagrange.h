#pragma once

#include <span>

// The polynomial through values at `nodes`, as one weight for each value.
namespace beamheat {

/// For its value at `x`.
inline void polynomialWeights(std::span<const double> nodes, double x, std::span<double> weights)
{
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        double above = 1;
        double below = 1;
        for (std::size_t j = 0; j < nodes.size(); ++j) {
            above *= j == i ? 1 : x - nodes[j];
            below *= j == i ? 1 : nodes[i] - nodes[j];
        }
        weights[i] = above / below;
    }
}

} // namespace beamheat
