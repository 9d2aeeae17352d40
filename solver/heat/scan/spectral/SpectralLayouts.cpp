#include "heat/scan/spectral/SpectralPlan.h"

#include "heat/physics/HeatReach.h"
#include "heat/scan/spectral/BeamEdge.h"
#include "heat/scan/spectral/NodeCounts.h"
#include "heat/scan/spectral/StepSeconds.h"
#include "light/BeamMotion.h"

// The grids of a SpectralPlan. The numbers here set only the cost: both levels follow them, and
// their difference is the judge.
namespace beamheat {
namespace {

/// Nodes crowd at a face, so the first unit may hold this many diffusion lengths.
constexpr double skinsInUnit = 3.5;

/// A detail so wide has one density all round.
AxisMap evenTurn()
{
    return {AxisMap::Kind::Turn, {0, fullTurn}, {{0, 1e9}}};
}

/// Heat is taken to end where it has fallen by e to this, to a hundredth of the tolerance.
double reachExponent(const HeatProblem &problem)
{
    constexpr double neglectedShare = 0.01;
    return -std::log(neglectedShare * problem.heatCase.run.tolerance);
}

} // namespace

double SpectralPlan::reachAfter(double age) const
{
    const double ofBlur = 4 * blur(coarse) * m_beam.radius.x * m_beam.radius.x;
    return reachFromCentre(m_beam, m_mostInPlane * age + ofBlur, reachExponent(m_problem));
}

double SpectralPlan::blur(int level) const
{
    return m_beam.profile == Profile::TopHat
               ? std::pow(blurRootOf(m_problem.heatCase, m_fineness.space) /
                              (level == fine ? fineNodes : 1),
                          2)
               : 0;
}

std::array<GridLayout, 2> SpectralPlan::onEvenTurns(std::array<GridLayout, 2> levels,
                                                    double gain) const
{
    // A Gaussian's spectrum falls by about e⁻⁵ within this, and the temperature's by more.
    constexpr double forLastingHeat = 1.9;
    constexpr double forQuenchedHeat = 2.5; // Whose spectrum is the light's own, as a ripple's is.
    constexpr double forBlurredEdge = 3;
    const double nodesInRadius = blur(coarse) > 0
                                     ? forBlurredEdge
                                     : std::lerp(forLastingHeat, forQuenchedHeat,
                                                 m_revolving ? m_revolving->quenchedShare() : 1);
    const double w = m_detail;
    const double sweep = offsetRange(m_beam).to + (isRound(m_beam) ? 0 : flankOf(m_beam));
    const double radii = fullTurn * (sweep + w / 2) / w;
    std::tie(levels[coarse].counts[0], levels[fine].counts[0]) = std::tuple_cat(
        countsOfEvenTurns(gain * nodesInRadius * radii * m_fineness.space * m_fineness.axes[0]));
    for (GridLayout &layout : levels) {
        layout.revolves = layout.isEven = true;
        layout.angles = evenTurn();
    }
    return levels;
}

double SpectralPlan::drivenSkin(Face face, double now) const
{
    // Nodes crowd at a face, so a unit may hold so much conduction that it drops by this many
    // tolerances.
    constexpr double tolerancesInUnit = 3;
    const Case &heatCase = m_problem.heatCase;
    const double conductivity =
        heatCase.layers[mainLayerOf(heatCase)].material.conductivity.at(m_problem.initial());
    const Exposure &exposure = m_problem.boundaries[face].at(0, 0);
    if (!exposure.drives())
        return HUGE_VAL;
    const double skin =
        skinsInUnit * std::sqrt(m_diffusivities.from * (isFlat(face) ? 1 : m_anisotropy) *
                                std::max(youngest(), now / 4));
    return exposure.heldRise
               ? skin
               : std::max(skin, tolerancesInUnit * heatCase.run.tolerance * m_roughRise *
                                    conductivity / std::abs(exposure.inflow));
}

double SpectralPlan::accumulatingTime(double now) const
{
    const double across = std::pow(m_detail, 2) / (m_anisotropy * m_diffusivity);
    return std::max(
        m_train.isPulsed() ? m_train.period() : m_timeline.shortest,
        std::min({now - m_train.start(), m_revolving ? HUGE_VAL : timeToPass(now, 1), across}));
}

double SpectralPlan::meanOverRipple(double now) const
{
    // A face rises as the root of the time for which it is heated.
    return std::sqrt(accumulatingTime(now) / m_diffusivity) / m_train.period() *
           (m_depths.penetration() + std::sqrt(m_diffusivity * m_train.pulseLength()));
}

double SpectralPlan::meanShare() const
{
    if (!m_problem.moves || m_fineness.pool || m_fineness.isDriven)
        return 1;
    const double ratio = meanOverRipple(m_train.end(m_problem.heatCase.run.duration));
    return ratio / (1 + ratio);
}

bool SpectralPlan::accumulates(double now) const
{
    constexpr double leastShare = 0.5;
    return !m_train.isPulsed() || meanOverRipple(now) > leastShare;
}

double SpectralPlan::faintSkin(const DepthPlan::LitLayer &layer, double now) const
{
    // A skin holds its thickness times the steepness of a pulse's heat. Nodes crowd at a face, so
    // a unit may hold this many tolerances; and those of many pulses, if it resolves their own
    // skin.
    constexpr double tolerancesInUnit = 5;
    const Case &heatCase = m_problem.heatCase;
    const double unit = tolerancesInUnit * heatCase.run.tolerance / m_depths.steepness(layer);
    const double lasting = accumulatingTime(now);
    const double pulses =
        m_train.period() > 0 ? std::min(meanOverRipple(now), lasting / m_train.period()) : 0;
    const double ofLasting = skinsInUnit * std::sqrt(layer.diffusivities.from * lasting / 4);
    return std::max(
        {heatCase.run.tolerance * layer.penetration, unit, std::min(pulses * unit, ofLasting)});
}

double SpectralPlan::skinDepth(const DepthPlan::LitLayer &layer, double now,
                               std::optional<double> blurred) const
{
    const double sinceLight = now - m_train.end(m_problem.heatCase.run.duration);
    const double age = !m_train.isPulsed() ? std::min(m_timeline.shortest, timeToPass(now, 1) / 4)
                       : blurred           ? *blurred / 4
                                           : std::max(m_timeline.shortest, sinceLight / 4);
    return std::min(skinsInUnit * std::sqrt(layer.diffusivities.from * age),
                    m_detail / std::sqrt(m_anisotropy));
}

double SpectralPlan::finestDepth(const DepthPlan::LitLayer &layer, double now,
                                 std::optional<double> blurred) const
{
    const RunSettings &run = m_problem.heatCase.run;
    double size = skinDepth(layer, now, blurred);
    if (!m_train.isPulsed()) {
        if (layer.penetration > 0 && m_beam.surfaceAbsorptance == 0)
            size = std::max(size, run.tolerance * layer.penetration);
        // Light that goes in lowers the face by about its depth, over that of the heat. Nodes
        // crowd at a face, so a unit may hold this many such depths.
        constexpr double penetrationsInUnit = 12;
        if (layer.penetration >
            run.tolerance * std::sqrt(layer.diffusivity * accumulatingTime(run.duration)))
            size = std::min(size, penetrationsInUnit * layer.penetration);
    } else if (blurred) {
        // Where the light goes in, the mean power bends the field by this share of the ripple.
        constexpr double negligibleShare = 0.02; // Of the tolerance.
        const double bend =
            layer.penetration *
            (layer.penetration + std::sqrt(layer.diffusivity * m_train.pulseLength())) /
            (layer.diffusivities.from * m_train.period());
        const double ofGap =
            skinsInUnit * std::sqrt(layer.diffusivities.from * m_train.period() / 2);
        if (bend > negligibleShare * run.tolerance)
            size = std::min(size,
                            std::clamp(ofGap, layer.penetration, skinsInUnit * layer.penetration));
    } else if (m_beam.surfaceAbsorptance == 0) {
        size = std::max(size, faintSkin(layer, now));
    }
    return std::min({size, m_problem.thickness(), m_detail / std::sqrt(m_anisotropy)});
}

DepthPlan::Needs SpectralPlan::depthNeeds(double from, double now, double horizon,
                                          std::optional<double> blurred) const
{
    return {
        [=, this](const DepthPlan::LitLayer &layer) { return finestDepth(layer, now, blurred); },
        [=, this](const DepthPlan::LitLayer &layer) { return skinDepth(layer, now, blurred); },
        std::max(horizon - from, 0.0), reachExponent(m_problem),
        accumulates(now) ? accumulatingTime(now) : 0};
}

std::array<GridLayout, 2> SpectralPlan::levelsOf(const GridLayout &maps,
                                                 const std::array<double, 3> &gains) const
{
    // A diffusivity that changes sharpens the field, above all in depth. Silicon's, which falls
    // tenfold, needs these shares more of nodes.
    constexpr std::array tenfoldExtra{0.2, 0.2, 0.4};
    // A revolving beam's trials tell how much of that it feels. Its heat fills the depth.
    constexpr std::array revolvingExtra{0.0, 0.0, 0.3};
    const double decades = std::min(std::log10(m_diffusivities.to / m_diffusivities.from), 1.0);
    // Nodes cost little on one angle, and a pulse leaves each corner of a table as a circle.
    const std::array ofRound{1.0, m_problem.axisymmetric ? 1.4 : 1, 1.0};
    const auto countsAlong = [&](int axis, const AxisMap &map) {
        const int usual = SpectralAxis::nodesFor(
            map, nodesInUnit[axis] * gains[axis] * ofRound[axis] *
                     (1 + (m_revolving ? revolvingExtra[axis] : decades * tenfoldExtra[axis])) *
                     m_fineness.space);
        return countsOfLevels(axis, countsOfLevels(axis, usual)[coarse] * m_fineness.axes[axis]);
    };
    // In a film of fewer units the field is nearly a parabola.
    constexpr double filmUnits = 0.15;
    constexpr std::array inFilm{3, 4};
    const auto isFilm = [&](const AxisMap &map) {
        return maps.strata.size() > 1 &&
               map.units() * m_fineness.space * m_fineness.axes[2] < filmUnits;
    };
    std::array levels{maps, maps};
    for (const int level : {coarse, fine}) {
        GridLayout &layout = levels[level];
        layout.counts = {countsAlong(0, maps.angles)[level], countsAlong(1, maps.rings)[level], 0};
        if (m_problem.axisymmetric) {
            layout.angles = evenTurn();
            layout.counts[0] = 1;
        }
        for (Stratum &stratum : layout.strata) {
            stratum.count = (isFilm(stratum.map) ? inFilm : countsAlong(2, stratum.map))[level];
            layout.counts[2] += stratum.count;
        }
        layout.revolves = m_revolving.has_value();
        layout.isLayered = maps.strata.size() > 1;
        layout.isDriven = m_fineness.isDriven;
        layout.blur = blur(level);
    }
    return levels;
}

double SpectralPlan::faintGain(double share, double least)
{
    constexpr double order = 7;    // As the two levels differ.
    constexpr double margin = 1.5; // No trial sees such heat, and its error may come late.
    return std::clamp(std::pow(margin * share, 1 / order), least, 1.0);
}

std::array<double, 3> SpectralPlan::gainsAt(double now, bool averages) const
{
    // The mean power's heat has not faded below the face, or along the track. Nor has that of so
    // many pulses of a top hat, whose plateau is wide.
    const std::array ofMean{1.0, m_problem.moves ? 1.15 : 1.0, 1.6};
    constexpr std::array ofLasting{1.0, 1.0, 1.2};
    constexpr double lastingPulses = 8;
    const bool lasts =
        !m_train.isPulsed() || (blur(coarse) > 0 && m_problem.moves && m_train.period() > 0 &&
                                now - m_train.start() > lastingPulses * m_train.period());
    // A window's grid must also hold the mean's field, where that is most of the rise.
    constexpr double manyPulses = 1000;
    const bool holdsMean = m_problem.moves && m_train.period() > 0 && accumulates(now) &&
                           now - m_train.start() > manyPulses * m_train.period();
    if ((averages || hasSkinPatches()) && !m_revolving) {
        // What a skin leaves is the more, the sooner it is merged. If that is still so faint, it
        // does little harm that the levels hardly show each other's error.
        constexpr double leastBesideSkin = 0.5;
        const double gain =
            averages
                ? faintGain(meanShare())
                : faintGain(meanShare() * std::sqrt(skinShareOfGap * m_train.period() / m_skinTime),
                            leastBesideSkin);
        return {gain * ofMean[0], gain * ofMean[1], gain * ofMean[2]};
    }
    return m_revolving ? std::array{1.0, 1.0, 1.0}
           : holdsMean ? ofMean
           : lasts     ? ofLasting
                       : std::array{1.0, 1.0, 1.0};
}

std::array<GridLayout, 2> SpectralPlan::layouts(double now, double horizon,
                                                std::optional<Instant> meanSince) const
{
    std::vector<Deposit> deposits = depositsBetween(m_train.start(), now, horizon, !meanSince);
    drawOut(deposits, now, meanSince ? meanSince->seconds() : HUGE_VAL);
    const std::array<double, 3> gains = gainsAt(now, meanSince.has_value());
    std::optional<double> blurred;
    if (meanSince)
        blurred = std::min(std::max(now - meanSince->seconds(), m_train.period() / 2),
                           timeToPass(now, 1));
    else if (hasSkinPatches())
        blurred = m_skinTime;
    DepthPlan::Needs needs = depthNeeds(m_train.start(), now, horizon, blurred);
    if (m_fineness.isDriven)
        needs.atFaces = {drivenSkin(Face::Front, now), drivenSkin(Face::Back, now)};
    const std::vector<Stratum> strata = m_depths.strata(needs);
    std::array levels =
        levelsOf({{},
                  m_revolving ? turningMap(now, horizon) : angleMap(deposits),
                  ringMap(deposits, m_fineness.isDriven ? std::optional(now) : std::nullopt),
                  strata},
                 gains);
    std::array other = levels;
    if (m_revolving) {
        other = onEvenTurns(levels, 1);
    } else if (!m_fineness.isDriven && !m_problem.axisymmetric) {
        const double end = m_train.end(m_problem.heatCase.run.duration);
        if (std::optional<GridLayout> disc =
                discAboutBeam({std::min(now, end), std::min(horizon, end)}, deposits)) {
            disc->strata = strata;
            other = levelsOf(*disc, {gains[0], ringsOfDisc * gains[1], gains[2]});
        }
    }
    for (const int level : {coarse, fine})
        levels[level].use = other[level].use = meanSince ? GridUse::Mean : GridUse::Whole;
    // A beam that moves is resolved worse about the axis than the count of nodes says.
    const double forAxis = m_problem.moves && !m_revolving ? 1.5 : 1;
    return levels[fine].isPossible() && forAxis * secondsForStep(m_problem, levels[fine]) <
                                            secondsForStep(m_problem, other[fine])
               ? levels
               : other;
}

std::optional<std::array<GridLayout, 2>> SpectralPlan::rippleLayouts() const
{
    const double end = m_train.end(m_problem.heatCase.run.duration);
    const double blurred = std::min(m_train.period() / 2, timeToPass(end, 1));
    const std::array<double, 3> gains = gainsAt(end, true);
    const std::array levels =
        onEvenTurns(levelsOf({{},
                              evenTurn(),
                              ringMap(depositsBetween(m_train.start(), end, end)),
                              m_depths.strata(depthNeeds(m_train.start(), end, end, blurred))},
                             gains),
                    gains[0]);
    return levels[fine].isPossible() ? std::optional(levels) : std::nullopt;
}

GridLayout SpectralPlan::typicalLayout(bool averages) const
{
    const double duration = m_problem.heatCase.run.duration;
    if (m_revolving)
        return layouts(duration / 2, duration, std::nullopt)[fine];
    const std::optional<Instant> since =
        averages ? std::optional(Instant{m_train.start()}) : std::nullopt;
    const auto layoutAt = [&](double share) {
        const double time = std::lerp(m_train.start(), m_train.end(duration), share);
        return layouts(time, horizonFor({.to = {time}}, since), since)[fine];
    };
    return std::ranges::max({layoutAt(0.4), layoutAt(0.7)}, {}, &GridLayout::nodes);
}

} // namespace beamheat
