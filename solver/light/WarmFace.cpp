#include "light/WarmFace.h"

#include <algorithm>
#include <cmath>

namespace beamheat {

WarmFace::WarmFace(const Case &heatCase, const Beam &beam)
    : m_beam(beam), m_initial(heatCase.sample.initialTemperature),
      m_entryLayer(layersAlong(heatCase, beam).front()),
      m_reflectance(beam.reflectsByMaterials
                        ? LightPath(heatCase, beam).barriers().front().sides[Onward].reflected
                        : beam.reflectance),
      m_entering(enteringAt(0))
{
    const LightPath::Flow flow = flowOf(heatCase, beam);
    const double thickness = layerDepths(heatCase).back();
    m_heat = flow.atEntry[Onward] + flow.atEntry[Back] + flow.atExit;
    m_heatedDepth = flow.atExit > faintestHeat * m_heat ? thickness : 0;
    for (const LayerCrossing &crossing : crossLayers(heatCase, beam)) {
        m_heat += crossing.heat();
        const double entry = beam.face == Face::Front ? crossing.entry : thickness - crossing.entry;
        if (crossing.heat() > faintestHeat * m_heat)
            m_heatedDepth =
                std::max(m_heatedDepth, std::min(entry + crossing.penetration, thickness));
    }
    if (beam.surfaceAbsorptance > 0)
        m_echo = flow.atEntry[Back] / beam.surfaceAbsorptance;
    for (const std::optional<Curve> &table : {beam.reflectanceTable, beam.absorptanceTable})
        for (const Curve::Point &point : table.value_or(Curve()).points)
            m_corners.push_back(point.temperature - m_initial);
    std::ranges::sort(m_corners);
}

double WarmFace::absorptanceAt(double rise) const
{
    return m_beam.absorptanceTable ? m_beam.absorptanceTable->at(m_initial + rise)
                                   : m_beam.surfaceAbsorptance;
}

double WarmFace::enteringAt(double rise) const
{
    constexpr double rounding = 1e-12; // Of shares that add up to all of the light.
    const double entering =
        1 - absorptanceAt(rise) -
        (m_beam.reflectanceTable ? m_beam.reflectanceTable->at(m_initial + rise) : m_reflectance);
    return entering > rounding ? entering : 0;
}

WarmFace::Gain WarmFace::at(double rise) const
{
    const double factor = m_entering > 0 ? enteringAt(rise) / m_entering : 1;
    return {absorptanceAt(rise) * (1 + factor * m_echo) -
                factor * m_beam.surfaceAbsorptance * (1 + m_echo),
            factor - 1};
}

double WarmFace::steepnessUpTo(double rise) const
{
    double most = 0;
    for (std::size_t n = 1; n < m_corners.size() && m_corners[n - 1] < rise; ++n) {
        const double span = m_corners[n] - m_corners[n - 1];
        const double change = factorOf(at(m_corners[n])) / factorOf(at(m_corners[n - 1]));
        if (m_corners[n] > 0 && span > 0)
            most = std::max(most, std::abs(std::log(change)) / span);
    }
    return most;
}

double WarmFace::bendWithin(Interval rises) const
{
    constexpr double nudge = 1e-3; // K. Rows lie further apart.
    const auto factorAt = [&](double rise) { return factorOf(at(rise)); };
    double most = 0;
    for (const double corner : m_corners)
        if (corner > rises.from && corner < rises.to)
            most = std::max(most, std::abs((factorAt(corner - nudge) + factorAt(corner + nudge)) /
                                               factorAt(corner) -
                                           2) /
                                      nudge);
    return most;
}

double WarmFace::feedbackUpTo(double rise) const
{
    constexpr double mostShare = 0.95; // It is passed only within about 0.1 % of running away.
    double share = 0;                  // Of a change of the heat, that which it absorbs more.
    for (std::size_t n = 1; n < m_corners.size() && m_corners[n - 1] < rise; ++n) {
        const Interval piece{std::max(m_corners[n - 1], 0.0), std::min(m_corners[n], rise)};
        if (piece.to > piece.from)
            share =
                std::max(share, piece.to * (1 - factorOf(at(piece.from)) / factorOf(at(piece.to))) /
                                    (piece.to - piece.from));
    }
    return 1 / (1 - std::min(share, mostShare));
}

bool WarmFace::keepsShape() const
{
    constexpr double mostGrowth = 30; // Of a source, from one that is already resolved.
    const bool isClear = m_entering > 0 && m_heatedDepth == 0;
    const auto isForeseen = [&](double rise) {
        return absorptanceAt(rise) <= mostGrowth * absorptanceAt(0) &&
               (isClear || enteringAt(rise) <= mostGrowth * m_entering);
    };
    // Later passes do not meet the face's reflectance.
    return m_heat > 0 && (!m_beam.mirror || m_beam.mirror->passes <= 2) &&
           std::ranges::all_of(m_corners, isForeseen);
}

double WarmFace::dimmedDepth() const
{
    const auto entering = [&](double rise) { return enteringAt(rise); };
    return std::ranges::is_sorted(m_corners, {}, entering) ? 0 : m_heatedDepth;
}

void WarmFace::record(Gain gain, const DepthDeposit &cold, Energy &ledger) const
{
    ledger.absorbed += gain.atFace + gain.ofAll * cold.absorbed;
    ledger.notHeat += gain.ofAll * cold.notHeat;
    ledger.transmitted += gain.ofAll * cold.transmitted;
    ledger.reflected -=
        gain.atFace + gain.ofAll * (cold.absorbed + cold.notHeat + cold.transmitted);
    addLosses(ledger.absorbedIn, gain.ofAll, cold.absorbedIn);
    if (!cold.absorbedIn.empty())
        ledger.absorbedIn[m_entryLayer] += gain.atFace;
}

bool keepsDepthProfile(const Case &heatCase)
{
    const auto keeps = [&](const Beam &beam) {
        return !beam.focus && (!beam.hasFaceTable() || WarmFace(heatCase, beam).keepsShape());
    };
    const auto hasTable = [](const Layer &layer) { return layer.absorptionTable.has_value(); };
    return heatCase.defects.empty() && std::ranges::none_of(heatCase.layers, hasTable) &&
           std::ranges::all_of(heatCase.beams, keeps);
}

} // namespace beamheat
