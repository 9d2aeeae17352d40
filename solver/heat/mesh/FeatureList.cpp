#include "heat/mesh/FeatureList.h"

namespace beamheat {
namespace {

/// Beside a jump in flux the error is of first order: about a third of the cell's size over the
/// hot region's. Empirical.
constexpr double jumpCellsPerTolerance = 3;
/// No heat to speak of gets further than this many diffusion lengths: erfc(2) is 0.5 %.
constexpr double heatReach = 4;
/// Cells that grow from the shortest time's skin resolve the run's own too, unless it is this much
/// thicker. Empirical.
constexpr double separateSkinRatio = 8;

/// How much thinner than at the initial temperature a skin of heat can get: by the root of the
/// least diffusivity in the tables, or behind a front of melting or freezing. That front advances
/// as √(St/2) times the skin, where the Stefan number St is sensible heat over latent heat.
double skinThinning(const HeatProblem &problem, const Material &material)
{
    const double initial = problem.initial();
    const auto diffusivity = [&](double temperature) {
        return material.conductivity.at(temperature) / material.specificHeat.at(temperature);
    };
    double least = 1;
    for (const Curve *curve : {&material.conductivity, &material.specificHeat})
        for (const Curve::Point &point : curve->points)
            least = std::min(least, diffusivity(point.temperature) / diffusivity(initial));
    if (material.latentHeat > 0) {
        const double toMelt = *material.meltingPoint - initial;
        const double drive = toMelt >= 0 ? problem.riseBounds.to : -problem.riseBounds.from;
        if (drive > std::abs(toMelt))
            least = std::min(least,
                             material.specificHeat.at(initial) * drive / material.latentHeat / 2);
    }
    // Refinement makes up for less than this, as for the tables of ordinary solids.
    constexpr double worthCells = 0.25;
    return std::sqrt(least) < worthCells ? std::sqrt(least) : 1;
}

void addNew(std::vector<Feature> &features, const Feature &feature)
{
    if (std::isfinite(feature.core) && std::ranges::count(features, feature) == 0)
        features.push_back(feature);
}

} // namespace

FeatureList::FeatureList(const HeatProblem &heatProblem, double shortest)
    : problem(heatProblem), heatCase(problem.heatCase),
      rootShortest(heatCase.run.steady ? unbounded : std::sqrt(shortest)),
      rootDuration(problem.isSettled() ? unbounded : std::sqrt(heatCase.run.duration)),
      jumpCellShare(jumpCellsPerTolerance * std::min(heatCase.run.tolerance, previewTolerance))
{
    needs.axial.resize(heatCase.layers.size());
    const double initial = problem.initial();
    for (const Layer &layer : heatCase.layers) {
        const Material &material = layer.material;
        const double axial = material.conductivity.at(initial);
        layers.push_back({axial, std::sqrt(axial / material.conductivityInPlane.at(initial)),
                          std::sqrt(axial / (material.density * material.specificHeat.at(initial))),
                          skinThinning(problem, material)});
        const double spread = layers.back().rootDiffusivity / layers.back().slenderness;
        leastConductivity = std::min(leastConductivity, axial);
        mostSpread = std::max(mostSpread, spread);
        leastSpread = std::min(leastSpread, spread);
    }
}

double FeatureList::wallRadius(Face wall) const
{
    return wall == Face::Rim ? heatCase.sample.radius : heatCase.sample.boreRadius;
}

double FeatureList::coolingDepth(Face face) const
{
    double depth = unbounded;
    for (const Exposure &exposure : problem.boundaries[face].exposures())
        depth = std::min(depth, exposure.heldRise ? 0 : leastConductivity / exposure.transfer);
    return depth;
}

void FeatureList::addRadial(Interval place, double core)
{
    addNew(needs.radial, {place, core});
}

void FeatureList::addInLayer(int layer, double depth, double core)
{
    addNew(needs.axial[layer], {{depth, depth}, core});
}

void FeatureList::addAxial(double depth, double core, double LayerScales::*stretch)
{
    const std::vector<double> &depths = problem.depths;
    const int count = static_cast<int>(layers.size());
    for (int layer = 0; layer < count; ++layer) {
        const double nearest = std::clamp(depth, depths[layer], depths[layer + 1]);
        const auto [from, to] = std::minmax(depth, nearest);
        double distance = 0;
        for (int other = 0; other < count; ++other)
            distance +=
                std::max(0.0, std::min(to, depths[other + 1]) - std::max(from, depths[other])) /
                layers[other].*stretch;
        const double own = layers[layer].*stretch;
        addInLayer(layer, nearest + (depth < nearest ? -distance : distance) * own, core * own);
    }
}

void FeatureList::addWidthInDepth(double depth, double width)
{
    if (width < heatReach * rootDuration * mostSpread)
        addAxial(depth, width, &LayerScales::slenderness);
}

void FeatureList::addSkin(double depth, int layer, double least)
{
    const double leastRoot = least / layers[layer].rootDiffusivity;
    const double root = std::max(rootShortest, leastRoot);
    addAxial(depth, root, &LayerScales::rootDiffusivity);
    if (rootDuration > separateSkinRatio * root)
        addAxial(depth, rootDuration, &LayerScales::rootDiffusivity);
    addAxial(depth, std::max(layers[layer].thinning * rootShortest, leastRoot),
             &LayerScales::rootDiffusivity);
}

void FeatureList::addWallSkin(double radius, double least)
{
    const double thinning = std::ranges::min(layers, {}, &LayerScales::thinning).thinning;
    for (const double root : {rootShortest, rootDuration, thinning * rootShortest})
        addRadial({radius, radius}, std::max(root * leastSpread, least));
}

void FeatureList::addLine(double radius, double depth, double core)
{
    addRadial({radius, radius}, core);
    addWidthInDepth(depth, core);
}

void FeatureList::addAngular(Interval place, double density)
{
    addNew(needs.angular, {place, 1 / density});
    needs.angularDensity = std::max(needs.angularDensity, density);
}

} // namespace beamheat
