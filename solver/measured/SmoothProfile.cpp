#include "measured/SmoothProfile.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace beamheat {
namespace {

using Lattice = SmoothProfile::Lattice;

// The filter is a Gaussian of width s times a polynomial that cancels its second and fourth
// moments. It keeps (1 + q + q²/2) exp(−q) of a wave, with q = k²s²/2.
constexpr double filterRadius = 5.5;
constexpr double periodPerBlur = 2.717; ///< Of the wave that is halved.
constexpr double noiseGain = 0.64;      ///< Filtered noise is this over s, times a pixel's.

/// The filter's weights about `centre`, for the pixels from `first` that are in [from, to).
std::vector<double> filterWeights(double centre, double blur, int from, int to, int &first)
{
    first = std::max(from, static_cast<int>(std::ceil(centre - filterRadius * blur)));
    std::vector<double> weights;
    for (int pixel = first; pixel < to && pixel <= centre + filterRadius * blur; ++pixel) {
        const double square = (pixel - centre) * (pixel - centre) / (blur * blur);
        weights.push_back((15 - square * (10 - square)) / 8 * std::exp(-square / 2) /
                          (std::sqrt(2 * std::numbers::pi) * blur));
    }
    return weights;
}

/// Filters the columns of `box` down to `count` values each, and returns them as rows.
Picture filterColumns(const Picture &picture, const PixelBox &box, double offset, double start,
                      const Lattice &lattice, int count)
{
    const int columns = box.right - box.left;
    Picture turned{count, columns, std::vector<float>(static_cast<std::size_t>(count) * columns)};
    std::vector<double> sums(columns);
    for (int node = 0; node < count; ++node) {
        std::ranges::fill(sums, 0);
        int row = 0;
        for (const double weight : filterWeights(start + node * lattice.spacing, lattice.blur,
                                                 box.top, box.bottom, row)) {
            const float *counts = &picture.counts[picture.index(box.left, row++)];
#pragma omp simd
            for (int column = 0; column < columns; ++column)
                sums[column] += weight * (counts[column] - offset);
        }
        for (int column = 0; column < columns; ++column)
            turned.at(node, column) = static_cast<float>(sums[column]);
    }
    return turned;
}

Lattice smoothed(const Picture &picture, const BeamMeasurement &beam, double blur, double spacing)
{
    const PixelBox &area = beam.area;
    const double border = filterRadius * blur;
    const auto nodes = [&](int pixels) {
        return static_cast<int>((pixels + 2 * border) / spacing);
    };
    const Point2 start{area.left - border, area.top - border};
    Lattice lattice{{start.x - beam.centroid.x, start.y - beam.centroid.y}, spacing, blur};
    const Picture half = filterColumns(picture, area, beam.background, start.y, lattice,
                                       nodes(area.bottom - area.top));
    lattice.nodes = filterColumns(half, {0, 0, half.width, half.height}, 0, -border, lattice,
                                  nodes(area.right - area.left));
    return lattice;
}

template <typename Visit>
void forEachNode(const Lattice &lattice, Visit visit)
{
    for (int row = 0; row < lattice.nodes.height; ++row)
        for (int column = 0; column < lattice.nodes.width; ++column)
            visit(lattice.place(column, row), column, row);
}

/// The most that `coarse` differs from `fine` beyond what noise explains, over the peak.
double detailBetween(const Lattice &coarse, const Lattice &fine, const BeamMeasurement &beam)
{
    const double noise = 5 * beam.litNoise * noiseGain / fine.blur;
    const double peak = std::ranges::max(fine.nodes.counts);
    double most = noise;
    forEachNode(fine, [&](Point2 place, int column, int row) {
        if (const double own = fine.nodes.at(column, row); std::abs(own) > 0.01 * peak)
            most = std::max(most, std::abs(own - coarse.at(place.x, place.y)));
    });
    return (most - noise) / peak;
}

/// Catmull and Rom's, of the nodes −1 to 2.
std::array<double, 4> cubicWeights(double t)
{
    return {t * ((2 - t) * t - 1) / 2, (t * t * (3 * t - 5) + 2) / 2, t * ((4 - 3 * t) * t + 1) / 2,
            t * t * (t - 1) / 2};
}

bool isSummit(const Picture &nodes, int column, int row)
{
    for (int y = std::max(row - 2, 0); y <= std::min(row + 2, nodes.height - 1); ++y)
        for (int x = std::max(column - 2, 0); x <= std::min(column + 2, nodes.width - 1); ++x)
            if (std::pair(nodes.at(x, y), nodes.index(x, y)) >
                std::pair(nodes.at(column, row), nodes.index(column, row)))
                return false;
    return true;
}

} // namespace

Point2 Lattice::place(int column, int row) const
{
    return {origin.x + column * spacing, origin.y + row * spacing};
}

double Lattice::at(double x, double y) const
{
    const double u = (x - origin.x) / spacing;
    const double v = (y - origin.y) / spacing;
    if (!(u >= 1 && v >= 1 && u < nodes.width - 2 && v < nodes.height - 2))
        return 0;
    const int column = static_cast<int>(u);
    const int row = static_cast<int>(v);
    const std::array<double, 4> across = cubicWeights(u - column);
    const std::array<double, 4> down = cubicWeights(v - row);
    double sum = 0;
    for (int j = 0; j < 4; ++j) {
        const float *line = &nodes.counts[nodes.index(column - 1, row - 1 + j)];
        sum += down[j] * (across[0] * line[0] + across[1] * line[1] + across[2] * line[2] +
                          across[3] * line[3]);
    }
    return sum;
}

