#pragma once

#include <functional>
#include <span>
#include <vector>

namespace beamheat {

/// Solves A x = b roughly, for an A that is near the identity and need not be symmetric. It holds
/// only the room for that.
template <typename Real>
class Gmres
{
public:
    /// One or two are usual. A small pool that pins the field through a long step takes tens.
    static constexpr int mostIterations = 40;

    /// Writes A times its first argument to the second.
    using Product = std::function<void(std::span<const Real>, std::span<Real>)>;
    /// Turns b into x. It ends when the residual has fallen by `reduction`, and returns
    /// the share of it that is left, which is no number if b holds one.
    double solve(const Product &product, double reduction, std::span<Real> values);

private:
    std::vector<std::vector<Real>> m_basis{mostIterations + 1};
};

} // namespace beamheat
