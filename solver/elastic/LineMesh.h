#pragma once

#include "model/Quadrature.h"

#include <array>

namespace beamheat {

/// A place along one axis. Where values jump there, it says which side is meant.
struct LinePlace {
    double position = 0;
    bool isBefore = true; ///< The side toward smaller positions.
};

/// The points of a tensor grid, along r, θ and z.
struct PlaceGrid {
    std::vector<LinePlace> radii;
    std::vector<LinePlace> angles;
    std::vector<LinePlace> depths;

    std::size_t size() const { return radii.size() * angles.size() * depths.size(); }
};

constexpr int highestOrder = 8;
using ShapeValues = std::array<double, highestOrder + 1>;

/// An element's functions at one place.
struct Shapes {
    int element = 0;
    int first = 0; ///< Its first node, which is also the number of its first Gauss point.
    int order = 0;
    ShapeValues value{}; ///< One for each of the order + 1 nodes.
    ShapeValues slope{};
    ShapeValues rise{}; ///< One for each of the `order` Gauss points.
};

/// Spectral elements along one axis. A displacement is continuous, and given at Lobatto nodes. The
/// temperature is given at Gauss points, and is of one degree less, as the strain is.
class LineMesh
{
public:
    LineMesh() = default;
    LineMesh(std::vector<double> breaks, std::vector<int> orders);

    const std::vector<double> &breaks() const { return m_breaks; }
    const std::vector<int> &orders() const { return m_orders; }
    int elements() const { return static_cast<int>(m_orders.size()); }
    int order(int element) const { return m_orders[element]; }
    int firstNode(int element) const { return m_firstNodes[element]; }
    int nodes() const { return m_firstNodes.back() + 1; }
    int points() const { return m_firstNodes.back(); }
    double width(int element) const { return m_breaks[element + 1] - m_breaks[element]; }

    int elementAt(LinePlace place) const;
    Shapes shapesAt(LinePlace place) const;
    /// `x` runs from −1 to 1.
    Shapes shapesIn(int element, double x) const;
    double positionIn(int element, double x) const;

    std::vector<LinePlace> gaussPoints() const;
    /// Each element's own nodes, so that a break is there twice.
    std::vector<LinePlace> elementNodes() const;
    /// The nodes, each with its share of an integral.
    std::vector<WeightedNode> weightedNodes() const;

private:
    std::vector<double> m_breaks;
    std::vector<int> m_orders;
    std::vector<int> m_firstNodes{0};
};

/// `legendreRule`, kept. Up to `highestOrder` + 2 points.
const std::vector<WeightedNode> &gaussRule(int count);

} // namespace beamheat
