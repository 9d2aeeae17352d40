#pragma once

#include "heat/accuracy/Interpolation.h"
#include "model/Quadrature.h"

namespace beamheat {

constexpr double spotReach = 3.2; ///< In 1/e² radii: the weight beyond is a billionth.

/// Integrates over a place's spot, with its Gaussian weight, in panels that follow both the spot
/// and a grid.
class SpotRule
{
public:
    /// The angles that the spot covers.
    static Interval anglesOf(const Place &place);
    /// It keeps to the radii `within`. Panels also end at the given faces.
    SpotRule(const Place &place, Interval within, std::vector<double> radialFaces,
             std::vector<double> angularFaces);

    const std::vector<WeightedNode> radii;
    const std::vector<WeightedNode> angles;
    /// An area, times a weight that is one at the spot's centre.
    double weightAt(std::size_t radius, std::size_t angle) const;

private:
    Place m_place;
    std::vector<double> m_halfSines; ///< Of each angle from the spot's.
};

/// This rank's part of the Gaussian-weighted mean over what the sample has of a place's plane.
WeightedNodes spotMean(const Grid &grid, const Place &place, int points);

} // namespace beamheat
