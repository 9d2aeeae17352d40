#pragma once

#include <compare>
#include <vector>

namespace beamheat {

/// A length, and that of the cells at its end.
struct MoltenExtent {
    double length = 0;
    double cell = 0;
    auto operator<=>(const MoltenExtent &) const = default;
};

/// The molten length of a line of nodes, from their excesses over the melting point.
MoltenExtent moltenAlong(const std::vector<double> &positions, const std::vector<double> &excesses);

} // namespace beamheat
