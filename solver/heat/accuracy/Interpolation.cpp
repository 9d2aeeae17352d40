#include "heat/accuracy/Interpolation.h"

#include "heat/accuracy/SpotMean.h"
#include "model/Lagrange.h"

#include <numbers>
#include <utility>

namespace beamheat {
namespace {

using Abscissae = std::array<double, 8>;

Abscissae lagrangeWeights(const Abscissae &positions, int points, double at)
{
    Abscissae weights{};
    polynomialWeights(std::span(positions).first(points), at, weights);
    return weights;
}

/// Where cells grow, a polynomial in position swings wildly between the wide ones. One in the
/// cell's number does not: these weights take it at the number whose position is `at`.
std::optional<Abscissae> weightsByNumber(const Abscissae &positions, int points, double at)
{
    constexpr Abscissae numbers{0, 1, 2, 3, 4, 5, 6, 7};
    const auto miss = [&](double number) {
        const Abscissae weights = lagrangeWeights(numbers, points, number);
        double sum = 0;
        for (int n = 0; n < points; ++n)
            sum += weights[n] * (positions[n] - at);
        return sum;
    };
    const auto above =
        std::lower_bound(positions.begin(), positions.begin() + points, at) - positions.begin();
    double low = static_cast<double>(above) - 1;
    double high = low + 1;
    double lowMiss = miss(low);
    double highMiss = miss(high);
    if (lowMiss >= 0 || highMiss < 0)
        return std::nullopt;
    const double close = 1e-13 * (highMiss - lowMiss);
    for (int step = 0; step < 20 && std::abs(highMiss) > close; ++step) { // The secant method.
        low = std::exchange(high, high - highMiss * (high - low) / (highMiss - lowMiss));
        lowMiss = std::exchange(highMiss, miss(high));
    }
    return std::abs(highMiss) <= close ? std::optional(lagrangeWeights(numbers, points, high))
                                       : std::nullopt;
}

/// How far to go from the weights by position, which are the better on cells of like size.
double shareByNumber(const Abscissae &positions, int points)
{
    if (points <= 2)
        return 0;
    const double growth =
        (positions[points - 1] - positions[points - 2]) / (positions[1] - positions[0]);
    return std::clamp(2 * (std::max(growth, 1 / growth) - 1.5), 0.0, 1.0);
}

/// Taps on the `points` indices of [first, end) that lie around `at`, `above` being the first
/// whose position is not below it.
template <typename Position>
Taps lagrangeTaps(double at, int above, int first, int end, int points, const Position &position)
{
    points = std::min(points, end - first);
    const int start = std::clamp(above - points / 2, first, end - points);
    Abscissae positions{};
    for (int n = 0; n < points; ++n)
        positions.at(n) = position(start + n);
    const Abscissae weights = lagrangeWeights(positions, points, at);
    const double share = shareByNumber(positions, points);
    const Abscissae byNumber =
        share > 0 ? weightsByNumber(positions, points, at).value_or(weights) : weights;
    Taps taps(points);
    for (int n = 0; n < points; ++n)
        taps[n] = {start + n, std::lerp(weights[n], byNumber[n], share)};
    return taps;
}

/// The cells between the breaks on either side of `cell`.
std::pair<int, int> pieceAround(const std::vector<int> &breaks, int cell)
{
    const auto end = std::ranges::upper_bound(breaks, cell);
    return {*(end - 1), *end};
}

} // namespace

void addTap(Taps &taps, const Tap &tap)
{
    const auto same = std::ranges::find_if(taps, [&](const Tap &known) {
        return known.index == tap.index && known.isOpposite == tap.isOpposite;
    });
    if (same == taps.end())
        taps.push_back(tap);
    else
        same->weight += tap.weight;
}

Taps radialTaps(const Grid &grid, double r, int points, bool mayUseWalls)
{
    const Mesh &mesh = grid.mesh;
    if (mayUseWalls && r >= mesh.radialFaces.back() * (1 - 1e-12))
        return {{mesh.rings(), 1}};
    if (mayUseWalls && grid.hasBore() && r <= mesh.radialFaces.front() * (1 + 1e-12))
        return {{-1, 1}};
    const int cell = grid.cellAt({.r = r}).ring;
    auto [first, end] = pieceAround(grid.radialBreaks, cell);
    if (first == 0 && grid.passesThroughAxis())
        first = -end;
    Taps taps =
        lagrangeTaps(r, cell + (r > grid.radius(cell) ? 1 : 0), first, end, points, [&](int ring) {
            return ring < 0 ? -grid.radius(-1 - ring) : grid.radius(ring);
        });
    for (Tap &tap : taps)
        if (tap.index < 0)
            tap = {-1 - tap.index, tap.weight, mesh.sectors > 1};
    return taps;
}

Taps angularTaps(const Grid &grid, double theta, int points)
{
    const int sectors = grid.mesh.sectors;
    if (sectors == 1)
        return {{0, 1}};
    const auto cell = static_cast<int>(grid.mesh.sectorAt(theta));
    const int above = cell + (theta > grid.angle(cell) ? 1 : 0);
    Taps taps = lagrangeTaps(theta, above, above - points, above + points, points,
                             [&](int sector) { return grid.angle(sector); });
    for (Tap &tap : taps)
        tap.index = (tap.index % sectors + sectors) % sectors;
    return taps;
}

Taps axialTaps(const Grid &grid, double z, int layer, int points)
{
    for (const bool back : {false, true})
        if (const int plane = grid.planeOf(layer, back); z == grid.depth(plane))
            return {{plane, 1}};
    const int cell = grid.cellAt({.z = z, .layer = layer}).level;
    const auto [first, end] = pieceAround(grid.axialBreaks, cell);
    return lagrangeTaps(z, cell + (z > grid.depth(cell) ? 1 : 0), first, end, points,
                        [&](int slice) { return grid.depth(slice); });
}

int sectorFor(const Grid &grid, const Tap &ring, int sector)
{
    return ring.isOpposite ? grid.sectorAt(grid.angle(sector) + std::numbers::pi) : sector;
}

Taps oppositeTaps(const Grid &grid, int sector)
{
    constexpr int points = 6; // The ring beside the axis varies slowly.
    if (grid.mesh.hasEqualSectors())
        return {{sectorFor(grid, {.isOpposite = true}, sector), 1}};
    return angularTaps(grid, grid.angle(sector) + std::numbers::pi, points);
}

Stencil stencilAt(const Grid &grid, const Place &place, int points)
{
    if (place.spotRadius > 0)
        return {.spot = spotMean(grid, place, points)};
    Taps axial = axialTaps(grid, place.z, place.layer, points);
    const bool onPlane = axial[0].index >= grid.mesh.slices();
    return {radialTaps(grid, place.r, points, !onPlane), angularTaps(grid, place.theta, points),
            std::move(axial)};
}

void WeightedNodes::add(const Grid &grid, const Stencil &stencil, double factor)
{
    nodes.insert(nodes.end(), stencil.spot.nodes.begin(), stencil.spot.nodes.end());
    for (const double weight : stencil.spot.weights)
        weights.push_back(factor * weight);
    Taps opposite;
    if (std::ranges::any_of(stencil.radial, &Tap::isOpposite))
        for (const Tap &sector : stencil.angular)
            for (const Tap &across : oppositeTaps(grid, sector.index))
                addTap(opposite, {across.index, sector.weight * across.weight});
    for (const Tap &ring : stencil.radial) {
        if (!grid.owns(ring.index))
            continue;
        const Taps &sectors = ring.isOpposite ? opposite : stencil.angular;
        std::size_t at = nodes.size();
        nodes.resize(at + sectors.size() * stencil.axial.size());
        weights.resize(nodes.size());
        for (const Tap &level : stencil.axial) {
            for (const Tap &sector : sectors) {
                nodes[at] = {ring.index, sector.index, level.index};
                weights[at++] = factor * ring.weight * sector.weight * level.weight;
            }
        }
    }
}

std::vector<double> evaluate(const Grid &grid, Solution &solution,
                             const std::vector<Stencil> &stencils)
{
    WeightedNodes all;
    std::size_t most = 0;
    for (const Stencil &stencil : stencils)
        most += stencil.radial.size() * stencil.angular.size() * stencil.axial.size();
    all.nodes.reserve(most);
    all.weights.reserve(most);
    std::vector<std::size_t> ends;
    for (const Stencil &stencil : stencils) {
        all.add(grid, stencil);
        ends.push_back(all.nodes.size());
    }
    const auto potentialFor = [&](const Stencil &stencil) -> const Potential * {
        return solution.potentials.empty() || stencil.axial.empty()
                   ? nullptr
                   : &solution.potentials[grid.layerOf(stencil.axial.front().index)];
    };
    const std::vector<double> values = solution.gather(all.nodes);
    std::vector<double> sums(stencils.size());
    for (std::size_t n = 0, at = 0; n < sums.size(); ++n)
        for (const Potential *potential = potentialFor(stencils[n]); at < ends[n]; ++at)
            sums[n] += all.weights[at] * (potential ? potential->of(values[at]) : values[at]);
    grid.ranks.sum(sums);
    for (std::size_t n = 0; n < sums.size(); ++n)
        if (const Potential *potential = potentialFor(stencils[n]))
            sums[n] = potential->riseAt(sums[n]);
    return sums;
}

std::vector<double> evaluate(const Grid &grid, Solution &solution, const std::vector<Node> &nodes)
{
    std::vector<Node> own;
    for (const Node &node : nodes)
        if (grid.owns(node.ring))
            own.push_back(node);
    const std::vector<double> owned = solution.gather(own);
    std::vector<double> values(nodes.size());
    auto value = owned.begin();
    for (std::size_t n = 0; n < nodes.size(); ++n)
        values[n] = grid.owns(nodes[n].ring) ? *value++ : 0;
    grid.ranks.sum(values);
    return values;
}

} // namespace beamheat
