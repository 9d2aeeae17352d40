#include "light/Absorption.h"

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

/// The share of the light that passes `length` of a layer, and the share that does not.
struct Attenuation {
    Attenuation(const Layer &layer, double length)
        : passing(std::exp(-layer.absorptionCoefficient * length)),
          absorbed(-std::expm1(-layer.absorptionCoefficient * length))
    {
    }

    double passing;
    double absorbed;
};

double enteringShare(const Beam &beam)
{
    return std::max(0.0, 1 - beam.reflectance - beam.surfaceAbsorptance);
}

} // namespace

double absorbedShare(const Layer &layer)
{
    return Attenuation(layer, layer.thickness).absorbed;
}

bool LayerCrossing::absorbs() const
{
    return std::isfinite(penetration);
}

double LayerCrossing::heatPerDepth(double depth) const
{
    return entering * heatFraction * std::exp(-std::abs(depth - entry) / penetration) / penetration;
}

std::vector<LayerCrossing> crossLayers(const Case &heatCase, const Beam &beam)
{
    const std::vector<double> depths = layerDepths(heatCase);
    const int count = static_cast<int>(heatCase.layers.size());
    const bool fromBack = beam.face == Face::Back;
    std::vector<LayerCrossing> crossings;
    double remaining = enteringShare(beam);
    for (int step = 0; step < count; ++step) {
        const int index = fromBack ? count - 1 - step : step;
        const Layer &layer = heatCase.layers[index];
        crossings.push_back({.layer = index,
                             .entry = depths[index + (fromBack ? 1 : 0)],
                             .exit = depths[index + (fromBack ? 0 : 1)],
                             .penetration = 1 / std::abs(layer.absorptionCoefficient),
                             .entering = remaining,
                             .passing = Attenuation(layer, layer.thickness).passing,
                             .heatFraction = layer.heatFraction});
        remaining *= crossings.back().passing;
    }
    return crossings;
}

double transmittedShare(const Case &heatCase, const Beam &beam)
{
    const LayerCrossing last = crossLayers(heatCase, beam).back();
    return last.entering * last.passing;
}

void DepthDeposit::record(double incident, double landed, Energy &energy) const
{
    energy.incident += incident;
    energy.missed += incident - landed;
    energy.reflected += landed * reflected;
    energy.transmitted += landed * transmitted;
    energy.notHeat += landed * notHeat;
    energy.absorbed += landed * absorbed;
}

DepthDeposit depositInDepth(const Case &heatCase, const Beam &beam, const Mesh &mesh)
{
    const bool fromBack = beam.face == Face::Back;
    DepthDeposit deposit{.heat = std::vector<double>(mesh.slices() + 2),
                         .reflected = beam.reflectance,
                         .absorbed = beam.surfaceAbsorptance};
    deposit.heat[fromBack ? 1 : 0] = beam.surfaceAbsorptance;
    double remaining = enteringShare(beam);
    for (int step = 0; step < mesh.slices(); ++step) {
        const int k = fromBack ? mesh.slices() - 1 - step : step;
        const Layer &layer =
            heatCase.layers[std::ranges::upper_bound(mesh.contacts, k) - mesh.contacts.begin()];
        const Attenuation slice(layer, mesh.axialFaces[k + 1] - mesh.axialFaces[k]);
        const double taken = remaining * slice.absorbed;
        remaining *= slice.passing;
        deposit.heat[k + 2] = taken * layer.heatFraction;
        deposit.absorbed += taken * layer.heatFraction;
        deposit.notHeat += taken * (1 - layer.heatFraction);
    }
    deposit.transmitted = remaining;
    return deposit;
}

} // namespace beamheat
