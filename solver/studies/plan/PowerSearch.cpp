#include "studies/plan/PowerSearch.h"

#include "measured/Waveform.h"
#include "schema/Fields.h"
#include "text/Errors.h"
#include "text/Units.h"
#include "text/Wordings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

std::string kelvinWords(double temperature)
{
    return formatQuantity(temperature, Dimension::Temperature, 6);
}

std::optional<double> ownLimit(const Material &material, double initial)
{
    // What begins as a melt is not harmed by melting.
    if (!material.meltingPoint || *material.meltingPoint < initial)
        return material.maxTemperature;
    return std::min(*material.meltingPoint,
                    material.maxTemperature.value_or(*material.meltingPoint));
}

bool hasDrivingBoundary(const Case &heatCase)
{
    return std::ranges::any_of(heatCase.boundaries, [&](const Boundary &boundary) {
        const bool pulls =
            boundary.temperature || boundary.convection > 0 || boundary.emissivity > 0;
        const double towards = boundary.temperature.value_or(boundary.ambient);
        return boundary.heatFlux != 0 ||
               (pulls && std::abs(towards - heatCase.sample.initialTemperature) > 1e-12);
    });
}

bool isStressedUnlit(const Case &heatCase)
{
    return heatCase.stress &&
           (!heatCase.stress->pressures.empty() ||
            heatCase.stress->referenceTemperature != heatCase.sample.initialTemperature);
}

/// Whether the equation is linear at all temperatures up to each layer's limit.
bool hasLinearPhysics(const Case &heatCase)
{
    const auto isConstant = [&](const Layer &layer) {
        const Material &material = layer.material;
        return material.conductivity.isConstant() && material.conductivityInPlane.isConstant() &&
               (heatCase.run.steady ||
                (material.specificHeat.isConstant() && material.latentHeat == 0));
    };
    return std::ranges::all_of(heatCase.layers, isConstant) && !lightFollowsTemperature(heatCase) &&
           std::ranges::none_of(heatCase.boundaries,
                                [](const Boundary &boundary) { return boundary.emissivity > 0; });
}

/// The temperature above which no absorption or reflectance changes any more.
double endOfLightTables(const Case &heatCase)
{
    double end = 0;
    const auto take = [&](const std::optional<Curve> &table) {
        end = table ? std::max(end, table->points.back().temperature) : end;
    };
    for (const Layer &layer : heatCase.layers)
        take(layer.absorptionTable);
    for (const Beam &beam : heatCase.beams) {
        take(beam.reflectanceTable);
        take(beam.absorptanceTable);
    }
    return end;
}

std::pair<std::string, double> strengthOf(const CaseDraft &draft, std::size_t beam)
{
    for (const char *name : {"power", "pulse.energy", "pulse.fluence"})
        if (const std::string key = fmt::format("beam.{}.{}", beam, name); draft.find(key))
            return {key, parseQuantity(draft.input(key), fieldAt(key)->dimension)};
    const std::string key = fmt::format("beam.{}.waveform.scale", beam);
    return {key, draft.find(key) ? parseQuantity(draft.input(key), Dimension::Number) : 1};
}

/// What an answer leaves out where it takes a layer to its melting point, or past it.
Warnings meltingCaveats(const Case &heatCase, const SafePower &safe,
                        const std::vector<double> &layerPeaks)
{
    // A limit that was typed in °C from a table may differ by this much from the library's value.
    constexpr double sameTemperature = 1;
    Warnings caveats;
    for (int layer = 0; layer < std::ssize(heatCase.layers); ++layer) {
        const Material &material = heatCase.layers[layer].material;
        if (!material.meltingPoint || *material.meltingPoint < heatCase.sample.initialTemperature)
            continue;
        if (safe.limitedBy == SafePower::Limit::Temperature && layer == safe.layer &&
            std::abs(safe.limit - *material.meltingPoint) <= sameTemperature)
            caveats.add(notice("safe_power_at_melting", material.name).about("layer", layer));
        else if (layerPeaks.at(layer) >= *material.meltingPoint)
            caveats.add(notice("safe_power_past_melting", material.name, *material.meltingPoint)
                            .about("layer", layer));
    }
    return caveats;
}

} // namespace

