#include "heat/scan/spectral/SpectralPicture.h"

#include "compute/Multiply.h"

#include <numeric>
#include <set>

namespace beamheat {
namespace {

Material blended(Material material, double diffusivity)
{
    std::set<double> temperatures;
    for (const Curve *curve : {&material.conductivity, &material.specificHeat})
        for (const Curve::Point &point : curve->points)
            temperatures.insert(point.temperature);
    Curve sum;
    for (const double temperature : temperatures)
        sum.points.push_back({temperature, material.conductivity.at(temperature) +
                                               diffusivity * material.density *
                                                   material.specificHeat.at(temperature)});
    material.conductivity = sum;
    return material;
}

} // namespace

Blend::Blend(const Material &material, double initial, double blendDiffusivity)
    : diffusivity(blendDiffusivity), table(blended(material, diffusivity), initial)
{
}

SpectralPicture::SpectralPicture(const SpectralField &field, const KirchhoffTable &table,
                                 const Blend &blend)
    : m_grid(field.grid), m_blend(blend), m_values(field.potential),
      m_surroundings(field.surroundings)
{
    const double diffusivity = blend.diffusivity;
    for (double &value : m_values)
        value += diffusivity * table.heat(value).value;
}

double SpectralPicture::riseAt(Point2 point, double depth) const
{
    return rises(std::array{std::atan2(point.y, point.x)}, std::array{std::hypot(point.x, point.y)},
                 std::array{depth})
        .front();
}

std::vector<double> SpectralPicture::rises(std::span<const double> angles,
                                           std::span<const double> radii,
                                           std::span<const double> depths) const
{
    std::vector<double> values = m_grid->sample(m_values, angles, radii, depths);
    for (double &value : values)
        value = riseOf(value);
    return values;
}

std::vector<double> SpectralPicture::rises(std::span<const Point2> points,
                                           std::span<const double> depths) const
{
    std::vector<double> values = m_grid->sample(m_values, points, depths);
    for (double &value : values)
        value = riseOf(value);
    return values;
}

double SpectralPicture::distanceTo(const SpectralPicture &other) const
{
    const std::vector<double> theirs =
        other.m_grid == m_grid ? other.m_values : other.m_grid->sampleOn(*m_grid, other.m_values);
    return distanceTo(theirs);
}

double SpectralPicture::distanceTo(std::span<const double> values) const
{
    double distance = 0;
    for (std::size_t n = 0; n < m_values.size(); ++n)
        distance = std::max(distance, std::abs(m_values[n] - values[n]) *
                                          m_blend.table.rise(m_values[n]).slope);
    return distance;
}

std::array<double, 3> SpectralPicture::missedBy(const SpectralGrid &other) const
{
    const std::array ours{&m_grid->angles, &m_grid->rings, &m_grid->depths};
    const std::array theirs{&other.angles, &other.rings, &other.depths};
    std::array<double, 3> missed{};
    auto inner = static_cast<int>(m_values.size());
    for (std::size_t axis = 0; axis < ours.size(); ++axis) {
        const int count = ours[axis]->size();
        const int fewer = theirs[axis]->size();
        const std::size_t block = inner;
        inner /= count;
        const std::vector<double> down = ours[axis]->weightsAt(theirs[axis]->nodes);
        const std::vector<double> up = theirs[axis]->weightsAt(ours[axis]->nodes);
        std::vector<double> between(static_cast<std::size_t>(fewer) * inner);
        std::vector<double> back(m_values.size());
        for (std::size_t first = 0; first < back.size(); first += block) {
            multiplyRows(fewer, count, inner, down.data(), &m_values[first], between.data());
            multiplyRows(count, fewer, inner, up.data(), between.data(), &back[first]);
        }
        missed[axis] = distanceTo(back);
    }
    return missed;
}

/// Climbs across the plane at the summit's depth, by Newton's method on differences.
void SpectralPicture::climbAcross(double beamRadius, Summit &summit) const
{
    const SpectralGrid &grid = *m_grid;
    const std::vector<double> axial = grid.depths.weightsAt(summit.depth);
    std::vector<double> plane(grid.areas.size());
    for (std::size_t column = 0; column < plane.size(); ++column)
        plane[column] =
            std::inner_product(axial.begin(), axial.end(), &m_values[column * axial.size()], 0.0);
    const Interval across = grid.rings.map().range;
    const auto within = [&](Point2 point) {
        const double radius = std::hypot(point.x, point.y);
        const double scale = radius > 0 ? std::clamp(radius, across.from, across.to) / radius : 1;
        return Point2{scale * point.x, scale * point.y};
    };
    std::vector<double> spoke(grid.rings.size());
    const auto at = [&](double x, double y) {
        multiplyRows(1, grid.angles.size(), grid.rings.size(),
                     grid.angles.weightsAt(std::atan2(y, x)).data(), plane.data(), spoke.data());
        const double radius = std::clamp(std::hypot(x, y), across.from, across.to);
        return std::inner_product(spoke.begin(), spoke.end(), grid.rings.weightsAt(radius).begin(),
                                  0.0);
    };

    // These two are of the beam's radius, than which no hill is narrower.
    constexpr double differenceShare = 0.02;
    constexpr double shortestShare = 1e-3; // A Gaussian falls by 2 · 10⁻⁶ within it.
    constexpr int mostMoves = 30;
    const double h = differenceShare * beamRadius;
    double longest = beamRadius / 2;
    summit.value = at(summit.point.x, summit.point.y);
    for (int move = 0; move < mostMoves; ++move) {
        const auto [x, y] = summit.point;
        const double here = summit.value;
        const std::array near{at(x + h, y), at(x - h, y), at(x, y + h), at(x, y - h)};
        const Point2 slope{(near[0] - near[1]) / 2, (near[2] - near[3]) / 2};
        // The curvatures, downward. They are raised until the move is uphill and short enough.
        double xx = 2 * here - near[0] - near[1];
        double yy = 2 * here - near[2] - near[3];
        const double xy = near[0] + near[2] - here - at(x + h, y + h);
        const double least = (xx + yy) / 2 - std::hypot((xx - yy) / 2, xy);
        const double raise = std::max(std::hypot(slope.x, slope.y) * h / longest - least, 0.0);
        xx += raise;
        yy += raise;
        const double scale = h / (xx * yy - xy * xy);
        const Point2 step{scale * (yy * slope.x - xy * slope.y),
                          scale * (xx * slope.y - xy * slope.x)};
        const double length = std::hypot(step.x, step.y);
        if (!(length > shortestShare * beamRadius && std::isfinite(length)))
            return;
        const Point2 next = within({x + step.x, y + step.y});
        const double there = at(next.x, next.y);
        longest = there > here ? std::max(longest, 2 * length) : length / 4;
        if (there > here)
            summit = {next, summit.depth, there};
    }
}

/// Climbs along z, by golden section between the neighbours of the highest node.
void SpectralPicture::climbInDepth(Summit &summit) const
{
    const SpectralAxis &depths = m_grid->depths;
    const Interval across = m_grid->rings.map().range;
    const std::vector<double> column = m_grid->sample(
        m_values, std::array{std::atan2(summit.point.y, summit.point.x)},
        std::array{std::clamp(std::hypot(summit.point.x, summit.point.y), across.from, across.to)},
        depths.nodes);
    const auto visit = [&](double depth) {
        const double value =
            std::inner_product(column.begin(), column.end(), depths.weightsAt(depth).begin(), 0.0);
        if (value > summit.value)
            summit = {summit.point, depth, value};
        return value;
    };
    const auto top = static_cast<int>(std::ranges::max_element(column) - column.begin());
    visit(depths.nodes[top]);
    constexpr int sections = 10; // They leave a hundredth of the gap.
    constexpr double golden = 0.382;
    Interval gap{depths.nodes[std::max(top - 1, 0)],
                 depths.nodes[std::min(top + 1, depths.size() - 1)]};
    for (int n = 0; n < sections; ++n) {
        const double first = std::lerp(gap.from, gap.to, golden);
        const double second = std::lerp(gap.from, gap.to, 1 - golden);
        gap = visit(first) > visit(second) ? Interval{gap.from, second} : Interval{first, gap.to};
    }
}

SpectralPicture::Summit SpectralPicture::nodeAt(std::ptrdiff_t node) const
{
    const SpectralGrid &grid = *m_grid;
    const auto column = node / grid.depths.size();
    return {rotated({grid.rings.nodes[column % grid.rings.size()], 0},
                    grid.angles.nodes[column / grid.rings.size()]),
            grid.depths.nodes[node % grid.depths.size()]};
}

std::optional<double> SpectralPicture::hillBeside(const SpectralGrid &patch,
                                                  double beamRadius) const
{
    const SpectralGrid &grid = *m_grid;
    std::ptrdiff_t highest = -1;
    std::ptrdiff_t node = 0;
    for (const double angle : grid.angles.nodes) {
        const bool holdsAngle = patch.angles.map().holds(angle);
        for (const double radius : grid.rings.nodes) {
            const bool holdsColumn = holdsAngle && patch.rings.map().holds(radius);
            for (const double depth : grid.depths.nodes) {
                if ((highest < 0 || m_values[node] > m_values[highest]) &&
                    !(holdsColumn && patch.depths.map().holds(depth)))
                    highest = node;
                ++node;
            }
        }
    }
    if (highest < 0)
        return std::nullopt;
    Summit hill = nodeAt(highest);
    climbAcross(beamRadius, hill);
    climbOn(beamRadius, hill);
    return patch.holds(hill.point, hill.depth) ? std::nullopt : std::optional(riseOf(hill.value));
}

SpectralPicture::Summit SpectralPicture::summit(Point2 centre, double beamRadius) const
{
    Summit summit = nodeAt(std::ranges::max_element(m_values) - m_values.begin());
    climbAcross(beamRadius, summit);
    if (std::hypot(summit.point.x - centre.x, summit.point.y - centre.y) > beamRadius / 2) {
        Summit other{centre, summit.depth};
        climbAcross(beamRadius, other);
        summit = other.value > summit.value ? other : summit;
    }
    climbOn(beamRadius, summit);
    return summit;
}

/// Under a moving spot the ridge runs aslant, down and backward.
void SpectralPicture::climbOn(double beamRadius, Summit &summit) const
{
    constexpr int mostTurns = 4;
    constexpr double leastGain = 1e-6;
    for (int turn = 0; turn < mostTurns; ++turn) {
        const double before = summit.value;
        climbInDepth(summit);
        if (summit.value <= before * (1 + leastGain))
            break;
        climbAcross(beamRadius, summit);
    }
}

double SpectralPicture::lowestRise() const
{
    if (!m_grid->isWhole())
        return m_surroundings ? std::max(m_surroundings->lowestRise, 0.0) : 0;
    // It lies on the rim, where the field is smooth and only the angle falls between nodes.
    constexpr int looks = 16;
    const SpectralGrid &grid = *m_grid;
    const auto node = std::ranges::min_element(m_values) - m_values.begin();
    const auto column = node / grid.depths.size();
    const double angle = grid.angles.nodes[column / grid.rings.size()];
    const double gap = grid.angles.lengths[column / grid.rings.size()];
    std::vector<double> angles;
    for (int n = -looks; n <= looks; ++n)
        angles.push_back(angle + gap * n / looks);
    return std::ranges::min(
        rises(angles, std::array{grid.rings.nodes[column % grid.rings.size()]}, grid.depths.nodes));
}

} // namespace beamheat
