#include "model/Case.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace beamheat {

double Curve::at(double temperature) const
{
    const auto above = std::ranges::upper_bound(points, temperature, {}, &Point::temperature);
    if (above == points.begin())
        return points.front().value;
    if (above == points.end())
        return points.back().value;
    const Point &below = *(above - 1);
    return std::lerp(below.value, above->value,
                     (temperature - below.temperature) / (above->temperature - below.temperature));
}

double Curve::meanBetween(double from, double to) const
{
    double sum = 0;
    double reached = from;
    for (auto corner = std::ranges::upper_bound(points, from, {}, &Point::temperature);
         corner != points.end() && corner->temperature < to; reached = corner++->temperature)
        sum += (corner->temperature - reached) * at((reached + corner->temperature) / 2);
    const double last = at((reached + to) / 2);
    return reached == from ? last : (sum + (to - reached) * last) / (to - from);
}

bool Curve::isConstant() const
{
    return std::ranges::all_of(points,
                               [&](const Point &point) { return point.value == points[0].value; });
}

bool lightFollowsTemperature(const Case &heatCase)
{
    const auto layerVaries = [](const Layer &layer) { return layer.absorptionTable.has_value(); };
    return std::ranges::any_of(heatCase.beams, &Beam::hasFaceTable) ||
           (!heatCase.beams.empty() && std::ranges::any_of(heatCase.layers, layerVaries));
}

std::vector<int> layersAlong(const Case &heatCase, const Beam &beam)
{
    std::vector<int> order(heatCase.layers.size());
    std::iota(order.begin(), order.end(), 0);
    if (beam.face == Face::Back)
        std::ranges::reverse(order);
    return order;
}

double absorptionOf(const Case &heatCase, const Beam &beam, int layer)
{
    const double own = heatCase.layers[layer].absorptionCoefficient;
    return beam.optics.empty() ? own : beam.optics[layer].absorption.value_or(own);
}

std::vector<double> layerDepths(const Case &heatCase)
{
    std::vector<double> depths{0};
    for (const Layer &layer : heatCase.layers)
        depths.push_back(depths.back() + layer.thickness);
    return depths;
}

bool hasThermoOptic(const Case &heatCase)
{
    return std::ranges::any_of(
        heatCase.layers, [](const Layer &layer) { return layer.material.thermoOptic.has_value(); });
}

bool hasSpotProbe(const Case &heatCase)
{
    return std::ranges::any_of(heatCase.probes,
                               [](const Probe &probe) { return probe.radius > 0; });
}

std::size_t probeOf(const Case &heatCase, const Measurement &measurement)
{
    return std::ranges::find(heatCase.probes, measurement.probe, &Probe::name) -
           heatCase.probes.begin();
}

std::vector<Comparison> comparisonsOf(const Case &heatCase,
                                      const std::vector<ModelledCurve> &curves)
{
    std::vector<Comparison> comparisons;
    comparisons.reserve(curves.size());
    for (const auto &measurement : heatCase.measurements)
        comparisons.push_back(compare(*measurement, curves.at(comparisons.size()),
                                      heatCase.run.hasFrequencies(),
                                      heatCase.sample.initialTemperature));
    return comparisons;
}

} // namespace beamheat