PowerSearch::PowerSearch(const LoadedCase &loaded, std::optional<double> limit)
    : m_case(loaded.heatCase), m_isDriven(hasDrivingBoundary(m_case) || isStressedUnlit(m_case)),
      // What a solve says of yielding or bending does not scale.
      m_isLinear(!m_isDriven && !m_case.stress && hasLinearPhysics(m_case)),
      m_mayRunAway(m_case.run.steady && lightFollowsTemperature(m_case))
{
    if (m_case.run.hasFrequencies())
        throw InputError("A run with frequencies leaves out the mean heating, so it has no safe "
                         "power. Give it a duration, or make it steady.");
    if (m_case.run.stopTemperature)
        throw InputError("The safe power is for the whole run, and this one stops at a "
                         "temperature. Remove run.stop_at_temperature.");
    const CaseDraft draft = CaseDraft::fromText(loaded.bundle.caseText);
    for (std::size_t beam = 0; beam < m_case.beams.size(); ++beam)
        m_strengths.push_back(strengthOf(draft, beam));
    if (std::ranges::none_of(m_strengths, [](const auto &beam) { return beam.second > 0; }))
        throw InputError("The safe power is a multiple of the beams' power, and this case has "
                         "none. Give a beam some power to start from.");
    const double initial = m_case.sample.initialTemperature;
    for (const Layer &layer : m_case.layers) {
        m_limits.push_back(limit ? limit : ownLimit(layer.material, initial));
        if (m_limits.back() && *m_limits.back() <= initial &&
            !(hasDrivingBoundary(m_case) && (m_case.run.steady || m_case.run.isCycle)))
            throw InputError(fmt::format("The sample begins at {}, which is not under the limit of "
                                         "{}. The limit is a temperature, not a rise.",
                                         kelvinWords(initial), kelvinWords(*m_limits.back())));
    }
    if (!hasLimit() && !m_mayRunAway)
        throw InputError(
            fmt::format("No material of this case has a max_temperature{} or a melting "
                        "point above its initial temperature. Give a limit.",
                        m_case.stress ? ", a tensile_strength" : ""));
}

bool PowerSearch::hasLimit() const
{
    const auto hasStrength = [](const Layer &layer) { return !!layer.material.tensileStrength; };
    return std::ranges::any_of(m_limits, &std::optional<double>::has_value) ||
           (m_case.stress && std::ranges::any_of(m_case.layers, hasStrength));
}

std::vector<std::string> PowerSearch::settingsAt(double factor) const
{
    std::vector<std::string> settings;
    settings.reserve(m_strengths.size());
    for (const auto &[key, value] : m_strengths)
        settings.push_back(key + '=' + formatQuantity(factor * value, fieldAt(key)->dimension, 9));
    return settings;
}

std::vector<PowerSearch::Load> PowerSearch::loadsOf(const std::vector<SweepPoint> &trials) const
{
    std::vector<double> unheated(m_limits.size(), m_case.sample.initialTemperature);
    std::vector<Load> loads;
    for (const SweepPoint &trial : trials) {
        Load load{trial.values.at(0), -1, 0, &trial};
        if (!trial.failure.empty())
            throw std::runtime_error(fmt::format("the case could not be solved with {}: {}",
                                                 settingsAt(load.factor).front(), trial.failure));
        if (load.factor == 0)
            unheated = trial.layerPeaks;
        for (int layer = 0; layer < std::ssize(m_limits); ++layer) {
            if (!m_limits[layer])
                continue;
            const double room = *m_limits[layer] - unheated.at(layer);
            if (!(room > 0))
                throw std::runtime_error(fmt::format(
                    "no power is safe: layer.{} reaches {} without any beam, and its limit is {}",
                    layer, kelvinWords(unheated[layer]), kelvinWords(*m_limits[layer])));
            if (const double share = (trial.layerPeaks.at(layer) - unheated[layer]) / room;
                share > load.share)
                load = {load.factor, share, layer, &trial};
        }
        if (const std::optional<int> layer =
                trial.stress ? trial.stress->weakestLayer() : std::nullopt) {
            const double share = m_case.stress->safetyFactor / *trial.stress->margin();
            if (load.factor == 0 && share >= 1)
                throw std::runtime_error(fmt::format(
                    "no power is safe: layer.{} has a fracture margin of {:.3g} without any beam",
                    *layer, *trial.stress->margin()));
            if (share > load.share)
                load = {load.factor, share, *layer, &trial, SafePower::Limit::Fracture};
        }
        if (load.factor > 0)
            loads.push_back(load);
    }
    return loads;
}

