#pragma once

#include "heat/scan/spectral/DepthAxis.h"
#include "heat/scan/spectral/Eigenpairs.h"
#include "heat/scan/spectral/LatentLayout.h"

namespace beamheat {

/// Finite volumes around a melt, which travel with the beam. They hold the half of an endless plate
/// that lies to the beam's left. Fields are [behind][aside][depth], and faces have nodes.
class LatentGrid
{
public:
    LatentGrid(const HeatProblem &problem, const LatentLayout &layout);

    struct Axis {
        explicit Axis(std::vector<double> places);

        std::vector<double> nodes;
        std::vector<double> lengths; ///< Of each node's cell.
        /// One over the gap before each node, and after the last. Both ends are zero.
        std::vector<double> links;

        int size() const { return static_cast<int>(nodes.size()); }

        /// The cubic through the four nearest nodes.
        struct Stencil {
            int first = 0;
            int below = 0; ///< The place lies between this node and the next.
            std::array<double, 4> weights{};
        };
        /// Nothing beyond the ends.
        std::optional<Stencil> stencilAt(double place) const;
    };
    const Axis behind;
    const Axis aside;
    const Axis depths;
    const double anisotropy;
    /// What the front and the back lose for each area and potential, at the initial temperature.
    const std::array<double, 2> cooling;
    const Eigenpairs asideModes;
    const Eigenpairs depthModes; ///< With that cooling.

    int plane() const { return aside.size() * depths.size(); }
    int size() const { return behind.size() * plane(); }
    std::vector<DepthInLayer> depthsInLayer() const;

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
};

} // namespace beamheat
