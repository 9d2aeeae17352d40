#include "heat/scan/spectral/DepthPlan.h"

#include "heat/physics/HeatReach.h"
#include "heat/scan/spectral/ExitFace.h"
#include "light/Absorption.h"

// The numbers here set only the cost: both levels follow them, and their difference is the judge.
namespace beamheat {

DepthPlan::DepthPlan(const HeatProblem &problem)
    : m_problem(problem), m_beam(problem.heatCase.beams.front()),
      m_heatsExit(heatsExitFace(problem.heatCase, m_beam))
{
    constexpr double neglectedShare = 0.01; // Of the tolerance.
    const Case &heatCase = problem.heatCase;
    const std::vector<LayerCrossing> crossings = crossLayers(heatCase, m_beam);
    std::vector<double> heats(heatCase.layers.size());
    const double total = heatShare(m_beam, crossings);
    for (const LayerCrossing &crossing : crossings)
        heats[crossing.layer] += crossing.heats() ? crossing.heat() : 0;
    m_source = {crossings.front().entry, crossings.front().layer};
    double most = 0;
    LitLayer last{.diffusivity = 1};
    for (const LayerCrossing &crossing : std::span(crossings).first(heatCase.layers.size())) {
        const Layer &layer = heatCase.layers[crossing.layer];
        const double heat = heats[crossing.layer];
        last = {crossing.layer,
                last.top + last.thickness,
                layer.thickness,
                diffusivityAt(layer.material, problem.initial()),
                diffusivityRange(layer.material, layer.material.conductivity, problem.coldest()),
                heat > neglectedShare * heatCase.run.tolerance * total ? crossing.penetration : 0,
                last.rootTime + last.thickness / std::sqrt(last.diffusivity)};
        m_layers.push_back(last);
        if (heat <= most)
            continue;
        most = heat;
        m_penetration = last.penetration;
        if (m_beam.surfaceAbsorptance == 0)
            m_source = {crossing.entry, crossing.layer};
    }
    m_layers.back().endsOnSink = lightEndsOnHeldFace(problem);
    for (std::size_t n = 0; n + 1 < m_layers.size(); ++n)
        m_layers[n].endsOnSink = m_layers[n].penetration > 0 &&
                                 crossings[n].passing > neglectedShare * heatCase.run.tolerance;
}

double DepthPlan::rippleShareAt(double depth, double period) const
{
    if (m_heatsExit)
        return 1;
    const double below = m_beam.face == Face::Front ? depth : m_problem.thickness() - depth;
    double folds = m_beam.surfaceAbsorptance > 0 ? 0 : HUGE_VAL;
    for (const LitLayer &layer : m_layers) {
        folds = layer.penetration > 0 ? 0 : folds;
        if (below <= layer.top && std::isfinite(folds))
            break;
        folds += std::clamp(below - layer.top, 0.0, layer.thickness) /
                 (layer.penetration + std::sqrt(layer.diffusivities.to * period));
        if (below <= layer.top + layer.thickness && std::isfinite(folds))
            break;
    }
    return std::exp(-folds);
}

double DepthPlan::steepness(const LitLayer &layer) const
{
    if (layer.penetration == 0)
        return HUGE_VAL;
    const auto transferOf = [&](Face face) { return m_problem.boundaries[face].at(0, 0).transfer; };
    const double transfer =
        std::max(transferOf(m_beam.face),
                 transferOf(exitFaceOf(m_beam)) * std::exp(-layer.thickness / layer.penetration));
    const Material &material = m_problem.heatCase.layers[layer.layer].material;
    return 1 / layer.penetration + transfer / material.conductivity.at(m_problem.initial());
}

std::vector<double> DepthPlan::reaches(const Needs &needs) const
{
    const double rootAge = std::sqrt(4 * needs.exponent * needs.age);
    std::vector<double> found;
    double left = m_beam.surfaceAbsorptance > 0 ? rootAge : 0; // Of the root of the time.
    for (const LitLayer &layer : m_layers) {
        const double speed = std::sqrt(layer.diffusivities.to);
        const double reach = layer.penetration > 0
                                 ? needs.exponent * layer.penetration + speed * rootAge
                                 : speed * left;
        left = std::clamp((reach - layer.thickness) / speed, 0.0, rootAge);
        found.push_back(needs.atFaces || m_heatsExit ? layer.thickness : reach);
    }
    while (found.size() > 1 && found.back() == 0)
        found.pop_back();
    for (std::size_t n = 0; n < found.size(); ++n)
        found[n] = n + 1 < found.size() ? m_layers[n].thickness
                                        : std::min(m_layers[n].thickness,
                                                   std::max(found[n], needs.finest(m_layers[n])));
    return found;
}

std::vector<DepthPlan::Source> DepthPlan::sources(double exponent) const
{
    std::vector<Source> found;
    if (m_beam.surfaceAbsorptance > 0)
        found.emplace_back();
    for (const LitLayer &layer : m_layers) {
        if (layer.penetration > 0)
            found.push_back({layer.rootTime});
        if (exponent * layer.penetration > layer.thickness) // As faint as the light there.
            found.push_back({layer.rootTime + layer.thickness / std::sqrt(layer.diffusivity),
                             std::exp(layer.thickness / layer.penetration)});
    }
    if (found.empty())
        found.emplace_back();
    return found;
}

std::vector<Detail> DepthPlan::detailsIn(const LitLayer &layer, double reach,
                                         const Needs &needs) const
{
    const double size = needs.finest(layer);
    const std::vector<Source> all = sources(needs.exponent);
    const auto placeOf = [&](const Source &source) {
        return (source.rootTime - layer.rootTime) * std::sqrt(layer.diffusivity);
    };
    std::vector<Detail> details;
    details.reserve(all.size());
    for (const Source &source : all)
        details.push_back({placeOf(source), size * source.faintness});
    if (layer.endsOnSink) {
        // The heat beside that skin does not fade with distance, as that under a lit face does.
        constexpr double spacing = 1.5;
        constexpr double thickestShare = 0.25; // A thicker one leaves too few nodes in all.
        const double skin = std::min(needs.skin(layer), thickestShare * layer.thickness);
        details.push_back({layer.thickness, skin});
        for (double distance = skin; distance < layer.thickness / 2; distance *= spacing)
            details.push_back({layer.thickness - distance, distance});
    }
    // Heat that builds up has not faded, as that of one pulse has.
    constexpr double unitsAway = 2; // The nodes that crowd at the source serve until then.
    const double unit = std::sqrt(layer.diffusivity * needs.accumulating);
    const auto addAround = [&](double source, double skin) {
        for (const int side : {-1, 1})
            if (const double place = source + side * unitsAway * unit;
                unit > skin && place > 0 && place < reach)
                details.push_back({place, unit});
    };
    addAround(placeOf(all.front()), size);
    if (m_heatsExit) {
        const LitLayer &last = m_layers.back();
        const double exit = placeOf({last.rootTime + last.thickness / std::sqrt(last.diffusivity)});
        details.push_back({exit, needs.skin(layer)});
        addAround(exit, needs.skin(layer));
    }
    // Light that goes deeper than the skin has not faded there, and its sum must be right.
    constexpr double litShare = 0.4; // Of its penetration, or of the depth.
    constexpr double litPenetrations = 6;
    const double least = litShare * std::min(layer.penetration, layer.thickness / 2);
    for (double depth = least;
         least > size && depth < std::min(litPenetrations * layer.penetration, layer.thickness);
         depth += details.back().size)
        details.push_back({depth, std::max(least, litShare * depth)});
    return details;
}

std::vector<Stratum> DepthPlan::strata(const Needs &needs) const
{
    const bool isFront = m_beam.face == Face::Front;
    std::vector<Stratum> found;
    for (const double reach : reaches(needs)) {
        const LitLayer &layer = m_layers[found.size()];
        Interval range{m_problem.depths[layer.layer], m_problem.depths[layer.layer + 1]};
        std::vector<Detail> details = detailsIn(layer, reach, needs);
        for (Detail &detail : details)
            detail.place = isFront ? range.from + detail.place : range.to - detail.place;
        if (needs.atFaces)
            for (const int side : {0, 1})
                details.push_back({side * m_problem.thickness(),
                                   std::min((*needs.atFaces)[side], m_problem.thickness())});
        if (reach < layer.thickness)
            range = isFront ? Interval{range.from, range.from + reach}
                            : Interval{range.to - reach, range.to};
        found.push_back({layer.layer, AxisMap(AxisMap::Kind::Bounded, range, details)});
    }
    if (!isFront)
        std::ranges::reverse(found);
    return found;
}

} // namespace beamheat
