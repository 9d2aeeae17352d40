#pragma once

#include <span>
#include <vector>

namespace beamheat {

/// The solutions of K v = λ M v for a small dense K and a diagonal M, scaled so that vᵀ M v = 1.
struct Eigenpairs {
    std::vector<double> values; ///< Rising, unless they come from a factor.
    std::vector<double> byMode; ///< [mode][node]
    std::vector<double> byNode; ///< [node][mode]
};

Eigenpairs eigenpairsOf(std::vector<double> stiffness, std::span<const double> masses);

/// For K = Gᵀ G where G has at least as many rows as columns. Its singular values span only the
/// root of the range of the λ, so the small ones keep their digits on an axis that runs from
/// nanometres to centimetres.
Eigenpairs eigenpairsOfFactor(std::vector<double> factor, std::span<const double> masses);

} // namespace beamheat
