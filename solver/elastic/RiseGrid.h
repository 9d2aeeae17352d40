#pragma once

#include "elastic/LineMesh.h"
#include "store/FrameNodes.h"

namespace beamheat {

/// The rise of one frame, held at all of its nodes, and of sixth order between them.
class RiseGrid
{
public:
    enum Axis { Radial, Angular, Axial };

    /// Some consecutive nodes with their weights. In θ they count on into other turns.
    struct Blend {
        int first = 0;
        std::vector<double> weights;
    };

    RiseGrid(Mesh mesh, double time, const NodeSource &source);

    const Mesh &mesh() const { return m_mesh; }
    double time() const { return m_time; }
    const std::vector<double> &nodes(Axis axis) const { return m_nodes[axis]; }
    const std::vector<double> &values() const { return m_values; } ///< [radius][angle][depth]
    Interval range() const { return m_range; }

    /// Of a node, which in θ may be of any turn.
    double position(Axis axis, int node) const;
    int wrapped(Axis axis, int node) const;
    /// The first node that is not before the position.
    int nodeFrom(Axis axis, double position) const;

    Blend blend(Axis axis, LinePlace place) const;
    /// [radius][angle][depth]
    std::vector<double> at(const PlaceGrid &grid) const;

private:
    Blend trigonometricBlend(double angle) const;
    /// Replaces the middle index of `values`, which are [outer][node][inner], by places.
    std::vector<double> along(Axis axis, const std::vector<double> &values, std::size_t inner,
                              const std::vector<LinePlace> &places) const;

    Mesh m_mesh;
    double m_time;
    std::array<std::vector<double>, 3> m_nodes;
    std::vector<int> m_layerStarts; ///< The first axial node of each layer, and then their count.
    std::vector<double> m_values;
    Interval m_range;
};

} // namespace beamheat
