#include "elastic/LineMesh.h"

#include "model/Lagrange.h"

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

struct ReferenceElement {
    explicit ReferenceElement(int order) : lobatto(lobattoRule(order + 1))
    {
        for (const WeightedNode &node : lobatto)
            nodes.push_back(node.position);
        for (const WeightedNode &point : gaussRule(order))
            points.push_back(point.position);
        for (std::size_t node = 0; node < nodes.size(); ++node)
            slopeWeights(nodes, node, slopes.emplace_back());
    }

    std::vector<WeightedNode> lobatto;
    std::vector<double> nodes;
    std::vector<double> points;
    std::vector<ShapeValues> slopes; ///< [at this node][of this node's function]
};

const ReferenceElement &referenceElement(int order)
{
    static const std::vector<ReferenceElement> elements = [] {
        std::vector<ReferenceElement> all;
        for (int each = 1; each <= highestOrder; ++each)
            all.emplace_back(each);
        return all;
    }();
    return elements.at(order - 1);
}

} // namespace

const std::vector<WeightedNode> &gaussRule(int count)
{
    static const auto rules = [] {
        std::array<std::vector<WeightedNode>, highestOrder + 3> all;
        for (int each = 1; each < std::ssize(all); ++each)
            all[each] = legendreRule(each);
        return all;
    }();
    return rules.at(count);
}

LineMesh::LineMesh(std::vector<double> breaks, std::vector<int> orders)
    : m_breaks(std::move(breaks)), m_orders(std::move(orders))
{
    for (const int order : m_orders)
        m_firstNodes.push_back(m_firstNodes.back() + order);
}

int LineMesh::elementAt(LinePlace place) const
{
    const auto above = place.isBefore ? std::ranges::lower_bound(m_breaks, place.position)
                                      : std::ranges::upper_bound(m_breaks, place.position);
    return std::clamp(static_cast<int>(above - m_breaks.begin()) - 1, 0, elements() - 1);
}

Shapes LineMesh::shapesAt(LinePlace place) const
{
    const int element = elementAt(place);
    return shapesIn(element, 2 * (place.position - m_breaks[element]) / width(element) - 1);
}

Shapes LineMesh::shapesIn(int element, double x) const
{
    Shapes shapes{element, firstNode(element), order(element)};
    const ReferenceElement &reference = referenceElement(shapes.order);
    polynomialWeights(reference.nodes, x, shapes.value);
    polynomialWeights(reference.points, x, shapes.rise);
    const double stretch = 2 / width(element);
    for (int at = 0; at <= shapes.order; ++at)
        for (int of = 0; of <= shapes.order; ++of)
            shapes.slope[of] += stretch * shapes.value[at] * reference.slopes[at][of];
    return shapes;
}

double LineMesh::positionIn(int element, double x) const
{
    return std::lerp(m_breaks[element], m_breaks[element + 1], (x + 1) / 2);
}

std::vector<LinePlace> LineMesh::gaussPoints() const
{
    std::vector<LinePlace> places;
    for (int element = 0; element < elements(); ++element)
        for (const double x : referenceElement(order(element)).points)
            places.push_back({positionIn(element, x)});
    return places;
}

std::vector<LinePlace> LineMesh::elementNodes() const
{
    std::vector<LinePlace> places;
    for (int element = 0; element < elements(); ++element)
        for (const double x : referenceElement(order(element)).nodes)
            places.push_back({positionIn(element, x), x > -1});
    return places;
}

std::vector<WeightedNode> LineMesh::weightedNodes() const
{
    std::vector<WeightedNode> all(nodes());
    for (int element = 0; element < elements(); ++element) {
        int node = firstNode(element);
        for (const auto [x, weight] : referenceElement(order(element)).lobatto) {
            all[node].position = positionIn(element, x);
            all[node++].weight += weight * width(element) / 2;
        }
    }
    return all;
}

} // namespace beamheat
