#include "heat/scan/spectral/DepthResponse.h"

#include "compute/Multiply.h"
#include "compute/cpu/Processors.h"
#include "heat/scan/spectral/AxisDeposit.h"
#include "heat/scan/spectral/GridModes.h"
#include "light/Absorption.h"

namespace beamheat {
namespace {

constexpr double rowsInFold = 24; ///< Of spreads. A line between two misses 1/√t by 5 · 10⁻⁵.

/// Both levels share it, so their difference does not show its error.
DepthAxis axisForSpreads(const HeatProblem &problem, Interval spreads)
{
    constexpr double skinsInDetail = 3;
    constexpr double nodesInUnit = 5;
    constexpr double penetrationsInReach = 8;
    const Beam &beam = problem.heatCase.beams.front();
    const double thickness = problem.thickness();
    const LayerCrossing crossing = crossLayers(problem.heatCase, beam).front();
    const double skin = skinsInDetail * std::sqrt(spreads.from);
    // Where the light goes in, a thinner skin than this holds under a tenth of the tolerance.
    const auto sizeUnder = [&](Face face) {
        return std::max(skin, 0.1 * problem.heatCase.run.tolerance /
                                  (1 / crossing.penetration + faceRateOf(problem, face, skin)));
    };
    // Heat at each depth counts alike, and a lone detail would leave too few nodes far from it.
    std::vector<Detail> details;
    const auto addFrom = [&](double face, double size, double reach) {
        details.push_back({face, std::min(size, thickness)});
        for (double depth = size; depth < std::min(reach, thickness); depth *= 2)
            details.push_back({face == 0 ? depth : thickness - depth, depth});
    };
    addFrom(crossing.entry, beam.surfaceAbsorptance > 0 ? skin : sizeUnder(beam.face),
            skinsInDetail * std::sqrt(spreads.to) +
                (crossing.heats() ? penetrationsInReach * crossing.penetration : 0));
    if (crossing.heats() && crossing.passing > 0) // The far face's skin is as faint as its light.
        addFrom(crossing.exit,
                sizeUnder(beam.face == Face::Front ? Face::Back : Face::Front) / crossing.passing,
                thickness);
    const AxisMap map(AxisMap::Kind::Bounded, {0, thickness}, details);
    return DepthAxis({{0, map, SpectralAxis::nodesFor(map, nodesInUnit)}});
}

} // namespace

DepthResponse::DepthResponse(const HeatProblem &problem, Interval spreads)
    : m_axis(axisForSpreads(problem, spreads))
{
    const Case &heatCase = problem.heatCase;
    const FaceRates cooling{faceRateOf(problem, Face::Front, m_axis.lengths.front()),
                            faceRateOf(problem, Face::Back, m_axis.lengths.back())};
    const Eigenpairs modes =
        eigenpairsOfFactor(GridModes::axialFactor(heatCase, m_axis, cooling), m_axis.lengths);
    const int count = m_axis.size();
    std::vector<double> loads(count);
    multiplyRows(1, count, count, depositOnAxis(problem, m_axis).heat.data(), modes.byNode.data(),
                 loads.data());
    m_atNodes.m_firstLog = std::log(spreads.from);
    m_atNodes.m_rows =
        static_cast<std::size_t>(rowsInFold * std::log(spreads.to / spreads.from)) + 2;
    std::vector<double> faded;
    for (std::size_t row = 0; row < m_atNodes.m_rows; ++row)
        for (int mode = 0; mode < count; ++mode)
            faded.push_back(loads[mode] *
                            std::exp(-modes.values[mode] * spreads.from *
                                     std::exp(static_cast<double>(row) / rowsInFold)));
    m_atNodes.m_values.resize(faded.size());
    multiplyRows(static_cast<std::int64_t>(m_atNodes.m_rows), count, count, faded.data(),
                 modes.byMode.data(), m_atNodes.m_values.data());
}

DepthResponse::Profiles DepthResponse::at(std::span<const DepthInLayer> depths) const
{
    const std::vector<double> byNode = m_axis.weightsByNode(depths);
    Profiles profiles;
    profiles.m_firstLog = m_atNodes.m_firstLog;
    profiles.m_rows = m_atNodes.m_rows;
    profiles.m_values.resize(profiles.m_rows * depths.size());
    multiplyRows(static_cast<std::int64_t>(profiles.m_rows), m_axis.size(),
                 static_cast<int>(depths.size()), m_atNodes.m_values.data(), byNode.data(),
                 profiles.m_values.data());
    return profiles;
}

FOR_EACH_PROCESSOR void DepthResponse::Profiles::add(double logSpread, double factor,
                                                     std::span<double> values) const
{
    const double place =
        std::clamp(rowsInFold * (logSpread - m_firstLog), 0.0, static_cast<double>(m_rows - 1));
    const std::size_t row = std::min(static_cast<std::size_t>(place), m_rows - 2);
    const double later = factor * (place - static_cast<double>(row));
    const double *first = &m_values[row * values.size()];
#pragma omp simd
    for (std::size_t n = 0; n < values.size(); ++n)
        values[n] += (factor - later) * first[n] + later * first[n + values.size()];
}

} // namespace beamheat
