#include "heat/scan/spectral/SpectralAxis.h"

#include "compute/cpu/Processors.h"
#include "heat/scan/spectral/Eigenpairs.h"
#include "model/BeamGeometry.h"

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

/// Kosloff and Tal-Ezer's map asin(βξ) / asin β undoes most of the crowding of Gauss's points at
/// the ends. Its own error is e to the minus this, times the root of the count of points.
constexpr double evennessExponent = 2;

double evennessFor(double count)
{
    return 1 / std::cosh(evennessExponent / std::sqrt(count));
}

/// By Golub and Welsch: Lobatto's points, or Radau's, which leave out the first end.
Eigenpairs gaussPoints(int count, bool hasFirstEnd)
{
    std::vector<double> jacobi(static_cast<std::size_t>(count) * count);
    for (int n = 1; n < count; ++n)
        jacobi[n * count + n - 1] = jacobi[(n - 1) * count + n] =
            hasFirstEnd && n == count - 1 ? std::sqrt(n / (2.0 * n - 1))
                                          : n / std::sqrt(4.0 * n * n - 1);
    if (!hasFirstEnd)
        jacobi.back() = count / (2.0 * count - 1);
    return eigenpairsOf(jacobi, std::vector<double>(count, 1));
}

} // namespace

SpectralAxis::SpectralAxis(AxisMap map, int count) : m_map(std::move(map))
{
    if (m_map.isPeriodic())
        layTurn(count);
    else
        layInterval(count);
    lengths.resize(nodes.size());
    for (int point = 0; point < std::ssize(m_points); ++point)
        lengths[nodeOf(point)] += m_weights[point] * m_stretches[point];
}

int SpectralAxis::nodesFor(const AxisMap &map, double perUnit)
{
    constexpr double fewest = 4;
    constexpr double most = 1e6; // No grid takes so many, and the count stays an int.
    const double even = std::clamp(perUnit * map.units(), fewest, most);
    if (map.isPeriodic())
        return static_cast<int>(map.kind == AxisMap::Kind::Turn ? even : even / 2) + 1;
    const double evenness = evennessFor(even);
    return static_cast<int>(even * std::asin(1.0) * evenness / std::asin(evenness)) + 1;
}

void SpectralAxis::turnBy(double angle)
{
    m_turned += angle;
    for (double &node : nodes)
        node += angle;
}

void SpectralAxis::layTurn(int count)
{
    // An even count would have a mode whose slope vanishes at every point.
    const bool isMirrored = m_map.kind == AxisMap::Kind::MirroredTurn;
    const int points = isMirrored ? 2 * count - 1 : count | 1;
    for (int point = 0; point < points; ++point) {
        const double place = m_map.placeAt(m_map.units() * point / points);
        if (!isMirrored || point < count)
            nodes.push_back(place);
        m_points.push_back(fullTurn * point / points);
        m_gapTerms[0].push_back(std::cos(m_points.back() / 2));
        m_gapTerms[1].push_back(std::sin(m_points.back() / 2));
        m_weights.push_back(fullTurn / points);
        m_stretches.push_back(m_map.units() / fullTurn / m_map.density(place));
        m_barycentric.push_back(point % 2 == 0 ? 1 : -1);
    }
}

