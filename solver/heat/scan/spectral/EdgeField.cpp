#include "heat/scan/spectral/EdgeField.h"

#include "compute/Multiply.h"
#include "heat/physics/HeatReach.h"
#include "heat/scan/spectral/AxisDeposit.h"
#include "heat/scan/spectral/GridModes.h"
#include "heat/time/PulseWindows.h"
#include "light/BeamMotion.h"

#include <numeric>

namespace beamheat {
namespace {

constexpr double rowsInFold = 24; ///< Of spreads. A line between two misses 1/√t by 5 · 10⁻⁵.

Interval diffusivitiesOf(const HeatProblem &problem)
{
    const Material &material = problem.heatCase.layers.front().material;
    return diffusivityRange(material, material.conductivity, problem.initial());
}

/// What is younger holds so little of the missed heat that it needs no detail.
double youngestAge(const HeatProblem &problem, double blur)
{
    constexpr double tolerancesInRoot =
        5; // Its error is then a tenth of the tolerance, as measured.
    constexpr Interval roots{1e-4, 0.02};
    const double youngShare = std::pow(
        std::clamp(tolerancesInRoot * problem.heatCase.run.tolerance, roots.from, roots.to), 2);
    const PowerHistory &history = problem.histories.front();
    const double toBlur = blur * std::pow(problem.heatCase.beams.front().radius.x, 2) /
                          (anisotropyOf(problem) * diffusivitiesOf(problem).to);
    return youngShare * std::min(toBlur, history.isPulsed() ? history.pulseLength() : HUGE_VAL);
}

DepthAxis axisForSpreads(const HeatProblem &problem, Interval spreads)
{
    constexpr double skinsInUnit = 3;
    constexpr double nodesInUnit = 5;
    const double size = skinsInUnit * std::sqrt(spreads.from);
    const Beam &beam = problem.heatCase.beams.front();
    const double thickness = problem.thickness();
    const LayerCrossing crossing = crossLayers(problem.heatCase, beam).front();
    std::vector<Detail> details{{crossing.entry, std::min(size, thickness)}};
    if (crossing.heats() && crossing.passing > 0) // The far face's skin is as faint as its light.
        details.push_back({crossing.exit, std::min(size / crossing.passing, thickness)});
    // Heat at each depth counts alike, however far it has spread.
    const double inward = crossing.entry == 0 ? 1 : -1;
    for (double depth = size; depth < skinsInUnit * std::sqrt(spreads.to); depth *= 2)
        details.push_back({crossing.entry + inward * depth, depth});
    const AxisMap map(AxisMap::Kind::Bounded, {0, thickness}, details);
    return DepthAxis({{0, map, SpectralAxis::nodesFor(map, nodesInUnit)}});
}

} // namespace

DepthResponse::DepthResponse(const HeatProblem &problem, Interval spreads)
    : m_axis(axisForSpreads(problem, spreads))
{
    const Case &heatCase = problem.heatCase;
    constexpr double overConduction = 1e4; // Of a held face.
    FaceRates cooling{};
    for (const Face face : {Face::Front, Face::Back}) {
        const Exposure &exposure = problem.boundaries[face].at(0, 0);
        cooling[static_cast<int>(face)] =
            exposure.heldRise
                ? overConduction /
                      (face == Face::Front ? m_axis.lengths.front() : m_axis.lengths.back())
                : exposure.transfer /
                      heatCase.layers.front().material.conductivity.at(problem.initial());
    }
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
    const std::vector<double> weights = m_axis.weightsAt(depths);
    const std::size_t count = m_axis.size();
    std::vector<double> byNode(weights.size());
    for (std::size_t n = 0; n < weights.size(); ++n)
        byNode[n % count * depths.size() + n / count] = weights[n];
    Profiles profiles;
    profiles.m_firstLog = m_atNodes.m_firstLog;
    profiles.m_rows = m_atNodes.m_rows;
    profiles.m_values.resize(profiles.m_rows * depths.size());
    multiplyRows(static_cast<std::int64_t>(profiles.m_rows), m_axis.size(),
                 static_cast<int>(depths.size()), m_atNodes.m_values.data(), byNode.data(),
                 profiles.m_values.data());
    return profiles;
}

void DepthResponse::Profiles::add(double spread, double factor, std::span<double> values) const
{
    const double place = std::clamp(rowsInFold * (std::log(spread) - m_firstLog), 0.0,
                                    static_cast<double>(m_rows - 1));
    const std::size_t row = std::min(static_cast<std::size_t>(place), m_rows - 2);
    const double later = factor * (place - static_cast<double>(row));
    const double *first = &m_values[row * values.size()];
    for (std::size_t n = 0; n < values.size(); ++n)
        values[n] += (factor - later) * first[n] + later * first[n + values.size()];
}

Interval EdgeField::spreadsFor(const HeatProblem &problem, Interval blurs)
{
    constexpr double firstFlash = 0.01; // Of the youngest age, by Gauss's rule in its root.
    return {firstFlash * youngestAge(problem, blurs.from) * diffusivitiesOf(problem).from,
            BlurredDisc::lastingSpread * blurs.to *
                std::pow(problem.heatCase.beams.front().radius.x, 2) / anisotropyOf(problem)};
}

EdgeField::EdgeField(const HeatProblem &problem, const BlurredDisc::Missed &missed, Instant time,
                     bool averages)
    : m_problem(problem), m_beam(problem.heatCase.beams.front()), m_missed(missed),
      m_blur(missed.blur), m_time(time), m_anisotropy(anisotropyOf(problem)),
      m_leastDiffusivity(m_anisotropy * diffusivitiesOf(problem).from),
      m_youngest(youngestAge(problem, m_blur))
{
    const PowerHistory &history = problem.histories.front();
    const double oldest = std::min(BlurredDisc::lastingSpread * m_blur *
                                       std::pow(m_beam.radius.x, 2) / m_leastDiffusivity,
                                   time - Instant{history.start()});
    const auto meanPower = [&](double) { return 1 / history.period(); };
    // Earlier pulses have merged, and shine with their mean from the middle of a gap.
    constexpr std::int64_t distinctPulses = 12;
    const std::int64_t first =
        history.period() > 0 ? history.pulsesBegun(time) - distinctPulses : 0;
    const double merged = averages && history.isPulsed() ? 0
                          : first > 0                    ? time - changeoverBefore(history, first)
                                                         : oldest;
    for (Instant to = time; time - to < std::min(merged, oldest);) {
        const Instant from = history.edgeBefore(to).value_or(Instant{});
        const Instant middle = from + (to - from) / 2;
        if (history.powerBefore(middle) > 0)
            addFlashes({time - to, std::min(time - from, oldest)},
                       [&](double age) { return history.powerNear(middle, time - middle - age); });
        if (!(to - from > 0))
            break;
        to = from;
    }
    addFlashes({merged, oldest}, meanPower);
}

template <typename Power>
void EdgeField::addFlashes(Interval ages, const Power &powerAt)
{
    // Gauss's rule in the root of the age, in which a face's response is level.
    constexpr std::array places{0.1127016653792583, 0.5, 0.8872983346207417};
    constexpr std::array weights{5.0 / 18, 8.0 / 18, 5.0 / 18};
    constexpr double agesInPanel = 4;
    constexpr double skinsInPanel = 3; // By which the edge may move.
    constexpr double panelsInGaussian = 6;
    const Case &heatCase = m_problem.heatCase;
    const PowerHistory &history = m_problem.histories.front();
    const double radius = m_beam.radius.x;
    const double unit = PowerHistory::amplitude(m_beam) / (fullTurn / 2 * radius * radius);
    for (double from = ages.from; from < ages.to;) {
        double to = std::min(ages.to, std::max(agesInPanel * from, m_youngest));
        if (history.isGaussian() && ages.to - ages.from < 2 * history.pulseLength())
            to = std::min(to, from + history.pulseLength() / panelsInGaussian);
        const double skin = std::sqrt(m_leastDiffusivity * std::max(from, m_youngest));
        to = std::min(to, from + timeToMove(m_beam, heatCase.sample.spin, m_time.seconds() - to,
                                            skinsInPanel * skin, to));
        for (std::size_t n = 0; n < places.size(); ++n) {
            const double root = std::lerp(std::sqrt(from), std::sqrt(to), places[n]);
            const double span = 2 * root * (std::sqrt(to) - std::sqrt(from)) * weights[n];
            const Point2 centre =
                poseInSample(m_beam, heatCase.sample.spin, m_time.seconds() - root * root).centre;
            m_flashes.push_back({centre, root * root, unit * span * powerAt(root * root)});
            const Point2 first = m_flashes.front().centre;
            m_reach = std::max(m_reach, std::hypot(centre.x - first.x, centre.y - first.y) +
                                            BlurredDisc::reach(m_beam, m_blur));
        }
        from = to;
    }
}

double EdgeField::diffusionLength() const
{
    const PowerHistory &history = m_problem.histories.front();
    const double width = std::sqrt(m_blur) * m_beam.radius.x;
    const double age = std::min(history.isPulsed() ? history.pulseLength() : HUGE_VAL,
                                timeToMove(m_beam, m_problem.heatCase.sample.spin, 0, width,
                                           width * width / m_leastDiffusivity));
    return std::sqrt(m_leastDiffusivity / m_anisotropy * age);
}

bool EdgeField::reaches(Point2 point) const
{
    return !m_flashes.empty() && std::hypot(point.x - m_flashes.front().centre.x,
                                            point.y - m_flashes.front().centre.y) < m_reach;
}

void EdgeField::add(Point2 point, double diffusivity, const DepthResponse::Profiles &profiles,
                    std::span<double> values) const
{
    const double perRadius = 1 / m_beam.radius.x;
    const double spreading = m_anisotropy * diffusivity * perRadius * perRadius;
    const double furthest = BlurredDisc::reach(m_beam, m_blur) * perRadius;
    for (const auto &[centre, age, fluence] : m_flashes) {
        if (spreading * age > BlurredDisc::lastingSpread * m_blur)
            return;
        const double x = point.x - centre.x;
        const double y = point.y - centre.y;
        if (const double distance = std::sqrt(x * x + y * y) * perRadius; distance < furthest)
            profiles.add(diffusivity * age, fluence * m_missed(distance, spreading * age), values);
    }
}

} // namespace beamheat
