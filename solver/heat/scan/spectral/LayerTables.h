#pragma once

#include "heat/physics/HeatReach.h"
#include "heat/scan/spectral/DepthAxis.h"
#include "heat/scan/spectral/KirchhoffTable.h"

namespace beamheat {

/// A layer's properties at the initial temperature, over the main layer's along z.
struct LayerScales {
    LayerScales(const Case &heatCase, int layer);

    double alongZ = 1;
    double inPlane = 1;
    double capacity = 1;
};

/// Each layer's table against its "own potential": Kirchhoff's, over its scale `alongZ`. Those of
/// all layers then agree at a small rise.
class LayerTables
{
public:
    /// With a `blend`, they are against the potential plus that many times the heat, each times
    /// the layer's typical diffusivity. The corners of a material's tables leave conduction's
    /// potential smooth, and the heat where light has only just put it. A blend is smoother than
    /// either in what lies between.
    LayerTables(const Case &heatCase, double lowestRise, double blend = 0);

    /// No rise is below it.
    double lowestRise() const { return m_lowestRise; }

    const KirchhoffTable &operator[](int layer) const { return m_tables[layer]; }
    const KirchhoffTable &main() const { return m_tables[m_main]; }
    /// What the blend has of each J/m³.
    double heatWeight(int layer) const { return m_heatWeights[layer]; }

    /// Whether conduction in the plane has a potential of its own: ∫ k_plane dT, over the scale
    /// `inPlane`. Otherwise that is the own potential.
    bool isSkewed() const { return !m_planar.empty(); }
    double planar(int layer, double potential) const
    {
        return isSkewed() ? m_planar[layer].heat(potential).value : potential;
    }
    /// The same of a whole field that is skewed.
    void planars(const DepthAxis &depths, std::span<const double> potentials,
                 std::span<double> values) const;

    /// Calls visit(layer, first, count) for each run of a field's nodes that lie in one layer.
    template <typename Visit>
    static void forEachRun(const DepthAxis &depths, std::size_t nodes, const Visit &visit)
    {
        if (!depths.isLayered())
            return visit(depths.parts.front().layer, std::size_t{0}, nodes);
        for (std::size_t column = 0; column < nodes; column += depths.size())
            for (const DepthAxis::Part &part : depths.parts)
                visit(part.layer, column + part.first, std::size_t(part.axis.size()));
    }

    // These two are KirchhoffTable's, for a whole field.
    void heats(const DepthAxis &depths, std::span<const double> potentials,
               std::span<double> values, std::span<double> slopes) const;
    double findPotentials(const DepthAxis &depths, std::span<const double> heats,
                          std::span<double> potentials, std::span<double> slopes) const;
    /// The main layer's potential at the field's highest temperature.
    double highest(const DepthAxis &depths, std::span<const double> potentials) const;

private:
    double m_lowestRise;
    int m_main;
    std::vector<KirchhoffTable> m_tables;
    std::vector<KirchhoffTable> m_planar; ///< Their heat is the potential in the plane.
    std::vector<double> m_heatWeights;
};

} // namespace beamheat
