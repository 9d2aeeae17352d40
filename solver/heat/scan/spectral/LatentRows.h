#pragma once

#include "heat/scan/spectral/LatentGrid.h"

namespace beamheat {

/// The order in which linear solves keep the nodes of a LatentGrid: [behind][depth][aside]. The
/// columns of a plane then take each step together, in a processor's vectors. Rows are filled up to
/// whole vectors with nodes that are tied to nothing.
struct LatentRows {
    static constexpr int lanes = 8;

    explicit LatentRows(const LatentGrid &grid)
        : planes(grid.behind.size()), depths(grid.depths.size()), columns(grid.aside.size()),
          width((columns + lanes - 1) / lanes * lanes)
    {
    }

    int planes;
    int depths;
    int columns; ///< Of a plane.
    int width;

    std::ptrdiff_t plane() const { return static_cast<std::ptrdiff_t>(depths) * width; }
    std::ptrdiff_t size() const { return planes * plane(); }

    /// Where the grid's node of that index lies.
    std::ptrdiff_t placeOf(int node) const
    {
        const int column = node / depths;
        return column / columns * plane() + static_cast<std::ptrdiff_t>(node % depths) * width +
               column % columns;
    }

    /// Calls visit(the grid's index, its place) for each node.
    template <typename Visit>
    void forEachNode(const Visit &visit) const
    {
        for (int i = 0, node = 0; i < planes; ++i)
            for (int j = 0; j < columns; ++j)
                for (std::ptrdiff_t k = 0, place = i * plane() + j; k < depths; ++k, place += width)
                    visit(node++, place);
    }
};

} // namespace beamheat