std::variant<double, SafePower> PowerSearch::next(const std::vector<SweepPoint> &trials) const
{
    if (trials.empty())
        return m_isDriven ? 0.0 : 1.0;
    const std::vector<Load> loads = loadsOf(trials);
    if (loads.empty())
        return 1.0;
    if (!(loads.front().trial->absorbed > 0))
        throw std::runtime_error("no light becomes heat in this case, so no power reaches the "
                                 "limit. Give a surface_absorptance or an absorption_coefficient");
    // A rise that is lost in the rounding of a temperature cannot be scaled.
    if (m_isLinear && loads.back().share > 1e-7)
        return answer(loads.back(), 1 / loads.back().share);
    constexpr std::size_t mostTrials = 40;
    if (trials.size() >= mostTrials)
        throw std::runtime_error(
            fmt::format("{} solves did not find the power that reaches the limit", mostTrials));
    return m_mayRunAway ? narrowBelowRunaway(loads) : narrow(loads);
}

std::variant<double, SafePower>
PowerSearch::narrowBelowRunaway(const std::vector<Load> &loads) const
{
    // A state far past the threshold is slow to solve, and tells no more than one just past it.
    constexpr double mostGrowth = 3;
    std::optional<double> ceiling;
    std::vector<Load> cool;
    for (const Load &load : loads) {
        const std::optional<Runaway> &runaway = load.trial->runaway;
        if (!runaway) {
            cool.push_back(load);
            continue;
        }
        // At the threshold itself the temperature has no error bar, so the tolerance is kept clear.
        const double clear =
            load.factor * (1 - m_case.run.tolerance) *
            std::max(runaway->powerShare - runaway->shareError, runaway->powerShare / 2);
        ceiling = std::min(ceiling.value_or(clear), clear);
    }
    const bool isOver = std::ranges::any_of(cool, [](const Load &load) { return load.share > 1; });
    if (ceiling && !isOver) {
        const auto tried =
            std::ranges::find_if(cool, [&](const Load &load) { return load.factor >= *ceiling; });
        if (tried == cool.end())
            return *ceiling;
        Load last = *tried;
        last.limit = SafePower::Limit::Runaway;
        return answer(last, 1);
    }
    if (!hasLimit()) {
        // Twice as far from the start as the tables go, most of the sample is past their end.
        const SweepPoint &last = *cool.back().trial;
        if (last.mean - last.initialTemperature >
            2 * std::abs(endOfLightTables(m_case) - last.initialTemperature))
            throw std::runtime_error("the sample does not run away, and no material of this case "
                                     "has a max_temperature or a melting point. Give a limit");
        return cool.back().factor * mostGrowth;
    }
    std::variant<double, SafePower> next = narrow(cool);
    if (const double *factor = std::get_if<double>(&next))
        return std::min(*factor, mostGrowth * std::ranges::max(cool, {}, &Load::factor).factor);
    return next;
}

