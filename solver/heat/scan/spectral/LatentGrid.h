#pragma once

#include "heat/scan/spectral/LatentAxis.h"
#include "heat/scan/spectral/LatentLayout.h"
#include "heat/scan/spectral/LayerTables.h"

namespace beamheat {

/// Finite volumes around a melt, in the beam's TrackFrame. About the axis they hold a part of the
/// sample; on a line, a plate that its walls cut through. Fields are [behind][aside][depth], and
/// faces and contacts have nodes. Potentials are each layer's own.
class LatentGrid
{
public:
    LatentGrid(const HeatProblem &problem, const LayerTables &tables, const LatentLayout &layout);

    /// Its nodes in one layer.
    struct Part {
        int layer = 0;
        int first = 0;
        int count = 0;
        double melting = HUGE_VAL; ///< The potential of its melting point.
        double latent = 0;         ///< J/m³
        /// A node that is part molten lies this near that potential, or nearer. Less would make the
        /// solves stiff, and gain little.
        double leastSpread = 0;
        double storage = 0; ///< The slope of its heat against the potential, near the melt.

        int last() const { return first + count - 1; }
    };

    const TrackFrame start;
    const double margin;                    ///< LatentLayout's.
    const double copies;                    ///< Of it, that make the whole.
    const std::vector<DepthInLayer> places; ///< Of its depths.
    std::vector<Part> parts;
    LatentAxis behind;
    LatentAxis aside;  ///< Its lengths and links grow with the distance from the axis.
    LatentAxis depths; ///< Its links hold the layers' scales, and the contacts.
    /// What each node's width and its thickness count for, in conduction along the track. The
    /// second serves across it too.
    std::vector<double> widthsAlong;
    std::vector<double> thicknessesInPlane;

    int plane() const { return aside.size() * depths.size(); }
    int size() const { return behind.size() * plane(); }
    /// The first node of a column.
    int firstOf(int i, int j) const { return i * plane() + j * depths.size(); }
    const Part &partOf(int depth) const { return parts[places[depth].layer - parts.front().layer]; }
    std::optional<LatentAxis::Stencil> stencilAt(DepthInLayer place) const;
    /// The index on its axis of the nodes that lie on a face, if any do.
    std::optional<int> nodeOn(const HeatProblem &problem, Face face) const;

    /// Calls visit(index, {behind, aside, depth}) for each node in turn.
    template <typename Visit>
    void forEachNode(const Visit &visit) const
    {
        int index = 0;
        for (int i = 0; i < behind.size(); ++i)
            for (int j = 0; j < aside.size(); ++j)
                for (int k = 0; k < depths.size(); ++k)
                    visit(index++, std::array{i, j, k});
    }

    /// Calls visit(part, first, end) for each run of nodes that lie in one layer. Runs are short,
    /// so that several loops over one find it in the cache, and most have no melt.
    template <typename Visit>
    void forEachRun(const Visit &visit) const
    {
        constexpr int longest = 128;
        for (int first = 0; first < size() && parts.size() == 1; first += longest)
            visit(parts.front(), first, std::min(first + longest, size()));
        for (int column = 0; column < size() && parts.size() > 1; column += depths.size())
            for (const Part &part : parts)
                visit(part, column + part.first, column + part.first + part.count);
    }

private:
    void bendAboutAxis(Interval across);
    void joinLayers(const Case &heatCase);
};

} // namespace beamheat