SmoothProfile::SmoothProfile(const Picture &picture, const BeamMeasurement &beam,
                             std::optional<double> resolution)
{
    const double sigma = std::min(beam.sigma.x, beam.sigma.y);
    std::vector<Lattice> ladder;
    const auto addRung = [&](double wanted) {
        const double blur = std::max(1.0, std::min(wanted, sigma));
        if (ladder.empty() || blur < ladder.back().blur)
            ladder.push_back(smoothed(picture, beam, blur, blur / 2));
    };
    if (resolution)
        addRung(*resolution / periodPerBlur);
    else
        for (const double share : {0.35, 0.25, 0.177, 0.125})
            addRung(share * sigma);
    const auto losesDetail = [&](auto rung) {
        return std::any_of(rung + 1, ladder.end(), [&](const Lattice &finer) {
            return detailBetween(*rung, finer, beam) > 0.002;
        });
    };
    auto chosen = ladder.begin();
    while (losesDetail(chosen))
        ++chosen;
    m_lattice = std::move(*chosen);
    if (const double finer = std::max(1.0, m_lattice.blur / 4); finer < m_lattice.blur)
        m_lostDetail = detailBetween(m_lattice, smoothed(picture, beam, finer, 1.5 * finer), beam);

    // The filter overshoots beside a sharp edge, where the picture itself does not.
    const double lowest = std::min(0.0, std::ranges::min(picture.counts) - beam.background);
    for (float &value : m_lattice.nodes.counts)
        value = static_cast<float>(std::clamp<double>(value, lowest, beam.highest));
    fadeOutNoise(beam);
    takeFigures();
}

double SmoothProfile::resolution() const
{
    return periodPerBlur * m_lattice.blur;
}

/// Finds the ellipse beyond which neither a spot nor the summed light stands out from the noise,
/// and fades the profile out well past it.
void SmoothProfile::fadeOutNoise(const BeamMeasurement &beam)
{
    constexpr double shellsPerRadius = 20;
    const auto radii = [&](Point2 place) {
        const Point2 scaled{place.x / beam.sigma.x, place.y / beam.sigma.y};
        return std::sqrt(scaled.x * scaled.x + scaled.y * scaled.y) / 2;
    };
    struct Shell {
        double light = 0;
        double pixels = 0;
        double brightest = 0;
    };
    std::vector<Shell> shells;
    const double cell = m_lattice.spacing * m_lattice.spacing;
    forEachNode(m_lattice, [&](Point2 place, int column, int row) {
        const auto n = static_cast<std::size_t>(shellsPerRadius * radii(place));
        shells.resize(std::max(shells.size(), n + 1));
        const double value = m_lattice.nodes.at(column, row);
        shells[n] = {shells[n].light + value * cell, shells[n].pixels + cell,
                     std::max(shells[n].brightest, value)};
    });
    Shell outside;
    for (; shells.size() > shellsPerRadius; shells.pop_back()) {
        outside = {outside.light + shells.back().light, outside.pixels + shells.back().pixels};
        if (outside.light > 1e-4 * beam.total + 3 * beam.darkNoise * std::sqrt(outside.pixels) ||
            shells.back().brightest >
                1e-4 * beam.highest + 5 * beam.darkNoise * noiseGain / m_lattice.blur)
            break;
    }
    const double start = static_cast<double>(shells.size()) / shellsPerRadius + 0.25;
    constexpr double fade = 0.75;
    forEachNode(m_lattice, [&](Point2 place, int column, int row) {
        const double t = std::clamp((radii(place) - start) / fade, 0.0, 1.0);
        m_lattice.nodes.at(column, row) *= static_cast<float>(1 - t * t * (3 - 2 * t));
    });
    m_reach = start + fade + m_lattice.blur / std::min(beam.sigma.x, beam.sigma.y);
}

void SmoothProfile::takeFigures()
{
    Picture &nodes = m_lattice.nodes;
    const float peak = std::ranges::max(nodes.counts);
    for (float &value : nodes.counts)
        value /= peak;
    std::vector<Point2> bright;
    forEachNode(m_lattice, [&](Point2 place, int column, int row) {
        const double value = nodes.at(column, row);
        m_area += value * m_lattice.spacing * m_lattice.spacing;
        if (value > 0.05)
            m_spread = std::max(m_spread, std::hypot(place.x, place.y));
        if (value > 0.3 && isSummit(nodes, column, row))
            m_spots.push_back(place);
        if (value > 0.5)
            bright.push_back(place);
    });
    std::ranges::stable_sort(m_spots, {}, [&](Point2 spot) { return -at(spot.x, spot.y); });
    m_spots.resize(std::min<std::size_t>(m_spots.size(), 12));

    const auto farthest = [&](double x, double y) {
        double most = -std::numeric_limits<double>::infinity();
        for (const Point2 place : bright) {
            const double inner = at(place.x, place.y);
            const double outer =
                at(place.x + x * m_lattice.spacing, place.y + y * m_lattice.spacing);
            if (outer <= 0.5 && outer < inner)
                most = std::max(most, x * place.x + y * place.y +
                                          m_lattice.spacing * (inner - 0.5) / (inner - outer));
        }
        return most;
    };
    m_fwhm = {farthest(1, 0) + farthest(-1, 0), farthest(0, 1) + farthest(0, -1)};
}

} // namespace beamheat
