#include "light/Absorption.h"

#include "light/ColumnTracer.h"

#include <algorithm>
#include <cmath>

namespace beamheat {

double absorbedShare(const Layer &layer)
{
    return -std::expm1(-layer.absorptionCoefficient * layer.thickness);
}

bool LayerCrossing::absorbs() const
{
    return std::isfinite(penetration);
}

double LayerCrossing::heatPerDepth(double depth) const
{
    return heatFraction * wave.takenPerDepth(std::abs(depth - entry));
}

std::vector<LayerCrossing> crossLayers(const Case &heatCase, const Beam &beam)
{
    const std::vector<double> depths = layerDepths(heatCase);
    const LightPath path(heatCase, beam);
    LightPath::Flow flow;
    path.follow(path.initial(), flow);
    BothWays<std::vector<LayerCrossing>> crossings;
    const auto add = [&](int layer, Way way, const Wave &wave) {
        const int nearSide = (beam.face == Face::Back) == (way == Onward) ? 1 : 0;
        if (way == Onward || wave.onward > 0)
            crossings[way].push_back({.layer = layer,
                                      .way = way,
                                      .entry = depths[layer + nearSide],
                                      .exit = depths[layer + 1 - nearSide],
                                      .penetration = 1 / std::abs(wave.absorption),
                                      .passing = std::exp(-wave.absorption * wave.thickness),
                                      .heatFraction = heatCase.layers[layer].heatFraction,
                                      .wave = wave});
    };
    for (const Way way : {Onward, Back}) {
        for (std::size_t n = 0; n < flow.barriers.size(); ++n) {
            const LightPath::Barrier &barrier = path.barriers()[n];
            for (std::size_t film = 0; film < barrier.films.size(); ++film)
                add(barrier.films[film], way,
                    barrier.waves[way][film].scaled(flow.barriers[n].onFilms[way]));
            if (n == path.thickLayers().size())
                break;
            const int layer = path.thickLayers()[n];
            add(layer, way,
                {heatCase.layers[layer].thickness, absorptionOf(heatCase, beam, layer),
                 flow.barriers[way == Onward ? n : n + 1].leaving[way]});
        }
    }
    crossings[Onward].insert(crossings[Onward].end(), crossings[Back].rbegin(),
                             crossings[Back].rend());
    return crossings[Onward];
}

double heatShare(const Beam &beam, std::span<const LayerCrossing> crossings)
{
    double share = beam.surfaceAbsorptance;
    for (const LayerCrossing &crossing : crossings)
        share += crossing.heat();
    return share;
}

LightPath::Flow flowOf(const Case &heatCase, const Beam &beam)
{
    const LightPath path(heatCase, beam);
    LightPath::Flow flow;
    path.follow(path.initial(), flow);
    return flow;
}

bool heatsExitFace(const Case &heatCase, const Beam &beam)
{
    return beam.exitAbsorptance > 0 &&
           flowOf(heatCase, beam).atExit >
               faintestHeat * heatShare(beam, crossLayers(heatCase, beam));
}

double transmittedShare(const Case &heatCase, const Beam &beam)
{
    return flowOf(heatCase, beam).transmitted;
}

void DepthDeposit::record(double incident, double landed, Energy &energy) const
{
    energy.incident += incident;
    energy.missed += incident - landed;
    energy.reflected += landed * reflected;
    energy.transmitted += landed * transmitted;
    energy.notHeat += landed * notHeat;
    energy.absorbed += landed * absorbed;
    addLosses(energy.absorbedIn, landed, absorbedIn);
}

DepthDeposit depositInDepth(const Case &heatCase, const Beam &beam, const Mesh &mesh)
{
    ColumnTracer tracer(heatCase, beam, mesh);
    tracer.trace({});
    Energy ledger;
    std::vector<double> heat(tracer.levels());
    for (int level = 0; level < tracer.levels(); ++level) {
        const double taken = tracer.taken[Onward][level] + tracer.taken[Back][level];
        heat[level] = taken * tracer.heatFraction(level);
        tracer.record(level, taken, ledger);
    }
    return {std::move(heat), tracer.flow.reflected(), tracer.flow.transmitted,
            ledger.notHeat,  ledger.absorbed,         std::move(ledger.absorbedIn)};
}

} // namespace beamheat
