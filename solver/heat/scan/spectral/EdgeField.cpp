#include "heat/scan/spectral/EdgeField.h"

#include "heat/physics/HeatReach.h"
#include "heat/time/PulseWindows.h"
#include "light/BeamMotion.h"

namespace beamheat {
namespace {

Interval diffusivitiesOf(const HeatProblem &problem)
{
    const Material &material = problem.heatCase.layers.front().material;
    return diffusivityRange(material, material.conductivity, problem.coldest());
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

} // namespace

Interval EdgeField::spreadsFor(const HeatProblem &problem, Interval blurs)
{
    constexpr double firstFlash = 0.01; // Of the youngest age, by Gauss's rule in its root.
    return {firstFlash * youngestAge(problem, blurs.from) * diffusivitiesOf(problem).from,
            BlurredDisc::lastingSpread * blurs.to *
                std::pow(problem.heatCase.beams.front().radius.x, 2) / anisotropyOf(problem)};
}

EdgeField::EdgeField(const HeatProblem &problem, const BlurredDisc::Missed &missed, Instant time,
                     bool averages)
    : m_problem(problem), m_beam(problem.heatCase.beams.front()), m_missed(missed), m_time(time),
      m_anisotropy(anisotropyOf(problem)),
      m_leastDiffusivity(m_anisotropy * diffusivitiesOf(problem).from),
      m_youngest(youngestAge(problem, m_missed.blur))
{
    const PowerHistory &history = problem.histories.front();
    const double oldest = std::min(BlurredDisc::lastingSpread * m_missed.blur *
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
                                            BlurredDisc::reach(m_beam, m_missed.blur));
        }
        from = to;
    }
}

double EdgeField::diffusionLength() const
{
    const PowerHistory &history = m_problem.histories.front();
    const double width = std::sqrt(m_missed.blur) * m_beam.radius.x;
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
    const double furthest = BlurredDisc::reach(m_beam, m_missed.blur) * perRadius;
    for (const auto &[centre, age, fluence] : m_flashes) {
        if (spreading * age > BlurredDisc::lastingSpread * m_missed.blur)
            return;
        const double x = point.x - centre.x;
        const double y = point.y - centre.y;
        if (const double distance = std::sqrt(x * x + y * y) * perRadius; distance < furthest)
            profiles.add(diffusivity * age, fluence * m_missed(distance, spreading * age), values);
    }
}

} // namespace beamheat
