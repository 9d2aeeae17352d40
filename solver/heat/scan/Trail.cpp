#include "heat/scan/Trail.h"

#include "compute/Threads.h"
#include "light/BeamMotion.h"
#include "model/BeamGeometry.h"
#include "model/Lagrange.h"

namespace beamheat {
namespace {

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

} // namespace

Trail::Trail(const HeatProblem &problem, const SpotResponse &response)
    : m_problem(&problem), m_response(&response)
{
}

double Trail::legLength(const Case &heatCase)
{
    // The polynomial then follows a Gaussian to a twentieth of the tolerance.
    return 1.6 * std::pow(heatCase.run.tolerance, 0.2) * heatCase.beams.front().radius.x;
}

void Trail::beginLeg()
{
    const Case &heatCase = m_problem->heatCase;
    const Beam &beam = heatCase.beams.front();
    const double now = m_time.seconds();
    m_legStart = m_time;
    m_legTime = timeToMove(beam, heatCase.sample.spin, now, legLength(heatCase),
                           cornerAfter(beam, now).value_or(now + heatCase.run.duration) - now);
    for (const double share : spotShares)
        m_spots.push_back(poseInSample(beam, heatCase.sample.spin, now + share * m_legTime).centre);
    m_responses.resize(m_spots.size() * m_response->terms());
}

void Trail::cross(Instant to, bool isLit)
{
    const PowerHistory &history = m_problem->histories.front();
    const std::vector<double> &rates = m_response->rates();
    const double span = to - m_time;
    std::vector<double> decays(rates.size());
    for (std::size_t n = 1; n < rates.size(); ++n)
        decays[n] = std::exp(-rates[n] * span);
    for (std::size_t first = 0; first < m_responses.size(); first += rates.size())
        for (std::size_t n = 0; n < rates.size(); ++n)
            m_responses[first + n] *= decays[n];

    std::array<std::array<double, spotsInLeg>, 3> powers{};
    for (int point = 0; isLit && point < 3; ++point) {
        const double shift = span * point / 2;
        polynomialWeights(spotShares, (m_time - m_legStart + shift) / m_legTime, powers[point]);
        for (double &power : powers[point])
            power *= history.powerNear(m_time + span / 2, shift - span / 2);
    }
    for (std::size_t n = 0; isLit && n < rates.size(); ++n) {
        const std::array<double, 3> weights = parabolaWeights(rates[n] * span);
        for (std::size_t spot = 0; spot < spotsInLeg; ++spot)
            m_responses[(m_spots.size() - spotsInLeg + spot) * rates.size() + n] +=
                n == 0 ? powers[2][spot]
                       : span * (weights[0] * powers[0][spot] + weights[1] * powers[1][spot] +
                                 weights[2] * powers[2][spot]);
    }
    m_time = to;
}

void Trail::advanceTo(Instant time)
{
    // Parabolas follow a leg's weights, and a Gaussian pulse, to well within the tolerance.
    const double fineness = std::cbrt(1e-3 / m_problem->heatCase.run.tolerance);
    const double partsInLeg = 6 * fineness;
    const double partsInGaussian = 48 * fineness;
    const PowerHistory &history = m_problem->histories.front();
    while (time - m_time > 0) {
        const std::optional<Instant> edge = history.edgeAfter(m_time);
        Instant to = edge && time - *edge >= 0 ? *edge : time;
        const bool isLit = history.powerBefore(m_time + (to - m_time) / 2) > 0;
        if (isLit) {
            constexpr double usedUp = 1 - 1e-9;
            if (m_spots.empty() || m_time - m_legStart >= usedUp * m_legTime)
                beginLeg();
            double longest = std::min(m_legTime / partsInLeg, m_legTime - (m_time - m_legStart));
            if (history.isGaussian())
                longest = std::min(longest, history.pulseLength() / partsInGaussian);
            if (const Instant end = m_time + longest; to - end > 0 && end - m_time > 0)
                to = end;
        }
        cross(to, isLit);
    }
}

double Trail::at(Point2 point, int depth, SpotResponse::Table table) const
{
    double rise = 0;
    for (std::size_t spot = 0; spot < m_spots.size(); ++spot) {
        const double x = point.x - m_spots[spot].x;
        const double y = point.y - m_spots[spot].y;
        const auto blend = m_response->blendAt(std::sqrt(x * x + y * y));
        for (std::size_t n = 0; blend && n < blend->rows.size(); ++n)
            rise += blend->weights[n] * m_response->sum(table, depth, blend->rows[n],
                                                        &m_responses[spot * m_response->terms()]);
    }
    return rise;
}

std::vector<double> Trail::columnsAt(const std::vector<Point2> &points, int depths,
                                     int threads) const
{
    std::vector<double> columns(points.size() * depths);
    const int rows = m_response->distances();
    std::vector<double> section(static_cast<std::size_t>(rows) * depths); // Of one spot.
    for (std::size_t spot = 0; spot < m_spots.size(); ++spot) {
        inParallel(threads, [&](Team team) {
            for (std::int64_t n = team.begin(std::ssize(section));
                 n < team.end(std::ssize(section)); ++n)
                section[n] = m_response->sum(
                    SpotResponse::Table::Rise, static_cast<int>(n % depths),
                    static_cast<int>(n / depths), &m_responses[spot * m_response->terms()]);
        });
        inParallel(threads, [&](Team team) {
            for (std::int64_t at = team.member; at < std::ssize(points); at += threads) {
                const double x = points[at].x - m_spots[spot].x;
                const double y = points[at].y - m_spots[spot].y;
                const auto blend = m_response->blendAt(std::sqrt(x * x + y * y));
                double *column = &columns[at * depths];
                for (std::size_t n = 0; blend && n < blend->rows.size(); ++n) {
                    const double *values = &section[std::int64_t{blend->rows[n]} * depths];
#pragma omp simd
                    for (int depth = 0; depth < depths; ++depth)
                        column[depth] += blend->weights[n] * values[depth];
                }
            }
        });
    }
    return columns;
}

} // namespace beamheat
