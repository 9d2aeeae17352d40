#include "heat/scan/spectral/EdgeField.h"

#include "heat/physics/HeatReach.h"
#include "heat/time/PulseWindows.h"
#include "light/BeamMotion.h"

namespace beamheat {
namespace {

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
      m_youngest(youngestAge(problem, m_missed.blur)),
      m_litReach(BlurredDisc::reach(m_beam, m_missed.blur))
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
        if (history.powerBefore(middle) > 0) {
            const bool isLatest = history.isPulsed() && m_flashes.empty();
            const Interval ages{time - to, isLatest && history.pulseLength() < oldest
                                               ? time - from
                                               : std::min(time - from, oldest)};
            if (history.isPulsed() && isBrief({ages.from, time - from}))
                addFlash(time - middle, (to - from) * history.meanPower(middle, to - from));
            else
                addFlashes(ages, [&](double age) {
                    return history.powerNear(middle, time - middle - age);
                });
            m_latest = isLatest ? m_flashes.size() : m_latest;
        }
        if (!(to - from > 0))
            break;
        to = from;
    }
    addFlashes({merged, oldest}, meanPower);
}

bool EdgeField::isBrief(Interval ages) const
{
    constexpr double mostShare = 0.05; // Of its age and of its skin; the error is in its square.
    const double span = ages.to - ages.from;
    return span < mostShare * ages.from &&
           span < timeToMove(m_beam, m_problem.heatCase.sample.spin, m_time.seconds() - ages.to,
                             mostShare * std::sqrt(m_leastDiffusivity * ages.from), 2 * span);
}

void EdgeField::addFlash(double age, double energy)
{
    const double radius = m_beam.radius.x;
    const Point2 centre =
        poseInSample(m_beam, m_problem.heatCase.sample.spin, m_time.seconds() - age).centre;
    const Flash last = m_flashes.empty() ? Flash{centre} : m_flashes.back();
    m_flashes.push_back(
        {centre, age, energy * PowerHistory::amplitude(m_beam) / (fullTurn / 2 * radius * radius),
         std::log(age),
         last.track + std::hypot(centre.x - last.centre.x, centre.y - last.centre.y)});
    const Point2 first = m_flashes.front().centre;
    m_reach = std::max(m_reach, std::hypot(centre.x - first.x, centre.y - first.y) + m_litReach);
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
            addFlash(root * root, span * powerAt(root * root));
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

double EdgeField::missedOf(const Flash &flash, Point2 point, double diffusivity) const
{
    const double perRadius = 1 / m_beam.radius.x;
    const double spread = m_anisotropy * diffusivity * flash.age * perRadius * perRadius;
    const double x = point.x - flash.centre.x;
    const double y = point.y - flash.centre.y;
    return spread < BlurredDisc::lastingSpread * m_missed.blur &&
                   x * x + y * y < m_litReach * m_litReach
               ? m_missed(std::sqrt(x * x + y * y) * perRadius, spread)
               : 0;
}

void EdgeField::add(Part part, Point2 point, double diffusivity,
                    const DepthResponse::Profiles &profiles, std::span<double> values,
                    double allowedFor) const
{
    const double logDiffusivity = std::log(diffusivity);
    const auto flashes = std::span(m_flashes)
                             .first(part == Part::LatestPulse ? m_latest : m_flashes.size())
                             .subspan(part == Part::EarlierPulses ? m_latest : 0);
    const auto addShare = [&](const Flash &flash, double share) {
        if (share != 0)
            profiles.add(logDiffusivity + flash.logAge, flash.fluence * share, values);
    };
    if (allowedFor != 0) {
        for (const Flash &flash : flashes)
            addShare(flash, missedOf(flash, point, diffusivity) - allowedFor);
        return;
    }
    // Most of a long track is too old for this diffusivity, or too far from the point.
    const double perRadius = 1 / m_beam.radius.x;
    const double spreadRate = m_anisotropy * diffusivity * perRadius * perRadius;
    const auto end = std::ranges::lower_bound(
        flashes, BlurredDisc::lastingSpread * m_missed.blur / spreadRate, {}, &Flash::age);
    for (auto flash = flashes.begin(); flash != end;) {
        const double x = point.x - flash->centre.x;
        const double y = point.y - flash->centre.y;
        const double distance = std::sqrt(x * x + y * y);
        if (distance < m_litReach) {
            addShare(*flash, m_missed(distance * perRadius, spreadRate * flash->age));
            ++flash;
        } else {
            flash = std::ranges::lower_bound(flash + 1, end, flash->track + distance - m_litReach,
                                             {}, &Flash::track);
        }
    }
}

double EdgeField::moveInPulse() const
{
    const auto centreAt = [&](double age) {
        return poseInSample(m_beam, m_problem.heatCase.sample.spin,
                            std::max(m_time.seconds() - age, 0.0))
            .centre;
    };
    const double age = m_flashes.front().age;
    const Point2 from = centreAt(age + m_beam.pulse->duration);
    const Point2 to = centreAt(age);
    return std::hypot(to.x - from.x, to.y - from.y) / (std::sqrt(m_missed.blur) * m_beam.radius.x);
}

double EdgeField::spreadShareAt(double diffusivity) const
{
    constexpr double spreadsInBlur = 2.4; // By the slopes that they give an edge.
    const Flash &oldest = m_flashes[m_latest - 1];
    const double age = m_problem.histories.front().isGaussian()
                           ? std::max(oldest.age - m_problem.histories.front().pulseLength() / 2,
                                      m_beam.pulse->duration)
                           : oldest.age;
    const double spread = spreadsInBlur * m_anisotropy * diffusivity * age;
    return spread / (spread + m_missed.blur * m_beam.radius.x * m_beam.radius.x);
}

EdgeField::Shares EdgeField::sharesAt(Point2 point, double diffusivity,
                                      const DepthResponse::Profiles &profile) const
{
    const double logDiffusivity = std::log(diffusivity);
    double whole = 0;
    double missed = 0;
    double sharp = 0;
    const double radius = m_beam.radius.x;
    for (const Flash &flash : std::span(m_flashes).first(m_latest)) {
        double heat = 0;
        profile.add(logDiffusivity + flash.logAge, flash.fluence, {&heat, 1});
        heat = std::max(heat, 0.0);
        whole += heat;
        missed += heat * missedOf(flash, point, diffusivity);
        const double x = point.x - flash.centre.x;
        const double y = point.y - flash.centre.y;
        sharp +=
            heat * BlurredDisc::sharpAt(std::sqrt(x * x + y * y) / radius,
                                        m_anisotropy * diffusivity * flash.age / (radius * radius));
    }
    return whole > 0 ? Shares{(sharp - missed) / whole, sharp / whole} : Shares();
}

} // namespace beamheat
