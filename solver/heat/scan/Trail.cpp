#include "heat/scan/Trail.h"

#include "compute/Threads.h"
#include "light/BeamMotion.h"
#include "model/BeamGeometry.h"
#include "model/Lagrange.h"

namespace beamheat {
namespace {

constexpr std::array<double, 3> newSpotShares{0, 0.5, 1};
/// Chebyshev's points with both ends, so that the spot does not jump from leg to leg.
constexpr std::array<double, Trail::spotsInLeg> spotShares{0, 0.1464466094067262, 0.5,
                                                           0.8535533905932738, 1};

/// The weights of a parabola's values at the start, middle and end of a unit of time, in its
/// integral against exp(-x · the time left).
std::array<double, 3> parabolaWeights(double x)
{
    double first = 0; // ∫ sⁿ/n! exp(-x (1 - s)) ds, for n = 0, 1, 2.
    double second = 0;
    double third = 0;
    if (x < 0.05) {
        third = (1 - x / 4 * (1 - x / 5 * (1 - x / 6 * (1 - x / 7 * (1 - x / 8))))) / 6;
        second = 0.5 - x * third;
        first = 1 - x * second;
    } else {
        first = -std::expm1(-x) / x;
        second = (1 - first) / x;
        third = (0.5 - second) / x;
    }
    return {first - 3 * second + 4 * third, 4 * second - 8 * third, 4 * third - second};
}

/// `section` is [distance][depth].
void addBlend(const SpotResponse::Blend &blend, std::span<const double> section,
              std::span<double> column)
{
    const std::size_t depths = column.size();
    const double *a = &section[blend.rows[0] * depths];
    const double *b = &section[blend.rows[1] * depths];
    const double *c = b + depths;
    const double *d = c + depths;
    const std::array<double, 4> weights = blend.weights;
    double *sum = column.data();
#pragma omp simd
    for (std::size_t n = 0; n < depths; ++n)
        sum[n] += (weights[0] * a[n] + weights[1] * b[n]) + (weights[2] * c[n] + weights[3] * d[n]);
}

} // namespace

Trail::Trail(const HeatProblem &problem, const SpotScales &scales, const SpotResponse &response)
    : m_problem(&problem), m_scales(&scales), m_response(&response)
{
}

Trail::Leg Trail::legBetween(Instant from, Instant to, std::span<const double> shares) const
{
    const Case &heatCase = m_problem->heatCase;
    const Beam &beam = heatCase.beams.front();
    Leg leg{from, to, cornerAfter(beam, (from + (to - from) / 2).seconds()), shares};
    for (std::size_t spot = 0; spot < shares.size(); ++spot)
        leg.spots[spot] =
            poseInSample(beam, heatCase.sample.spin, (from + shares[spot] * (to - from)).seconds())
                .centre;
    return leg;
}

int Trail::termsAfter(double age) const
{
    constexpr double deadExponent = 30;
    const std::vector<double> &rates = m_response->rates();
    const auto lives = [&](double rate) { return rate * age < deadExponent; };
    return static_cast<int>(std::ranges::partition_point(rates, lives) - rates.begin());
}

Instant Trail::endOfNewLeg(Instant latest, Instant time) const
{
    // Parabolas follow the spot, and a Gaussian pulse, to well within the tolerance.
    const double fineness = std::cbrt(usualTolerance / m_problem->heatCase.run.tolerance);
    const double partsInLeg = 6 * fineness;
    const double partsInGaussian = 48 * fineness;
    // Heat that will have aged by `time` may have a longer leg: one that leaves this share of the
    // way there.
    constexpr double leftShare = 0.125;
    const PowerHistory &history = m_problem->histories.front();
    const double now = m_time.seconds();
    const double way = time - m_time;
    const auto partFor = [&](double age) {
        return m_scales->legTime(now, age, 2 * (latest - m_time), partsInLeg);
    };
    double span = partFor(time - latest);
    if (span < latest - m_time)
        span = std::max(span, std::min(partFor(leftShare * way), (1 - leftShare) * way));
    if (history.isGaussian())
        span = std::min(span, history.pulseLength() / partsInGaussian);
    Instant end = latest;
    const std::optional<double> corner = cornerAfter(m_problem->heatCase.beams.front(), now);
    for (const Instant other : {m_time + span, corner ? Instant{*corner} : latest})
        if (end - other > 0 && other - m_time > 0)
            end = other;
    return end;
}

void Trail::addLeg(Instant to, Instant time)
{
    const PowerHistory &history = m_problem->histories.front();
    const std::vector<double> &rates = m_response->rates();
    const double span = to - m_time;
    const double age = time - to;
    Leg &leg = m_legs.emplace_back(legBetween(m_time, to, newSpotShares));
    leg.terms = termsAfter(age);
    leg.responses.resize(newSpotShares.size() * leg.terms);
    std::array<double, newSpotShares.size()> powers{};
    for (std::size_t spot = 0; spot < powers.size(); ++spot)
        powers[spot] = history.powerNear(m_time + span / 2, (newSpotShares[spot] - 0.5) * span);
    leg.responses[2 * static_cast<std::size_t>(leg.terms)] = age == 0 ? powers.back() : 0;
    for (int n = 1; n < leg.terms; ++n) {
        const std::array<double, 3> weights = parabolaWeights(rates[n] * span);
        const double faded = age == 0 ? span : span * std::exp(-rates[n] * age);
        for (std::size_t spot = 0; spot < powers.size(); ++spot)
            leg.responses[spot * leg.terms + n] = faded * weights[spot] * powers[spot];
    }
}

void Trail::fade(Instant time)
{
    const std::vector<double> &rates = m_response->rates();
    std::vector<double> decays(termsAfter(time - m_time));
    for (std::size_t n = 1; n < decays.size(); ++n)
        decays[n] = std::exp(-rates[n] * (time - m_time));
    for (Leg &leg : m_legs) {
        leg.terms = std::min(termsAfter(time - leg.to), static_cast<int>(decays.size()));
        const std::size_t room = leg.responses.size() / leg.shares.size();
        for (std::size_t first = 0; first < leg.responses.size(); first += room)
            for (int n = 0; n < leg.terms; ++n)
                leg.responses[first + n] *= decays[n];
    }
}

/// The five spots keep the moments of the heat along the way, up to the fourth. So a leg that has
/// been joined many times is the one that would have been laid at once.
bool Trail::join(std::size_t leg, Instant time)
{
    const Leg &first = m_legs[leg];
    const Leg &second = m_legs[leg + 1];
    const double span = second.to - first.from;
    if (first.corner != second.corner ||
        m_scales->legTime(first.from.seconds(), time - second.to, span) < span)
        return false;
    Leg both = legBetween(first.from, second.to, spotShares);
    both.terms = std::max(first.terms, second.terms);
    both.responses.resize(spotShares.size() * both.terms);
    for (const Leg *part : {&first, &second}) {
        for (std::size_t old = 0; old < part->shares.size(); ++old) {
            std::array<double, spotsInLeg> weights{};
            polynomialWeights(
                spotShares,
                (part->from - both.from + part->shares[old] * (part->to - part->from)) / span,
                weights);
            const std::span<const double> responses = part->responsesOf(old);
            for (std::size_t spot = 0; spot < weights.size(); ++spot)
                for (std::size_t n = 0; n < responses.size(); ++n)
                    both.responses[spot * both.terms + n] += weights[spot] * responses[n];
        }
    }
    m_legs[leg] = std::move(both);
    m_legs.erase(m_legs.begin() + static_cast<std::ptrdiff_t>(leg) + 1);
    return true;
}

void Trail::advanceTo(Instant time)
{
    if (time - m_time <= 0)
        return;
    const PowerHistory &history = m_problem->histories.front();
    fade(time);
    for (std::size_t leg = 0; leg + 1 < m_legs.size();)
        leg += join(leg, time) ? 0 : 1;
    while (time - m_time > 0) {
        const std::optional<Instant> edge = history.edgeAfter(m_time);
        Instant to = edge && time - *edge >= 0 ? *edge : time;
        if (history.powerBefore(m_time + (to - m_time) / 2) > 0) {
            to = endOfNewLeg(to, time);
            addLeg(to, time);
            if (m_legs.size() > 1)
                join(m_legs.size() - 2, time);
        }
        m_time = to;
    }
    for (Leg &leg : m_legs)
        leg.reach = m_scales->reachAfter(time - leg.from);
}

std::optional<Instant> Trail::lastLit() const
{
    return m_legs.empty() ? std::nullopt : std::optional(m_legs.back().to);
}

std::vector<Point2> Trail::track() const
{
    std::vector<Point2> points;
    points.reserve(m_legs.size());
    for (const Leg &leg : m_legs)
        points.push_back(leg.spots[leg.shares.size() / 2]);
    return points;
}

double Trail::at(Point2 point, int depth, SpotResponse::Table table) const
{
    double rise = 0;
    for (const Leg &leg : m_legs) {
        for (std::size_t spot = 0; spot < leg.shares.size(); ++spot) {
            const double x = point.x - leg.spots[spot].x;
            const double y = point.y - leg.spots[spot].y;
            if (const double squared = x * x + y * y; squared < leg.reach * leg.reach)
                rise += m_response->sum(table, depth, m_response->blendAt(std::sqrt(squared)),
                                        leg.responsesOf(spot));
        }
    }
    return rise;
}

std::vector<double> Trail::columnsAt(const std::vector<Point2> &points, int depths,
                                     int threads) const
{
    std::vector<double> columns(points.size() * depths);
    std::vector<double> section; // Of one spot: [distance][depth].
    for (const Leg &leg : m_legs) {
        section.resize((m_response->blendAt(leg.reach).rows.back() + std::size_t{1}) * depths);
        for (std::size_t spot = 0; spot < leg.shares.size(); ++spot) {
            inParallel(threads, [&](Team team) {
                for (std::int64_t n = team.begin(std::ssize(section));
                     n < team.end(std::ssize(section)); ++n)
                    section[n] =
                        m_response->sum(SpotResponse::Table::Rise, static_cast<int>(n % depths),
                                        static_cast<int>(n / depths), leg.responsesOf(spot));
            });
            inParallel(threads, [&](Team team) {
                for (std::int64_t at = team.member; at < std::ssize(points); at += team.size) {
                    const double x = points[at].x - leg.spots[spot].x;
                    const double y = points[at].y - leg.spots[spot].y;
                    if (const double squared = x * x + y * y; squared < leg.reach * leg.reach)
                        addBlend(m_response->blendAt(std::sqrt(squared)), section,
                                 std::span(columns).subspan(at * depths, depths));
                }
            });
        }
    }
    return columns;
}

} // namespace beamheat
