#pragma once

#include "model/Case.h"

#include <complex>

namespace beamheat {

/// A length, and that of the cells at its end.
struct MoltenExtent {
    double length = 0;
    double cell = 0;
    auto operator<=>(const MoltenExtent &) const = default;
};

/// The share of the way from a node to the next at which a straight line has its excess at zero.
double frontBetween(double excess, double next);

/// The molten length of a line of nodes, from their excesses over the melting point.
MoltenExtent moltenAlong(const std::vector<double> &positions, const std::vector<double> &excesses);

/// A melt at one depth.
struct MoltenLevel {
    using Spot = std::complex<double>;

    std::vector<Spot> molten;
    std::vector<std::pair<Spot, double>> edge; ///< With the size of the cell there.

    /// The diameter of the widest within it.
    MoltenExtent widestCircle(const Sample &sample) const;
};

} // namespace beamheat