void SpectralAxis::layInterval(int count)
{
    // The map would spoil the low polynomials, which are all that a thin film's few nodes hold.
    constexpr int fewestEven = 5;
    constexpr double hardlyAny = 1e-4;
    m_evenness = count < fewestEven ? hardlyAny : evennessFor(count);
    const Eigenpairs gauss = gaussPoints(count, m_map.kind != AxisMap::Kind::FromAxis);
    const double images = m_map.kind == AxisMap::Kind::MirroredSector ? 2 : 1;
    m_points = gauss.values;
    m_gapTerms = {std::vector<double>(count, 1), m_points};
    const double half = m_map.units() / 2;
    const double reach = std::asin(m_evenness);
    for (int n = 0; n < count; ++n) {
        const double sine = m_evenness * m_points[n];
        nodes.push_back(std::clamp(m_map.placeAt(half * (1 + std::asin(sine) / reach)),
                                   m_map.range.from, m_map.range.to));
        m_weights.push_back(images * 2 * gauss.byNode[n] * gauss.byNode[n]);
        m_stretches.push_back(half * m_evenness / (reach * std::sqrt(1 - sine * sine)) /
                              m_map.density(nodes.back()));
        double product = 1;
        for (int other = 0; other < count; ++other)
            product *= other == n ? 1 : 2 * (m_points[n] - m_points[other]);
        m_barycentric.push_back(1 / product);
    }
}

int SpectralAxis::nodeOf(int point) const
{
    return point < size() ? point : static_cast<int>(m_points.size()) - point;
}

std::vector<double> SpectralAxis::slopeFactor(bool isRadial) const
{
    const auto points = static_cast<int>(m_points.size());
    std::vector<double> factor(m_points.size() * size());
    for (int at = 0; at < points; ++at) {
        const double scale =
            std::sqrt((isRadial ? nodes[at] : 1) * m_weights[at] / m_stretches[at]);
        for (int point = 0; point < points; ++point) {
            if (point == at)
                continue;
            const double gap = m_points[at] - m_points[point];
            const double slope = scale * m_barycentric[point] / m_barycentric[at] /
                                 (m_map.isPeriodic() ? 2 * std::sin(gap / 2) : gap);
            factor[at * size() + nodeOf(point)] += slope;
            factor[at * size() + nodeOf(at)] -= slope;
        }
    }
    return factor;
}

std::vector<double> SpectralAxis::stiffness(bool isRadial) const
{
    const std::vector<double> factor = slopeFactor(isRadial);
    const std::size_t count = nodes.size();
    std::vector<double> product(count * count);
    for (std::size_t row = 0; row < factor.size(); row += count)
        for (std::size_t i = 0; i < count; ++i)
#pragma omp simd
            for (std::size_t j = 0; j < count; ++j)
                product[i * count + j] += factor[row + i] * factor[row + j];
    return product;
}

FOR_EACH_PROCESSOR std::vector<double> SpectralAxis::weightsAt(std::span<const double> places) const
{
    constexpr double nearest = 1e-100; // Keeps a place that is on a point from dividing by zero.
    const auto [from, to] = m_map.range;
    const std::size_t count = nodes.size();
    const std::size_t points = m_points.size();
    // A mirror's images lie past the last row for a while.
    std::vector<double> all(places.size() * count + points - count);
    const double reach = std::asin(m_evenness);
    const double *barycentric = m_barycentric.data();
    const double *firsts = m_gapTerms[0].data();
    const double *seconds = m_gapTerms[1].data();
    for (std::size_t n = 0; n < places.size(); ++n) {
        const double place = m_map.folded(places[n] - m_turned);
        if (!m_map.isPeriodic() && (place < from || place > to))
            continue;
        const double share = m_map.unitsAt(place) / m_map.units();
        const Point2 at = m_map.isPeriodic()
                              ? rotated({1, 0}, fullTurn * share / 2)
                              : Point2{1, std::sin((2 * share - 1) * reach) / m_evenness};
        double *weights = &all[n * count];
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (std::size_t point = 0; point < points; ++point) {
            const double gap = at.y * firsts[point] - at.x * seconds[point];
            sum += weights[point] = barycentric[point] / (gap + std::copysign(nearest, gap));
        }
        for (std::size_t image = count; image < points; ++image)
            weights[points - image] += weights[image];
        const double scale = 1 / sum;
#pragma omp simd
        for (std::size_t node = 0; node < count; ++node)
            weights[node] *= scale;
    }
    all.resize(places.size() * count);
    return all;
}

} // namespace beamheat
