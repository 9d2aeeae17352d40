#include "heat/scan/spectral/EdgeCorrection.h"

#include "heat/physics/HeatReach.h"
#include "light/Absorption.h"

namespace beamheat {

namespace {

DepthInLayer depthInSkin(const Beam &beam, Interval range, double skin)
{
    constexpr double skins = 0.4; // Measured to leave the least error on tables that rise or fall.
    const double depth = skins * std::min(skin, range.to - range.from);
    return {beam.face == Face::Front ? range.from + depth : range.to - depth};
}

} // namespace

EdgeDepths::EdgeDepths(const SpectralMedium &medium, std::span<const DepthInLayer> depths)
    : profiles(medium.ofEdge->at(depths)), places(medium.ripples ? depths.size() : 0)
{
    for (std::size_t n = 0; n < places.size(); ++n)
        places[n] = medium.ripples->nodeAt(depths[n].z);
}

EdgeCorrection::EdgeCorrection(const SpectralField &field, const SpectralMedium &medium)
    : m_medium(medium),
      m_edge(medium.problem,
             *std::ranges::find(medium.missed, field.grid->blur, &BlurredDisc::Missed::blur),
             field.now, field.averages),
      m_skin(depthInSkin(medium.problem.heatCase.beams.front(), field.grid->depths.range(),
                         m_edge.diffusionLength())),
      m_inSkin(medium, {&m_skin, 1})
{
    const Case &heatCase = medium.problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    const double skin = m_edge.diffusionLength();
    if (beam.surfaceAbsorptance == 0)
        m_heatShare = 1 - skin / (skin + crossLayers(heatCase, beam).front().penetration);
    if (!medium.ripples || !m_edge.holdsLatestPulse())
        return;
    const double floor = medium.tables[0].potentialAt(medium.tables.lowestRise()).value;
    const auto [least, most] = std::ranges::minmax(field.potential);
    m_ripples = medium.ripples->at(field.now, {std::max(least, floor), std::max(most, floor)});
}

double EdgeCorrection::potentialOf(double value) const
{
    return m_medium.tables[0].potentialAt(m_medium.blend[0].rise(value).value).value;
}

double EdgeCorrection::valueOf(double potential) const
{
    return potential + m_medium.blend.heatWeight(0) * m_medium.tables[0].heat(potential).value;
}

double EdgeCorrection::diffusivityAt(double potential) const
{
    return m_medium.tables[0].diffusivity(potential);
}

void EdgeCorrection::addMissed(EdgeField::Part part, Point2 point, double diffusivity,
                               const DepthResponse::Profiles &profiles,
                               std::span<double> potentials, double allowedFor) const
{
    std::vector<double> missed(potentials.size());
    m_edge.add(part, point, diffusivity, profiles, missed, allowedFor);
    if (m_heatShare == 0) {
        for (std::size_t n = 0; n < potentials.size(); ++n)
            potentials[n] += diffusivity * missed[n];
        return;
    }
    constexpr int newtonSteps = 3;
    const KirchhoffTable &table = m_medium.tables[0];
    const double ofPotential = (1 - m_heatShare) / diffusivity;
    for (std::size_t n = 0; n < potentials.size(); ++n) {
        const double heatBefore = table.heat(potentials[n]).value;
        double gain = 0;
        for (int step = 0; step < newtonSteps; ++step) {
            const auto [heat, slope] = table.heat(potentials[n] + gain);
            gain += (missed[n] - ofPotential * gain - m_heatShare * (heat - heatBefore)) /
                    (ofPotential + m_heatShare * slope);
        }
        potentials[n] += gain;
    }
}

EdgeCorrection::Column EdgeCorrection::columnAt(Point2 point, double inSkin) const
{
    const double potential = potentialOf(inSkin);
    Column column{m_edge.sharesAt(point, diffusivityAt(potential), m_inSkin.profiles)};
    column.blurredBackground =
        m_ripples->backgroundOf(column.shares.blurred, potential, m_inSkin.places.front());
    column.sharpBackground = column.blurredBackground;
    column.ofBackground = diffusivityAt(column.blurredBackground);
    addMissed(EdgeField::Part::EarlierPulses, point, column.ofBackground, m_inSkin.profiles,
              {&column.sharpBackground, 1});
    column.ofBackground = diffusivityAt((column.blurredBackground + column.sharpBackground) / 2);
    // Heat crosses the edge at the diffusivity of a column between its middle and this one. These
    // shares of the way were measured to leave the least error.
    constexpr double inLight = 0.15;
    constexpr double inShade = 0.75;
    constexpr double pastRipple = 0.7; // An old one was on average so much higher.
    const double raised = 1 + pastRipple * (1 - 1 / std::max(m_ripples->age, 1.0));
    double share = 0.5;
    for (int look = 0; look < 2; ++look) {
        column.ofRipple = diffusivityAt(
            column.sharpBackground +
            raised * m_ripples->at(share, column.sharpBackground, m_inSkin.places.front()));
        column.shares = m_edge.sharesAt(point, column.ofRipple, m_inSkin.profiles);
        share = std::lerp(0.5, column.shares.sharp, column.shares.sharp > 0.5 ? inLight : inShade);
    }
    column.spreadShare = m_edge.spreadShareAt(column.ofRipple);
    return column;
}

void EdgeCorrection::addRipple(double share, double background, double spreadShare, double sign,
                               const EdgeDepths &depths, std::span<double> potentials) const
{
    // On an edge that conduction has spread, heat has come from columns with more light and with
    // less. So this share of the ripple is in proportion to that of the whole light, as measured on
    // steel, silica and silicon.
    constexpr double onSharpEdge = 0.22;
    const double mixed = onSharpEdge * spreadShare;
    m_ripples->add({{share, sign * (1 - mixed)}, {1, sign * mixed * share}}, background,
                   depths.places, potentials);
}

void EdgeCorrection::apply(Point2 point, double inSkin, const EdgeDepths &depths,
                           std::span<double> values) const
{
    using enum EdgeField::Part;
    std::vector<double> blurred(values.size());
    for (std::size_t n = 0; n < values.size(); ++n)
        blurred[n] = potentialOf(values[n]);
    std::vector<double> sharp = blurred;
    if (m_ripples) {
        const Column column = columnAt(point, inSkin);
        const auto [ofBlurred, ofSharp] = column.shares;
        addRipple(ofBlurred, column.blurredBackground, column.spreadShare, -1, depths, sharp);
        addMissed(EarlierPulses, point, column.ofBackground, depths.profiles, sharp);
        addRipple(ofSharp, column.sharpBackground, 1, 1, depths, sharp);
        addMissed(LatestPulse, point, column.ofRipple, depths.profiles, sharp, ofSharp - ofBlurred);
    } else {
        const double before = potentialOf(inSkin);
        double after = before;
        if (m_medium.problem.varies)
            addMissed(All, point, diffusivityAt(before), m_inSkin.profiles, {&after, 1});
        addMissed(All, point, diffusivityAt(potentialOf((inSkin + valueOf(after)) / 2)),
                  depths.profiles, sharp);
    }
    for (std::size_t n = 0; n < values.size(); ++n)
        values[n] += valueOf(sharp[n]) - valueOf(blurred[n]);
}

EdgeCorrection::Guesses EdgeCorrection::guessesAt(Point2 point, double inSkin,
                                                  const EdgeDepths &depth, double value,
                                                  Interval diffusivities) const
{
    const KirchhoffTable &table = m_medium.tables[0];
    const auto riseWith = [&](double diffusivity) {
        double potential = potentialOf(value);
        addMissed(m_ripples ? EdgeField::Part::EarlierPulses : EdgeField::Part::All, point,
                  diffusivity, depth.profiles, {&potential, 1});
        return table.rise(potential).value;
    };
    Guesses guesses{std::abs(riseWith(diffusivities.to) - riseWith(diffusivities.from))};
    if (!m_ripples)
        return guesses;
    const Column column = columnAt(point, inSkin);
    const auto ripple = [&](double share, const EdgeDepths &at) {
        return m_ripples->at(share, column.sharpBackground, at.places.front());
    };
    const double inSkinNow = ripple(1, m_inSkin);
    const double reached = inSkinNow > 0 ? std::min(ripple(1, depth) / inSkinNow, 1.0) : 1;
    guesses.shares = column.shares;
    guesses.move = m_edge.moveInPulse();
    guesses.bend = reached * m_ripples->bendOver(column.sharpBackground) *
                   table.rise(column.sharpBackground + ripple(column.shares.sharp, depth)).slope;
    return guesses;
}

bool EdgeCorrection::isOnEdge(Point2 point, double inSkin) const
{
    constexpr double leastShare = 1e-3; // About four skins to either side.
    return m_ripples && std::abs(columnAt(point, inSkin).shares.sharp - 0.5) < 0.5 - leastShare;
}

double EdgeCorrection::backgroundAt(Point2 point, double inSkin) const
{
    return m_ripples ? m_medium.tables[0].rise(columnAt(point, inSkin).sharpBackground).value
                     : m_medium.blend[0].rise(inSkin).value;
}

} // namespace beamheat
