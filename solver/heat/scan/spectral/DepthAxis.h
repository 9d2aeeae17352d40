#pragma once

#include "heat/scan/spectral/SpectralAxis.h"

namespace beamheat {

struct DepthInLayer {
    double z = 0;
    int layer = 0; ///< Tells the two sides of a contact apart.
};

/// The part of one layer that a grid holds.
struct Stratum {
    int layer = 0;
    AxisMap map;
    int count = 0; ///< Of nodes.
};

/// The depth of a spectral grid. A field is one polynomial in each layer, and a contact has a node
/// on either side.
class DepthAxis
{
public:
    /// `strata` run from the front to the back.
    explicit DepthAxis(const std::vector<Stratum> &strata);

    struct Part {
        int layer = 0;
        int first = 0; ///< Its first node.
        SpectralAxis axis;

        int last() const { return first + axis.size() - 1; }
    };
    std::vector<Part> parts;
    std::vector<DepthInLayer> nodes;
    std::vector<double> lengths;

    int size() const { return static_cast<int>(nodes.size()); }
    bool isLayered() const { return parts.size() > 1; }
    Interval range() const
    {
        return {parts.front().axis.map().range.from, parts.back().axis.map().range.to};
    }
    /// Null if the axis does not reach that layer.
    const Part *partOf(int layer) const;
    bool holds(DepthInLayer place) const;

    /// As SpectralAxis::weightsAt.
    std::vector<double> weightsAt(std::span<const DepthInLayer> places) const;
    std::vector<double> weightsAt(DepthInLayer place) const { return weightsAt({&place, 1}); }
    /// The same as [node][place], for a product from the right.
    std::vector<double> weightsByNode(std::span<const DepthInLayer> places) const;
};

} // namespace beamheat
