#pragma once

#include "heat/mesh/AngularModes.h"
#include "heat/time/Basis.h"

namespace beamheat {

/// Reads weighted sums of a basis's first `count` vectors at the nodes of a grid. The vectors are
/// fields on the one that it has `solved` or, if `modes` is given, on theirs.
class BasisReader
{
public:
    BasisReader(const Basis &vectors, int count, const Grid &grid, const AngularModes *modes);

    /// The vectors at `nodes` alone.
    Basis sample(std::span<const Node> nodes);
    /// Adds the sum at every node.
    void addAll(std::span<const double> weights, std::span<double> field) const;

private:
    /// Sectors are taken from the modes this many at a time, which costs little more than one.
    static constexpr int arcSectors = 6;

    /// The vectors in an arc of a ring, as [sector][level][vector].
    std::vector<double> readArc(int ring, int arc);
    /// Each vector's value at a node. A run reads the same few arcs again and again, so they are
    /// kept.
    const double *fromModes(Node node);

    const Basis &m_vectors;
    int m_count;
    const Grid &m_grid;
    const AngularModes *m_modes;
    std::vector<std::vector<double>> m_shares; ///< Of each arc: [sector][mode]
    std::vector<std::vector<double>> m_arcs;   ///< From the ring inside the slab on.
};

} // namespace beamheat
