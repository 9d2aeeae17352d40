#include "heat/scan/spectral/SpectralPlan.h"

#include "heat/scan/spectral/BeamEdge.h"
#include "heat/time/Revolution.h"
#include "light/BeamMotion.h"

// Where the heat of a SpectralPlan lies, and how sharp it is. The numbers here set only the cost.
namespace beamheat {

double SpectralPlan::Deposit::sizeToward(Point2 way) const
{
    const double offset = std::hypot(centre.x, centre.y);
    if (!heading || offset <= size + flank)
        return size;
    // The sine between the two, which differs over the heat's own width.
    const double across =
        (std::abs(heading->x * way.y - heading->y * way.x) + size + flank) / offset;
    return size / std::min(across, 1.0);
}

double SpectralPlan::spreadAfter(double age) const
{
    return std::sqrt(m_detail * m_detail + 8 * m_anisotropy * m_diffusivity * std::max(age, 0.0));
}

std::vector<SpectralPlan::Deposit>
SpectralPlan::depositsBetween(double from, double now, double horizon, bool inPulses) const
{
    const Case &heatCase = m_problem.heatCase;
    const double w = m_detail;
    double last = std::max(from, std::min(horizon, m_train.end(horizon)));
    constexpr double radiiApart = 2;
    constexpr std::int64_t mostApart = 300; // So many that go round make a ring.
    const double rate = m_revolving ? 0 : std::abs(revolutionRate(m_problem));
    const bool areApart = inPulses && m_problem.moves &&
                          m_train.period() > timeToPass(from, radiiApart) &&
                          (rate * (last - from) < 1 || m_train.pulsesBegun({last}) < mostApart);
    const auto pulseBefore = [&](double time) {
        return m_train.pulseStart(std::max<std::int64_t>(m_train.pulsesBegun({time}) - 1, 0));
    };
    const auto litFrom = [&](double time) {
        if (!areApart)
            return time;
        const Instant start = pulseBefore(time);
        return Instant{time} - start > m_train.pulseLength()
                   ? std::min((start + m_train.period()).seconds(), last)
                   : time;
    };
    if (areApart)
        last = std::min(last, (pulseBefore(last) + m_train.pulseLength()).seconds());
    // Earlier turns lie under the last, and are blunter. They only reach further.
    const double lastTurn = rate > 0 && !areApart ? std::min(now, last) - 1 / rate : from;
    std::vector<Deposit> deposits;
    const auto add = [&](double time) {
        const double size = spreadAfter(std::max(now - time, areApart ? m_skinTime : 0));
        deposits.push_back({poseInSample(m_beam, heatCase.sample.spin, time).centre,
                            w * fadedSize(size * size / (w * w)),
                            reachAfter(std::max(horizon - (lastTurn > from ? from : time), 0.0)),
                            flankOf(m_beam), time});
        return size;
    };
    if (lastTurn > from) // Where the track begins, there is a step in it.
        add(from);
    for (double time = litFrom(std::max(from, lastTurn));;) {
        const double size = add(time);
        if (time >= last)
            return deposits;
        // The next overlaps this one, as all do that make a ring, and is not much smaller.
        const double shrinking = size * size / (16 * m_anisotropy * m_diffusivity);
        const double span = std::min(m_revolving ? HUGE_VAL : timeToPass(time, size / w / 2),
                                     time < now ? shrinking : HUGE_VAL);
        time = litFrom(std::min(last, std::max(time + span, std::nextafter(time, last))));
    }
}

double SpectralPlan::pulsesOverlapping(double time, double age) const
{
    const double pitch = m_detail * m_train.period() / timeToPass(time, 1);
    return std::sqrt(std::numbers::pi / 2) * spreadAfter(age) / pitch;
}

bool SpectralPlan::hasMerged(double time, double now) const
{
    constexpr double neglectedShare = 0.02; // Of the tolerance.
    // The first harmonic of a row of Gaussians.
    return m_train.period() == 0 ||
           2 * std::exp(-std::numbers::pi * std::pow(pulsesOverlapping(time, now - time), 2)) <
               neglectedShare * m_problem.heatCase.run.tolerance;
}

void SpectralPlan::drawOut(std::vector<Deposit> &deposits, double now, double pulsesUntil) const
{
    if (!m_problem.moves || m_revolving)
        return;
    for (std::size_t n = 1; n + 1 < deposits.size() && deposits[n + 1].time <= now; ++n) {
        Deposit &deposit = deposits[n];
        const Deposit &next = deposits[n + 1];
        const Point2 way{next.centre.x - deposit.centre.x, next.centre.y - deposit.centre.y};
        const double distance = std::hypot(way.x, way.y);
        if (distance > 0 &&
            cornerAfter(m_beam, deposits[n - 1].time).value_or(HUGE_VAL) > next.time &&
            (deposit.time > pulsesUntil || hasMerged(deposit.time, now)))
            deposit.heading = {way.x / distance, way.y / distance};
    }
}

} // namespace beamheat
