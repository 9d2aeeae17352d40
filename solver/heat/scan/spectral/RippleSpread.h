#pragma once

#include "heat/physics/HeatProblem.h"

namespace beamheat {

/// How the heat of one pulse spreads past its spot before the next, roughly. A point that no light
/// falls on crests with that, in the dark.
class RippleSpread
{
public:
    /// `penetration` is that of the light.
    RippleSpread(const HeatProblem &problem, double penetration);

    /// The most that it adds at a point, over what the pulse leaves at its summit. The point is
    /// along the beam's own axes, and may have a spot of a `radius`.
    double shareAt(Point2 point, double radius) const;

private:
    /// A cell of the spot.
    struct Cell {
        Point2 centre;
        double area = 0; ///< Times its relative irradiance.
    };
    struct Age {
        double variance = 0;  ///< Of each cell's heat, along one axis.
        double faceShare = 0; ///< What spreading in depth has left at the face.
    };

    double m_extent;
    std::vector<Cell> m_cells;
    std::vector<Age> m_ages; ///< Rising.
};

} // namespace beamheat
