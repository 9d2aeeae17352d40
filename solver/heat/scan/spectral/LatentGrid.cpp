#include "heat/scan/spectral/LatentGrid.h"

namespace beamheat {
namespace {

std::vector<double> depthsOf(const std::vector<DepthInLayer> &places)
{
    std::vector<double> depths(places.size());
    std::ranges::transform(places, depths.begin(), &DepthInLayer::z);
    return depths;
}

LatentGrid::Part partFor(const HeatProblem &problem, const KirchhoffTable &table, int layer)
{
    constexpr double leastShare = 0.2; // Of the tolerance.
    const Material &material = problem.heatCase.layers[layer].material;
    const double rise = meltingRiseOf(problem, layer);
    const double near = std::min(rise, meltingRiseOf(problem, meltingLayerOf(problem)));
    LatentGrid::Part part{.layer = layer,
                          .storage = table.heat(table.potentialAt(near).value).slope};
    if (std::isfinite(rise)) {
        part.melting = table.potentialAt(rise).value;
        part.latent = material.density * material.latentHeat;
        part.leastSpread = leastShare * problem.heatCase.run.tolerance * part.melting;
    }
    return part;
}

} // namespace

LatentGrid::LatentGrid(const HeatProblem &problem, const LayerTables &tables,
                       const LatentLayout &layout)
    : start(layout.frame), margin(layout.margin), copies(start.isMirrored() ? 2 : 1),
      places(layout.depths), behind(layout.behind, layout.girth), aside(layout.aside),
      depths(depthsOf(places)), widthsAlong(aside.lengths), thicknessesInPlane(depths.lengths)
{
    for (int k = 0; k < depths.size(); ++k) {
        if (const int layer = places[k].layer; parts.empty() || parts.back().layer != layer)
            parts.emplace_back(partFor(problem, tables[layer], layer)).first = k;
        ++parts.back().count;
    }
    if (!start.isStraight())
        bendAboutAxis(layout.across);
    joinLayers(problem.heatCase);
}

void LatentGrid::bendAboutAxis(Interval across)
{
    const auto scaleAt = [&](double place) { return (place - start.axis()) / start.radius(); };
    aside.range = across;
    double from = across.from;
    for (int j = 0; j < aside.size(); ++j) {
        const double to =
            j + 1 < aside.size() ? (aside.nodes[j] + aside.nodes[j + 1]) / 2 : across.to;
        aside.lengths[j] = (to - from) * scaleAt((from + to) / 2);
        aside.links[j + 1] *= scaleAt(to);
        widthsAlong[j] = aside.lengths[j] / std::pow(scaleAt(aside.nodes[j]), 2);
        from = to;
    }
}

void LatentGrid::joinLayers(const Case &heatCase)
{
    // Of the poorer link beside it. A perfect contact then adds a thousandth to one cell's drop.
    constexpr double mostConduction = 1e3;
    for (const Part &part : parts) {
        const LayerScales scales(heatCase, part.layer);
        for (int k = part.first; k <= part.last(); ++k) {
            thicknessesInPlane[k] *= scales.inPlane;
            depths.links[k] *= scales.alongZ;
        }
    }
    const double conductivity = heatCase.layers[mainLayerOf(heatCase)].material.conductivity.at(
        heatCase.sample.initialTemperature);
    for (const Part &part : std::span(parts).subspan(1))
        depths.links[part.first] = std::min(
            heatCase.layers[part.layer - 1].contactConductance.value_or(HUGE_VAL) / conductivity,
            mostConduction * std::min(depths.links[part.first - 1], depths.links[part.first + 1]));
}

std::optional<LatentAxis::Stencil> LatentGrid::stencilAt(DepthInLayer place) const
{
    const auto part = std::ranges::find(parts, place.layer, &Part::layer);
    if (part == parts.end() || place.z < depths.range.from || place.z > depths.range.to)
        return std::nullopt;
    return depths.stencilAmong(part->first, part->count, place.z);
}

std::optional<int> LatentGrid::nodeOn(const HeatProblem &problem, Face face) const
{
    const Sample &sample = problem.heatCase.sample;
    const bool hasWalls = !start.isStraight();
    const bool isReached = face == Face::Front  ? depths.range.from == 0
                           : face == Face::Back ? depths.range.to == problem.thickness()
                           : face == Face::Rim
                               ? hasWalls && aside.range.to == sample.radius + start.axis()
                               : hasWalls && sample.boreRadius > 0 &&
                                     aside.range.from == sample.boreRadius + start.axis();
    if (!isReached)
        return std::nullopt;
    return face == Face::Back ? depths.size() - 1 : face == Face::Rim ? aside.size() - 1 : 0;
}

} // namespace beamheat
