#pragma once

#include <span>
#include <vector>

namespace beamheat {

/// The solutions of K v = λ M v for a small dense K and a diagonal M, scaled so that vᵀ M v = 1.
template <typename Real>
struct EigenpairsIn {
    std::vector<Real> values; ///< Rising, unless they come from a factor.
    std::vector<Real> byMode; ///< [mode][node]
    std::vector<Real> byNode; ///< [node][mode]

    template <typename Other>
    EigenpairsIn<Other> as() const
    {
        return {{values.begin(), values.end()},
                {byMode.begin(), byMode.end()},
                {byNode.begin(), byNode.end()}};
    }
};
using Eigenpairs = EigenpairsIn<double>;

Eigenpairs eigenpairsOf(std::vector<double> stiffness, std::span<const double> masses);

/// For K = Gᵀ G where G has at least as many rows as columns. Its singular values span only the
/// root of the range of the λ, so the small ones keep their digits on an axis that runs from
/// nanometres to centimetres.
Eigenpairs eigenpairsOfFactor(std::vector<double> factor, std::span<const double> masses);

} // namespace beamheat
