#pragma once

#include "heat/mesh/Features.h"

// Gathers what a case asks of its mesh. The rules set only where the first cells go: a factor that
// is off costs another pass, never accuracy, since the error estimate compares meshes. Those said
// to be empirical have no derivation, and stand because the verification cases pass cheaply on
// them.
namespace beamheat {

constexpr double unbounded = std::numeric_limits<double>::infinity();

/// A layer's properties at the initial temperature.
struct LayerScales {
    double conductivity = 0;
    double slenderness = 0;     ///< Depth per width of a steady hot spot: √(k_z / k_plane).
    double rootDiffusivity = 0; ///< Along z.
    double thinning = 1;        ///< How much thinner a skin of heat can get at other temperatures.
};

class FeatureList
{
public:
    FeatureList(const HeatProblem &heatProblem, double shortest);

    const HeatProblem &problem;
    const Case &heatCase;
    /// The roots of the shortest reported time and of the run's; unbounded in a steady run. Times
    /// the root of a diffusivity, each is a diffusion length.
    const double rootShortest;
    const double rootDuration;
    /// Where the flux jumps, cells of this share of the hot region leave an error within tolerance.
    const double jumpCellShare;
    std::vector<LayerScales> layers;
    double leastConductivity = unbounded;
    double leastSpread = unbounded; ///< The root of the lowest diffusivity in the plane.
    double mostSpread = 0;
    MeshNeeds needs;

    double faceDepth(Face face) const { return face == Face::Back ? problem.thickness() : 0; }
    double wallRadius(Face wall) const;
    /// The depth of material that resists as much as the face's best cooling.
    double coolingDepth(Face face) const;
    /// The size of the hot region that something `width` across makes.
    double hotSize(double width) const { return std::min(width, rootDuration * leastSpread); }

    void addRadial(Interval place, double core);
    void addInLayer(int layer, double depth, double core);
    /// Adds a feature at `depth` to every layer. `core` and the distance from it are measured in
    /// a coordinate that each layer stretches by its own `stretch`.
    void addAxial(double depth, double core, double LayerScales::*stretch);
    /// Something `width` across, at `depth`.
    void addWidthInDepth(double depth, double width);
    /// The skin in which heat diffuses from `depth`, where it is thicker than `least`.
    void addSkin(double depth, int layer, double least);
    void addWallSkin(double radius, double least);
    /// A line at which the flux jumps.
    void addLine(double radius, double depth, double core);
    /// Sectors of `density` a radian over `place`, which may be in any turn.
    void addAngular(Interval place, double density);
};

void addBeamFeatures(FeatureList &list, const Beam &beam);
void addBoundaryFeatures(FeatureList &list);

} // namespace beamheat
