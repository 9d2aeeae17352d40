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

/// For its slope at `nodes[at]`.
inline void slopeWeights(std::span<const double> nodes, std::size_t at, std::span<double> weights)
{
    weights[at] = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (i == at)
            continue;
        weights[i] = 1 / (nodes[i] - nodes[at]);
        for (std::size_t j = 0; j < nodes.size(); ++j)
            weights[i] *= j == i || j == at ? 1 : (nodes[at] - nodes[j]) / (nodes[i] - nodes[j]);
        weights[at] -= weights[i];
    }
}

} // namespace beamheat
