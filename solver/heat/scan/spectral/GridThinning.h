#pragma once

#include "heat/scan/spectral/SpectralGrid.h"

#include <map>

namespace beamheat {

/// A plan lays its grids for the roughest field of their kind. This takes nodes from each axis
/// along which the fields so far have not needed them, and gives them back when they do. It sets
/// only the cost: the difference of the levels is still the judge.
class GridThinning
{
public:
    /// `aimedShare` is what the coarse nodes of one axis may miss, of the highest rise.
    explicit GridThinning(double aimedShare) : m_aimedShare(aimedShare) {}

    /// Both levels' layouts, thinned as was last settled.
    std::array<GridLayout, 2> thinned(std::array<GridLayout, 2> levels) const;
    /// The coarse nodes have `missed` these shares of the highest rise, of a field on the `fine`
    /// grid.
    void see(const SpectralGrid &fine, const std::array<double, 3> &missed);
    /// Grids for this use are from now on laid for the roughest field that was seen since last
    /// time. Returns whether that changes them.
    bool settle(GridUse use);
    /// Whether the `fine` grid was thinned along an axis that has `missed` far too much. Grids like
    /// it are then no longer thinned there.
    bool mends(const SpectralGrid &fine, const std::array<double, 3> &missed);
    /// The fields to come will be unlike those that were seen.
    void forget() { m_needs.clear(); }

private:
    using Shares = std::array<double, 3>; ///< Of the plan's nodes, in θ, r and z.
    /// Grids about the beam, about the axis and on an even turn tell nothing of each other.
    struct Family {
        GridUse use = GridUse::Whole;
        bool isAboutAxis = false;
        bool isEven = false;

        auto operator<=>(const Family &) const = default;
    };
    static Family familyOf(const GridSize &size, Point2 origin);
    struct Needs {
        Shares settled{1, 1, 1};
        std::optional<Shares> seen;
    };

    double m_aimedShare;
    std::map<Family, Needs> m_needs;
};

} // namespace beamheat
