#pragma once

#include "heat/scan/spectral/AxisMap.h"

#include <array>
#include <span>

namespace beamheat {

/// One coordinate of a spectral grid. A field along it is one polynomial in the stretched
/// coordinate, or one Fourier series around a turn, given by its values at the nodes.
class SpectralAxis
{
public:
    SpectralAxis(AxisMap map, int count);

    /// How many nodes it takes to have `perUnit` of them in each unit of the map.
    static int nodesFor(const AxisMap &map, double perUnit);

    /// Moves the nodes of a whole turn round the axis. The map stays as it was.
    void turnBy(double angle);
    double turned() const { return m_turned; }

    int size() const { return static_cast<int>(nodes.size()); }
    const AxisMap &map() const { return m_map; }
    std::vector<double> nodes;
    std::vector<double> lengths; ///< ∫ f dx is their sum, each times f at its node.

    /// G, with a column for each node, such that |G f|² = ∫ f′² dx; or ∫ f′² x dx if `isRadial`.
    std::vector<double> slopeFactor(bool isRadial) const;
    /// Gᵀ G.
    std::vector<double> stiffness(bool isRadial) const;

    /// [place][node]: each node's weight in the value at each place. All are zero outside the
    /// range.
    std::vector<double> weightsAt(std::span<const double> places) const;
    std::vector<double> weightsAt(double place) const { return weightsAt({&place, 1}); }

private:
    void layTurn(int count);
    void layInterval(int count);
    /// The node that holds a point's value: itself, or its mirror image.
    int nodeOf(int point) const;

    AxisMap m_map;
    double m_turned = 0;
    double m_evenness = 0; ///< β of the map that spreads a polynomial's points nearly evenly.
    // Of each point, those of a mirrored turn's other half included:
    std::vector<double> m_points; ///< In [-1, 1], or in [0, 2π).
    /// One and that; or around a turn, the cosine and sine of its half. Their cross product with a
    /// place's is its gap.
    std::array<std::vector<double>, 2> m_gapTerms;
    std::vector<double> m_weights;     ///< Of quadrature in that variable.
    std::vector<double> m_stretches;   ///< dx over its differential.
    std::vector<double> m_barycentric; ///< Of interpolation.
};

} // namespace beamheat
