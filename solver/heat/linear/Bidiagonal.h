#pragma once

#include <span>
#include <vector>

namespace beamheat {

/// A lower bidiagonal matrix B. Its entries fix even the smallest eigenvalues of B Bᵀ to nearly all
/// their digits, which the entries of B Bᵀ do not.
struct Bidiagonal {
    std::vector<double> diagonal;
    std::vector<double> below; ///< As long as `diagonal`; the last is zero.
};

/// B with B Bᵀ = W^-½ K W^-½, found without a subtraction. K is a chain of nodes, each with a
/// conductance to ground and a link to the next (zero for the last), and W holds their weights.
Bidiagonal factorChain(std::span<const double> grounds, std::span<const double> links,
                       std::span<const double> weights);

/// Of B Bᵀ, from the largest eigenvalue to the smallest.
struct Eigensystem {
    std::vector<double> values;
    std::vector<double> vectors; ///< Orthonormal, one after another.
};

/// By QR sweeps, in a time that grows as n³. Throws when they do not converge.
Eigensystem eigensystemByQr(Bidiagonal factor);

/// By multiple relatively robust representations (MRRR), in a time that grows as n². Empty in the
/// rare case that they leave the vectors short of orthogonal.
Eigensystem eigensystemByMrrr(const Bidiagonal &factor);

/// By whichever suits.
Eigensystem eigensystem(const Bidiagonal &factor);

} // namespace beamheat
