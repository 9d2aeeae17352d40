#include "heat/scan/spectral/LatentLayout.h"

#include "heat/mesh/Grading.h"
#include "heat/physics/HeatReach.h"
#include "light/BeamMotion.h"

// The sizes of cells here set only the cost: both levels follow them, and their difference is the
// judge.
namespace beamheat {
namespace {

constexpr double cellsToFront = 5.5; ///< From a pool's middle to its side, and to its bottom.
/// The same in the plane, if it is fleeting. Each column then melts by itself.
constexpr double cellsToFleetingFront = 3.5;
constexpr double cellGrowth = 0.42; ///< Of a cell, over its distance from the pool.

double cellAside(const PoolReach &pool)
{
    return pool.aside / (pool.isFleeting ? cellsToFleetingFront : cellsToFront);
}

/// For how long latent heat is followed.
double memoryOf(const HeatProblem &problem, const PoolReach &pool)
{
    return pool.isFleeting ? problem.histories.front().period() : problem.heatCase.run.duration;
}

/// Beyond a melt, to where its latent heat has fallen by the tolerance.
double feltWithin(const HeatProblem &problem, const PoolReach &pool, Curve Material::*conductivity)
{
    return std::sqrt(-4 * std::log(std::min(problem.heatCase.run.tolerance, previewTolerance)) *
                     memoryOf(problem, pool) *
                     mostDiffusivity(problem.heatCase, conductivity, problem.coldest()));
}

/// `sizeAt` gives that of the cells, at a fineness of one.
std::vector<double> nodesOver(Interval range, double fineness,
                              const std::function<double(double)> &sizeAt)
{
    constexpr int leastCells = 3; // For a cubic.
    const GradedSegment segment(range, [&](double place) { return 1 / sizeAt(place); });
    std::vector<double> nodes{range.from};
    segment.appendFaces(
        std::max(static_cast<int>(std::ceil(fineness * segment.weight())), leastCells), nodes);
    return nodes;
}

double cellBehind(const PoolReach &pool, double place)
{
    constexpr double cellsAlong = 20;
    constexpr double inTail = 0.08; // These three as `cellGrowth`.
    constexpr double inFront = 0.3;
    constexpr double inWake = 0.16; // Which holds what the pool took up as it formed.
    // However long its tail, the front of a pool is about as blunt as it is wide.
    constexpr double overAside = 0.65;
    const double longest =
        (pool.ahead + pool.behind) / (pool.isFleeting ? 2 * cellsToFleetingFront : cellsAlong);
    return std::min(overAside * cellAside(pool) + inTail * std::max(place, 0.0), longest) +
           (pool.isFleeting ? cellGrowth : inWake) * std::max(place - pool.behind, 0.0) +
           (pool.isFleeting ? cellGrowth : inFront) * std::max(-pool.ahead - place, 0.0);
}

std::vector<double> nodesBehind(const HeatProblem &problem, const PoolReach &pool, double fineness)
{
    const Beam &beam = problem.heatCase.beams.front();
    const double lit = followedUntil(problem);
    const double felt = feltWithin(problem, pool, &Material::conductivityInPlane);
    double track = 0;
    if (const std::optional<Path> &path = beam.path)
        track = std::hypot(path->to.x - beam.position.x, path->to.y - beam.position.y) *
                std::min(2 * std::min(lit, memoryOf(problem, pool)) / path->period, 1.0);
    const double end = std::max(track, pool.behind) + felt;
    if (!turnsAbout(problem))
        return nodesOver({-pool.ahead - felt, end}, fineness,
                         [&](double place) { return cellBehind(pool, place); });
    const std::vector<double> half = nodesOver({0, end}, fineness, [&](double place) {
        return std::min(cellBehind(pool, place), cellBehind(pool, -place));
    });
    std::vector<double> nodes(half.size() - 1);
    std::transform(half.rbegin(), half.rend() - 1, nodes.begin(), std::negate());
    nodes.insert(nodes.end(), half.begin(), half.end());
    return nodes;
}

std::vector<double> nodesInDepth(const HeatProblem &problem, const PoolReach &pool, double fineness)
{
    constexpr double atFace = 0.5;    // Of the usual cell, since a pool begins thin.
    constexpr double cellsInSkin = 5; // Which pulses melt around a pool that lasts.
    const PowerHistory &history = problem.histories.front();
    const double skin = std::sqrt(meltDiffusivityOf(problem) * history.pulseLength());
    const double usual = pool.depth / cellsToFront;
    const double first = std::min(atFace * usual, skin > 0 ? skin / cellsInSkin : HUGE_VAL);
    const double growth = cellGrowth * std::pow(1 - first / usual, 2);
    const double thickness = problem.thickness();
    std::vector<double> nodes = nodesOver(
        {0, std::min(pool.depth + feltWithin(problem, pool, &Material::conductivity), thickness)},
        fineness, [&](double place) {
            return std::min(first + growth * place, usual) +
                   cellGrowth * std::max(place - pool.depth, 0.0);
        });
    if (problem.heatCase.beams.front().face == Face::Back) {
        std::ranges::reverse(nodes);
        for (double &node : nodes)
            node = thickness - node;
    }
    return nodes;
}

} // namespace

double followedUntil(const HeatProblem &problem)
{
    constexpr double idleRadii = 0.1; // So short a way back is not worth a grid that can turn.
    const Beam &beam = problem.heatCase.beams.front();
    const double end = problem.histories.front().end(problem.heatCase.run.duration);
    const double turn = std::min(cornerAfter(beam, beam.start).value_or(end), end);
    const double back = end - turn;
    return back > 0 && timeToMove(beam, 0, turn, idleRadii * beam.radius.x, back) < back ? end
                                                                                         : turn;
}

bool turnsAbout(const HeatProblem &problem)
{
    const Beam &beam = problem.heatCase.beams.front();
    return cornerAfter(beam, beam.start).value_or(HUGE_VAL) < followedUntil(problem);
}

LatentLayout::LatentLayout(const HeatProblem &problem, const PoolReach &pool, double fineness)
    : behind(nodesBehind(problem, pool, fineness)),
      aside(nodesOver({0, pool.aside + feltWithin(problem, pool, &Material::conductivityInPlane)},
                      fineness,
                      [&](double place) {
                          return cellAside(pool) + cellGrowth * std::max(place - pool.aside, 0.0);
                      })),
      depths(nodesInDepth(problem, pool, fineness))
{
}

} // namespace beamheat
