#include "heat/scan/spectral/SummitSearch.h"

#include "light/BeamMotion.h"

#include <numeric>

namespace beamheat {

SummitSearch::SummitSearch(const SpectralPicture &picture, const DepthAxis::Part &part,
                           const Beam &beam, double sign)
    : m_picture(picture), m_grid(picture.grid()), m_part(part), m_beam(beam), m_sign(sign)
{
}

Point2 SummitSearch::within(Point2 point) const
{
    const auto [angle, radius] = m_grid.polarOf(point);
    const double inside = radiusWithin(m_grid.rings.map().range, radius);
    return inside == radius ? point : m_grid.pointAt({angle, inside});
}

/// Climbs across the plane at the climber's depth, by Newton's method on differences.
void SummitSearch::climbAcross(Climber &climber) const
{
    const SpectralPicture::Plane plane(m_picture, {climber.depth, m_part.layer});
    const auto at = [&](double x, double y) { return m_sign * plane.at({x, y}); };

    // These two are of the hill's width.
    constexpr double differenceShare = 0.02;
    constexpr double shortestShare = 1e-3; // A Gaussian falls by 2 · 10⁻⁶ within it.
    constexpr int mostMoves = 30;
    const double h = differenceShare * climber.width;
    double longest = climber.width / 2;
    climber.value = at(climber.point.x, climber.point.y);
    for (int move = 0; move < mostMoves; ++move) {
        const auto [x, y] = climber.point;
        const double here = climber.value;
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
        if (!(length > shortestShare * climber.width && std::isfinite(length)))
            return;
        const Point2 next = within({x + step.x, y + step.y});
        const double there = at(next.x, next.y);
        longest = there > here ? std::max(longest, 2 * length) : length / 4;
        if (there > here)
            climber = {next, climber.depth, there, climber.width};
    }
}

/// Climbs along z, by golden section between the neighbours of the highest node.
void SummitSearch::climbInDepth(Climber &climber) const
{
    const SpectralAxis &depths = m_part.axis;
    std::vector<double> column =
        m_picture.values(std::array{within(climber.point)},
                         std::span(m_grid.depths.nodes).subspan(m_part.first, depths.size()));
    for (double &value : column)
        value *= m_sign;
    const auto visit = [&](double depth) {
        const double value =
            m_picture.latent() // No polynomial follows a front.
                ? m_sign * m_picture
                               .values(std::array{within(climber.point)},
                                       std::array{DepthInLayer{depth, m_part.layer}})
                               .front()
                : std::inner_product(column.begin(), column.end(), depths.weightsAt(depth).begin(),
                                     0.0);
        if (value > climber.value)
            climber = {climber.point, depth, value, climber.width};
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

/// Under a moving spot the ridge runs aslant, down and backward.
void SummitSearch::climbOn(Climber &climber) const
{
    constexpr int mostTurns = 4;
    constexpr double leastGain = 1e-6;
    for (int turn = 0; turn < mostTurns; ++turn) {
        const double before = climber.value;
        climbInDepth(climber);
        if (climber.value - before <= leastGain * std::abs(before))
            break;
        climbAcross(climber);
    }
}

template <typename IsTaken>
std::optional<SummitSearch::Climber> SummitSearch::highestNode(const IsTaken &isTaken) const
{
    const std::vector<double> &values = m_picture.nodeValues();
    std::optional<std::pair<std::size_t, int>> highest;
    double most = -HUGE_VAL;
    for (std::size_t column = 0; column < m_grid.areas.size(); ++column) {
        for (int depth = m_part.first; depth <= m_part.last(); ++depth) {
            const double value = m_sign * values[column * m_grid.depths.size() + depth];
            if (value > most && isTaken(column, depth)) {
                most = value;
                highest = {column, depth};
            }
        }
    }
    if (!highest)
        return std::nullopt;
    return Climber{m_grid.pointOf(highest->first), m_grid.depths.nodes[highest->second].z, most,
                   detailSize(m_beam)};
}

SummitSearch::Climber SummitSearch::towardEdge(Point2 centre, const Climber &node) const
{
    constexpr int looks = 20; // The last is a thousandth of the radius from the edge.
    constexpr double gapsInWidth = 3;
    const SpectralPicture::Plane plane(m_picture, {node.depth, m_part.layer});
    const double bearing = std::atan2(node.point.y - centre.y, node.point.x - centre.x);
    Climber best{.value = -HUGE_VAL};
    for (int look = 0; look <= looks; ++look) {
        const double gap = m_beam.radius.x * std::exp2(-look / 2.0);
        const Point2 way = rotated({m_beam.radius.x - gap, 0}, bearing);
        const Point2 point{centre.x + way.x, centre.y + way.y};
        if (const double value = plane.at(point); value > best.value)
            best = {point, node.depth, value, std::min(node.width, gapsInWidth * gap)};
    }
    return best;
}

/// A ring that moves has a hill on either side, and perhaps one behind.
SummitSearch::Climber SummitSearch::roundRing(Point2 centre, const Climber &node) const
{
    constexpr int looks = 24;
    constexpr std::size_t mostHills = 3;
    const SpectralPicture::Plane plane(m_picture, {node.depth, m_part.layer});
    std::array<Climber, looks> all;
    for (int look = 0; look < looks; ++look) {
        const Point2 way = rotated({m_beam.ringRadius, 0}, fullTurn * look / looks);
        const Point2 point = within({centre.x + way.x, centre.y + way.y});
        all[look] = {point, node.depth, plane.at(point), node.width};
    }
    std::vector<Climber> hills;
    for (int look = 0; look < looks; ++look)
        if (all[look].value >=
            std::max(all[(look + 1) % looks].value, all[(look + looks - 1) % looks].value))
            hills.push_back(all[look]);
    std::ranges::sort(hills, std::greater(), &Climber::value);
    hills.resize(std::min(hills.size(), mostHills));
    Climber best = node;
    for (Climber &hill : hills) {
        climbAcross(hill);
        best = hill.value > best.value ? hill : best;
    }
    return best;
}

SpectralSummit SummitSearch::summit(Point2 centre) const
{
    if (m_beam.exitAbsorptance == 0)
        return summitFrom(highestNode([](std::size_t, int) { return true; }).value(), centre);
    // Each face has a hill, and the highest node need not be on the higher.
    const auto inHalf = [&](bool isFront) {
        const int middle = m_part.first + m_part.axis.size() / 2;
        const auto isTaken = [&](std::size_t, int depth) { return (depth < middle) == isFront; };
        return summitFrom(highestNode(isTaken).value(), centre);
    };
    return std::ranges::max({inHalf(true), inHalf(false)}, {}, &SpectralSummit::rise);
}

SpectralSummit SummitSearch::summitFrom(const Climber &node, Point2 centre) const
{
    Climber top = node;
    climbAcross(top);
    const bool hasEdge = m_beam.profile == Profile::TopHat;
    if (hasEdge || std::hypot(top.point.x - centre.x, top.point.y - centre.y) > node.width / 2) {
        Climber other =
            hasEdge ? towardEdge(centre, node) : Climber{centre, node.depth, 0, node.width};
        climbAcross(other);
        top = other.value > top.value ? other : top;
    }
    if (m_beam.profile == Profile::Ring)
        top = roundRing(centre, top);
    const LatentField *latent = m_picture.latent();
    if (const auto hottest = latent ? latent->hottest(m_part.layer) : std::nullopt) {
        const auto [point, depth] = *hottest;
        Climber other{within(point), depth, 0, node.width};
        climbAcross(other);
        top = other.value > top.value ? other : top;
    }
    climbOn(top);
    return {top.point, {top.depth, m_part.layer}, m_picture.riseOf(top.value, m_part.layer)};
}

SummitSearch::Climber SummitSearch::around(Climber node) const
{
    constexpr int looks = 16;
    const SpectralPicture::Plane plane(m_picture, {node.depth, m_part.layer});
    const double angle = std::atan2(node.point.y, node.point.x);
    const double gap = m_grid.angles.map().units() / m_grid.angles.size() * 2 /
                       m_grid.angles.map().density(angle - m_grid.angles.turned());
    const Point2 start = node.point;
    node.value = -HUGE_VAL;
    for (int n = -looks; n <= looks; ++n) {
        const Point2 point = rotated(start, gap * n / looks);
        if (const double value = m_sign * plane.at(point); value > node.value)
            node = {point, node.depth, value, node.width};
    }
    return node;
}

/// A blurred top hat undershoots beside its edge, so the lowest node may lie in no true hollow.
double SummitSearch::lowestRise() const
{
    std::vector<Climber> starts{highestNode([](std::size_t, int) { return true; }).value()};
    if (m_picture.isCorrectedAt(starts.front().point)) {
        std::vector<bool> isCorrected(m_grid.areas.size());
        for (std::size_t column = 0; column < isCorrected.size(); ++column)
            isCorrected[column] = m_picture.isCorrectedAt(m_grid.pointOf(column)) &&
                                  (column + 1) % m_grid.rings.size() != 0;
        starts.push_back(
            highestNode([&](std::size_t column, int) { return !isCorrected[column]; }).value());
    }
    double lowest = HUGE_VAL;
    for (const Climber &start : starts) {
        Climber climber = around(start);
        if (m_picture.riseOf(-climber.value, m_part.layer) > m_picture.floor()) {
            climbAcross(climber);
            climbOn(climber);
        }
        lowest = std::min(lowest, m_picture.riseOf(-climber.value, m_part.layer));
    }
    return lowest;
}

double lowestRiseOf(const HeatProblem &problem, const SpectralPicture &picture)
{
    if (!picture.grid().isWhole())
        return picture.surroundings()
                   ? std::max(picture.surroundings()->lowestRise, picture.floor())
                   : 0;
    double lowest = HUGE_VAL;
    for (const DepthAxis::Part &part : picture.grid().depths.parts)
        lowest = std::min(
            lowest, SummitSearch(picture, part, problem.heatCase.beams.front(), -1).lowestRise());
    return lowest;
}

std::optional<double> SummitSearch::hillBeside(const SpectralGrid &patch) const
{
    std::vector<bool> holdsColumn(m_grid.areas.size());
    for (std::size_t column = 0; column < holdsColumn.size(); ++column)
        holdsColumn[column] = patch.holds(m_grid.pointOf(column));
    std::optional<Climber> hill = highestNode([&](std::size_t column, int depth) {
        return !(holdsColumn[column] && patch.depths.holds(m_grid.depths.nodes[depth]));
    });
    if (!hill)
        return std::nullopt;
    climbAcross(*hill);
    climbOn(*hill);
    if (patch.holds(hill->point, {hill->depth, m_part.layer}))
        return std::nullopt;
    return m_picture.riseOf(hill->value, m_part.layer);
}

} // namespace beamheat
