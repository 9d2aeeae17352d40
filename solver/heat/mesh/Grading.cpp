#include "heat/mesh/Grading.h"

#include <algorithm>
#include <cmath>

namespace beamheat {

double Feature::density(double at) const
{
    const double distance = std::max({place.from - at, at - place.to, 0.0});
    const double size = std::sqrt(core * core + distance * distance);
    // Far from a feature its share of the field is small, and half the cells will do.
    return (0.5 + 0.5 / (1 + (size - core) / (8 * core))) / size;
}

double combinedDensity(const std::vector<Feature> &features, double at)
{
    double sum = 0;
    for (const Feature &feature : features) {
        const double density = feature.density(at);
        const double fourth = density * density * density * density;
        sum += fourth * fourth;
    }
    return std::pow(sum, 1.0 / 8);
}

GradedSegment::GradedSegment(Interval range, const std::function<double(double)> &density)
    : m_positions{range.from}, m_densities{density(range.from)}, m_weights{0}
{
    // A step is a small part of the local size, so no feature is stepped over.
    const double finest = 1e-14 * std::max(std::abs(range.from), std::abs(range.to));
    while (m_positions.back() < range.to) {
        const double from = m_positions.back();
        const double to = std::min(range.to, from + std::max(finest, 0.05 / m_densities.back()));
        const double there = density(to);
        m_weights.push_back(m_weights.back() +
                            (to - from) *
                                (m_densities.back() + 4 * density((from + to) / 2) + there) / 6);
        m_positions.push_back(to);
        m_densities.push_back(there);
    }
}

double GradedSegment::baseCells(double resolution) const
{
    constexpr double cellsPerWeight = 1.6; // At resolution 1.
    // A second cell would double the work of a wafer that needs barely more than one.
    constexpr double barelyOne = 1.25;
    const double cells = resolution * cellsPerWeight * weight();
    return cells < barelyOne ? 1 : std::ceil(cells);
}

void GradedSegment::appendFaces(int cells, std::vector<double> &faces) const
{
    for (int face = 1; face < cells; ++face) {
        const double wanted = weight() * face / cells;
        const auto n = std::ranges::upper_bound(m_weights, wanted) - m_weights.begin() - 1;
        // Cubic Hermite interpolation of position against weight.
        const double span = m_weights[n + 1] - m_weights[n];
        const double rise = m_positions[n + 1] - m_positions[n];
        const double t = (wanted - m_weights[n]) / span;
        const double bend =
            (1 - t) * (span / m_densities[n] - rise) - t * (span / m_densities[n + 1] - rise);
        faces.push_back(m_positions[n] + t * rise + t * (1 - t) * bend);
    }
    faces.push_back(m_positions.back());
}

} // namespace beamheat
