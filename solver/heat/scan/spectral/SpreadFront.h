#pragma once

#include <algorithm>
#include <cmath>

namespace beamheat {

/// A node's share of melt against its potential's excess over the melting point. It is the melt
/// under a hat that reaches to the node's neighbours, as in kernels/Melting.cl.
struct SpreadFront {
    double below = 0;  ///< The fall of the potential over a cell, on the cold side of the node,
    double above = 0;  ///< and on its warm side.
    double middle = 0; ///< The part of the hat that lies on the warm side.

    double shareAt(double excess) const
    {
        const double left = std::max(1 - (excess > 0 ? excess / above : -excess / below), 0.0);
        return excess > 0 ? 1 - (1 - middle) * left * left : middle * left * left;
    }
    double slopeAt(double excess) const
    {
        return excess > 0 ? 2 * (1 - middle) * std::max(above - excess, 0.0) / (above * above)
                          : 2 * middle * std::max(below + excess, 0.0) / (below * below);
    }
    /// The excess beside the melting point at which that is greatest.
    double steepest() const
    {
        constexpr double beside = 1e-6;
        return beside * ((1 - middle) * below > middle * above ? above : -below);
    }
    /// The excess at which it, plus `latent` times the share, makes `sum`.
    double excessFor(double sum, double latent) const
    {
        if (sum <= -below || sum >= above + latent)
            return sum < 0 ? sum : sum - latent;
        const double past = sum - middle * latent;
        const double spread = past > 0 ? above : below;
        const double part = latent * (past > 0 ? 1 - middle : middle);
        const double slope = spread + 2 * part;
        return 2 * spread * past /
               (slope + std::sqrt(std::max(slope * slope - 4 * part * std::abs(past), 0.0)));
    }
};

} // namespace beamheat
