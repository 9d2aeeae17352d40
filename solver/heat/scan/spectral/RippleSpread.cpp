#include "heat/scan/spectral/RippleSpread.h"

#include "heat/physics/HeatReach.h"
#include "light/BeamMotion.h"

#include <numbers>

namespace beamheat {
namespace {

constexpr double faintFolds = 6; ///< Light or heat that has fallen by e to this guides nothing.

} // namespace

RippleSpread::RippleSpread(const HeatProblem &problem, double penetration)
    : m_extent(reachFromCentre(problem.heatCase.beams.front(), 0, faintFolds))
{
    const Case &heatCase = problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    constexpr Interval cellsToEdge{4, 20};
    const auto count = static_cast<int>(
        std::clamp(2 * m_extent / detailSize(beam), cellsToEdge.from, cellsToEdge.to));
    const double gap = m_extent / count;
    for (int i = -count; i <= count; ++i)
        for (int j = -count; j <= count; ++j)
            if (const double share = relativeIrradiance(beam, i * gap, j * gap);
                share > std::exp(-faintFolds))
                m_cells.push_back({{i * gap, j * gap}, share * gap * gap});

    const Material &material = heatCase.layers[mainLayerOf(heatCase)].material;
    const double alongZ = diffusivityAt(material, problem.initial());
    const double inPlane =
        mostDiffusivity(heatCase, &Material::conductivityInPlane, problem.initial());
    const auto depthAfter = [&](double age) {
        return std::min(penetration + std::sqrt(std::numbers::pi * alongZ * age),
                        problem.thickness());
    };
    constexpr double leastWidth = 0.6; // Of the gap: the cells' heats then merge.
    constexpr double growth = 2;       // Which misses a crest by a tenth at most.
    const double period = problem.histories.front().period();
    for (double age = std::pow(leastWidth * gap, 2) / (2 * inPlane); age < period; age *= growth)
        m_ages.push_back({2 * inPlane * age, depthAfter(beam.pulse->duration / 4) /
                                                 depthAfter(beam.pulse->duration / 4 + age)});
}

double RippleSpread::shareAt(Point2 point, double radius) const
{
    const double beyond = std::max(std::hypot(point.x, point.y) - m_extent, 0.0);
    double most = 0;
    for (const auto [ofHeat, faceShare] : m_ages) {
        const double variance = ofHeat + radius * radius / 4;
        if (beyond * beyond > 2 * faintFolds * variance || faceShare < most)
            continue;
        double sum = 0;
        for (const auto [centre, area] : m_cells) {
            const Point2 way{point.x - centre.x, point.y - centre.y};
            sum += area * std::exp(-(way.x * way.x + way.y * way.y) / (2 * variance));
        }
        most = std::max(most, faceShare * sum / (2 * std::numbers::pi * variance));
    }
    return most;
}

} // namespace beamheat
