#include "heat/physics/HeatReach.h"

#include "model/BeamGeometry.h"

#include <algorithm>
#include <cmath>

namespace beamheat {

double diffusivityAt(const Material &material, double temperature)
{
    return material.conductivity.at(temperature) /
           (material.density * material.specificHeat.at(temperature));
}

double meltingRiseOf(const HeatProblem &problem, int layer)
{
    const double rise =
        problem.heatCase.layers[layer].material.meltingPoint.value_or(0) - problem.initial();
    return rise > 0 ? rise : HUGE_VAL;
}

int meltingLayerOf(const HeatProblem &problem)
{
    const Case &heatCase = problem.heatCase;
    const int main = mainLayerOf(heatCase);
    const auto count = static_cast<int>(heatCase.layers.size());
    for (int met = 0; met < count && heatCase.layers[main].material.latentHeat == 0; ++met)
        if (const int layer = heatCase.beams.front().face == Face::Front ? met : count - 1 - met;
            heatCase.layers[layer].material.latentHeat > 0)
            return layer;
    return main;
}

double meltDiffusivityOf(const HeatProblem &problem)
{
    const std::vector<Layer> &layers = problem.heatCase.layers;
    const int main = mainLayerOf(problem.heatCase);
    const int melting = meltingLayerOf(problem);
    const bool isFromFront = problem.heatCase.beams.front().face == Face::Front;
    const int under = isFromFront ? std::max(main, melting) : std::min(main, melting);
    return diffusivityAt(layers[under].material, *layers[melting].material.meltingPoint);
}

double latentShareOf(const HeatProblem &problem)
{
    const Material &material = problem.heatCase.layers[meltingLayerOf(problem)].material;
    const double initial = problem.initial();
    const double melting = material.meltingPoint.value_or(0);
    return melting > initial
               ? material.latentHeat /
                     ((melting - initial) * material.specificHeat.meanBetween(initial, melting))
               : 0;
}

/// Between the rows of both tables it is monotonic.
Interval diffusivityRange(const Material &material, const Curve &conductivity, double coldest)
{
    Interval range{HUGE_VAL, 0};
    for (const Curve *curve : {&conductivity, &material.specificHeat}) {
        for (const Curve::Point &point : curve->points) {
            const double at = std::max(point.temperature, coldest);
            const double there =
                conductivity.at(at) / (material.density * material.specificHeat.at(at));
            range = {std::min(range.from, there), std::max(range.to, there)};
        }
    }
    return range;
}

double mostDiffusivity(const Case &heatCase, Curve Material::*conductivity, double coldest)
{
    double most = 0;
    for (const Layer &layer : heatCase.layers)
        most = std::max(most,
                        diffusivityRange(layer.material, layer.material.*conductivity, coldest).to);
    return most;
}

int mainLayerOf(const Case &heatCase, const Beam &beam)
{
    constexpr double filmShare = 0.1; // Of the spot's radius, or of the thickest layer.
    const auto count = static_cast<int>(heatCase.layers.size());
    const double least =
        filmShare * std::min({beam.radius.x, beam.radius.y,
                              std::ranges::max(heatCase.layers, {}, &Layer::thickness).thickness});
    for (int met = 0;; ++met)
        if (const int layer = beam.face == Face::Front ? met : count - 1 - met;
            heatCase.layers[layer].thickness >= least)
            return layer;
}

double anisotropyOf(const HeatProblem &problem)
{
    const Material &material = problem.heatCase.layers.front().material;
    return material.conductivityInPlane.at(problem.initial()) /
           material.conductivity.at(problem.initial());
}

Interval diffusivitiesOf(const HeatProblem &problem)
{
    const Material &material = problem.heatCase.layers.front().material;
    return diffusivityRange(material, material.conductivity, problem.coldest());
}

Interval skewOf(const Case &heatCase)
{
    Interval skew{1, 1};
    for (const Layer &layer : heatCase.layers) {
        const Material &material = layer.material;
        const auto ratioAt = [&](double temperature) {
            return material.conductivityInPlane.at(temperature) /
                   material.conductivity.at(temperature);
        };
        for (const Curve *curve : {&material.conductivity, &material.conductivityInPlane}) {
            for (const Curve::Point &point : curve->points) {
                const double ratio =
                    ratioAt(point.temperature) / ratioAt(heatCase.sample.initialTemperature);
                skew = {std::min(skew.from, ratio), std::max(skew.to, ratio)};
            }
        }
    }
    return skew;
}

bool conductsInProportion(const Case &heatCase)
{
    constexpr double rounding = 1e-9;
    const auto [least, most] = skewOf(heatCase);
    return most - least < rounding;
}

double capacityPerArea(const HeatProblem &problem)
{
    double capacity = 0;
    for (const Layer &layer : problem.heatCase.layers)
        capacity += layer.thickness * layer.material.density *
                    layer.material.specificHeat.at(problem.initial());
    return capacity;
}

double coolingTime(const HeatProblem &problem)
{
    const auto transferOf = [](const Exposure &exposure) {
        return exposure.heldRise ? HUGE_VAL : exposure.transfer;
    };
    double transfer = 0;
    for (const Face face : {Face::Front, Face::Back})
        transfer = std::max(transfer, transferOf(std::ranges::min(
                                          problem.boundaries[face].exposures(), {}, transferOf)));
    const double capacity = capacityPerArea(problem);
    double resistance = 0;
    for (const Layer &layer : problem.heatCase.layers)
        resistance += layer.thickness / layer.material.conductivity.at(problem.initial());
    constexpr double ofHeldSlab = 0.4; // 4 / π².
    return capacity * (1 / transfer + ofHeldSlab * resistance);
}

double reachFromCentre(const Beam &beam, double spread, double exponent)
{
    const double radius = std::max(beam.radius.x, beam.radius.y);
    return beam.profile == Profile::Gaussian
               ? std::sqrt((radius * radius / 2 + 4 * spread) * exponent)
               : beamReach(beam) + std::sqrt(4 * spread * exponent);
}

double clearanceAt(const Sample &sample, double radius)
{
    return std::min(sample.radius - radius,
                    sample.boreRadius > 0 ? radius - sample.boreRadius : HUGE_VAL);
}

bool clearsWalls(const Beam &beam, const Sample &sample, double reach)
{
    const Interval offsets = offsetRange(beam);
    return offsets.to + reach <= sample.radius &&
           (sample.boreRadius == 0 || offsets.from - reach >= sample.boreRadius);
}

} // namespace beamheat