std::variant<double, SafePower> PowerSearch::narrow(const std::vector<Load> &loads) const
{
    const double band = (loads.back().limit == SafePower::Limit::Fracture ? m_case.stress->tolerance
                                                                          : m_case.run.tolerance) /
                        2;
    const Load *under = nullptr;
    const Load *over = nullptr;
    for (const Load &load : loads) {
        if (load.share <= 1 && (!under || load.factor > under->factor))
            under = &load;
        if (load.share > 1 && (!over || load.factor < over->factor))
            over = &load;
    }
    // Meshes differ from trial to trial, so the peak may step over the band.
    if (under &&
        (under->share >= 1 - band || (over && over->factor < under->factor * (1 + band / 8))))
        return answer(*under, 1);

    // The secant through the last two trials, on logarithmic scales; from one, proportion.
    std::vector<Load> telling = loads;
    // A mushy zone stands at the melting point over a wide range of powers.
    std::erase_if(telling, [](const Load &load) {
        constexpr double rounding = 1e-9;
        return load.share > 1 && load.share < 1 + rounding;
    });
    if (telling.empty() || (!under && telling.back().factor != loads.back().factor))
        return over->factor / 2;
    const Load &last = telling.back();
    double exponent = 1;
    if (telling.size() > 1) {
        const Load &before = telling[telling.size() - 2];
        exponent = std::log(last.share / before.share) / std::log(last.factor / before.factor);
    }
    exponent = std::isfinite(exponent) ? std::clamp(exponent, 0.1, 10.0) : 1;
    const double step = last.share > 0 ? std::pow((1 - band / 2) / last.share, 1 / exponent) : 30;
    const double factor = last.factor * std::clamp(step, 1e-6, loads.size() == 1 ? 1e6 : 1e3);
    if (!under || !over)
        return factor;
    const bool isSlow = loads.size() > 6 && loads.size() % 2 == 1;
    const bool isInside = factor > under->factor && factor < over->factor;
    return isInside && !isSlow ? factor : std::sqrt(under->factor * over->factor);
}

SafePower PowerSearch::answer(const Load &load, double scaling) const
{
    const SweepPoint &trial = *load.trial;
    SafePower safe{.factor = load.factor * scaling,
                   .settings = settingsAt(load.factor * scaling),
                   .layer = load.layer,
                   .limit = m_limits[load.layer].value_or(trial.layerPeaks[load.layer]),
                   .peak =
                       std::lerp(trial.initialTemperature, trial.layerPeaks[load.layer], scaling),
                   .converged = trial.converged,
                   .isLinear = m_isLinear,
                   .limitedBy = load.limit,
                   .stress = trial.stress};
    if (trial.errorEstimate)
        safe.errorEstimate = *trial.errorEstimate * scaling;
    if (std::ranges::none_of(
            m_case.beams, [](const Beam &beam) { return beam.pulse && beam.pulse->rate == 0; })) {
        safe.power = 0;
        for (const Beam &beam : m_case.beams)
            *safe.power += safe.factor * beam.power * (beam.waveform ? beam.waveform->mean() : 1);
    }
    std::vector<double> layerPeaks = trial.layerPeaks;
    for (double &peak : layerPeaks)
        peak = std::lerp(trial.initialTemperature, peak, scaling);
    if (load.limit == SafePower::Limit::Runaway)
        safe.warnings.add(notice("safe_power_at_runaway"));
    if (load.limit == SafePower::Limit::Fracture)
        safe.warnings.add(notice("safe_power_at_fracture", m_case.layers[load.layer].material.name,
                                 m_case.stress->safetyFactor)
                              .about("layer", load.layer));
    for (const Notice &note : safe.stress ? safe.stress->notes.notices() : std::vector<Notice>())
        if (note.code != "strength_scatters" || load.limit != SafePower::Limit::Fracture)
            safe.warnings.add(note);
    safe.warnings.add(meltingCaveats(m_case, safe, layerPeaks));
    const std::string setting = settingsAt(load.factor).front();
    const std::size_t equals = setting.find('=');
    for (const Notice &warning : trial.warnings.notices())
        safe.warnings.add(scaling == 1 ? warning
                                       : notice("with_setting", setting.substr(equals + 1), warning)
                                             .about(setting.substr(0, equals)));
    for (std::size_t layer = 0; layer < m_limits.size(); ++layer)
        if (!m_limits[layer])
            safe.warnings.add(notice("layer_without_limit", m_case.layers[layer].material.name)
                                  .about("layer", layer));
    return safe;
}

} // namespace beamheat
