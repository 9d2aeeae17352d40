#include "heat/scan/spectral/LayerTables.h"

#include <set>

namespace beamheat {
namespace {

/// Its conductivity becomes (k + diffusivity · ρc) / scale.
Material blended(Material material, double diffusivity, double scale)
{
    std::set<double> temperatures;
    for (const Curve *curve : {&material.conductivity, &material.specificHeat})
        for (const Curve::Point &point : curve->points)
            temperatures.insert(point.temperature);
    Curve sum;
    for (const double at : temperatures)
        sum.points.push_back({at, (material.conductivity.at(at) +
                                   diffusivity * material.density * material.specificHeat.at(at)) /
                                      scale});
    material.conductivity = sum;
    return material;
}

} // namespace

LayerScales::LayerScales(const Case &heatCase, int layer)
{
    const double initial = heatCase.sample.initialTemperature;
    const Material &own = heatCase.layers[layer].material;
    const Material &main = heatCase.layers[mainLayerOf(heatCase)].material;
    alongZ = own.conductivity.at(initial) / main.conductivity.at(initial);
    inPlane = own.conductivityInPlane.at(initial) / main.conductivity.at(initial);
    capacity =
        own.density * own.specificHeat.at(initial) / (main.density * main.specificHeat.at(initial));
}

LayerTables::LayerTables(const Case &heatCase, double lowestRise, double blend)
    : m_lowestRise(lowestRise), m_main(mainLayerOf(heatCase))
{
    const double initial = heatCase.sample.initialTemperature;
    for (int layer = 0; layer < std::ssize(heatCase.layers); ++layer) {
        const Material &material = heatCase.layers[layer].material;
        const auto [least, most] = diffusivityRange(material, material.conductivity, initial);
        const double diffusivity = blend * std::sqrt(least * most);
        const double scale = LayerScales(heatCase, layer).alongZ;
        m_tables.emplace_back(blended(material, diffusivity, scale), initial, lowestRise);
        m_heatWeights.push_back(diffusivity / scale);
        if (blend > 0 || conductsInProportion(heatCase))
            continue;
        Material planar = blended(material, 0, scale);
        planar.specificHeat = material.conductivityInPlane;
        planar.density = 1 / LayerScales(heatCase, layer).inPlane;
        m_planar.emplace_back(planar, initial, lowestRise);
    }
}

void LayerTables::heats(const DepthAxis &depths, std::span<const double> potentials,
                        std::span<double> values, std::span<double> slopes) const
{
    forEachRun(depths, potentials.size(), [&](int layer, std::size_t first, std::size_t count) {
        m_tables[layer].heats(potentials.subspan(first, count), values.subspan(first),
                              slopes.empty() ? slopes : slopes.subspan(first));
    });
}

void LayerTables::planars(const DepthAxis &depths, std::span<const double> potentials,
                          std::span<double> values) const
{
    forEachRun(depths, potentials.size(), [&](int layer, std::size_t first, std::size_t count) {
        m_planar[layer].heats(potentials.subspan(first, count), values.subspan(first), {});
    });
}

double LayerTables::findPotentials(const DepthAxis &depths, std::span<const double> heats,
                                   std::span<double> potentials, std::span<double> slopes) const
{
    double largest = 0;
    forEachRun(depths, heats.size(), [&](int layer, std::size_t first, std::size_t count) {
        largest = std::max(largest, m_tables[layer].findPotentials(heats.subspan(first, count),
                                                                   potentials.subspan(first),
                                                                   slopes.subspan(first)));
    });
    return largest;
}

double LayerTables::highest(const DepthAxis &depths, std::span<const double> potentials) const
{
    std::vector<double> most(m_tables.size());
    forEachRun(depths, potentials.size(), [&](int layer, std::size_t first, std::size_t count) {
        most[layer] = std::max(most[layer], std::ranges::max(potentials.subspan(first, count)));
    });
    for (int layer = 0; layer < std::ssize(most); ++layer)
        if (layer != m_main)
            most[layer] = main().potentialAt(m_tables[layer].rise(most[layer]).value).value;
    return std::ranges::max(most);
}

} // namespace beamheat
