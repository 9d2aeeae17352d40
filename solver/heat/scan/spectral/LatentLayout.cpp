#include "heat/scan/spectral/LatentLayout.h"

#include "heat/mesh/Grading.h"
#include "heat/physics/HeatReach.h"
#include "heat/time/Revolution.h"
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
    constexpr double ofBand = 0.25; // A ring's melt has a front on either side of it.
    return std::min(pool.aside / (pool.isFleeting ? cellsToFleetingFront : cellsToFront),
                    ofBand * pool.band);
}

/// What a cell may grow by at a `distance` beyond a pool that reaches so far.
double growthBeyond(double reach, double distance)
{
    constexpr double farReaches = 2; // Further off little is left, and they grow faster.
    const double beyond = std::max(distance, 0.0);
    return cellGrowth * beyond * (1 + beyond / (beyond + farReaches * reach));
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

constexpr int cellsForCubic = 3;

/// `sizeAt` gives that of the cells, at a fineness of one.
std::vector<double> nodesOver(Interval range, double fineness,
                              const std::function<double(double)> &sizeAt,
                              int leastCells = cellsForCubic)
{
    const GradedSegment segment(range, [&](double place) { return 1 / sizeAt(place); });
    std::vector<double> nodes{range.from};
    segment.appendFaces(
        std::max(static_cast<int>(std::ceil(fineness * segment.weight())), leastCells), nodes);
    return nodes;
}

/// Along the track of a beam at rest.
double cellAtRest(const PoolReach &pool, double place)
{
    return cellAside(pool) * pool.behind / pool.aside +
           growthBeyond(pool.behind, std::abs(place) - pool.behind);
}

/// The size of the cells along the track of a beam that moves.
class CellsBehind
{
public:
    CellsBehind(const HeatProblem &problem, const PoolReach &pool) : m_pool(pool)
    {
        const Case &heatCase = problem.heatCase;
        const Beam &beam = heatCase.beams.front();
        const double speed = beam.radius.x / timeToMove(beam, heatCase.sample.spin, beam.start,
                                                        beam.radius.x, heatCase.run.duration);
        m_fading = speed * pool.aside * pool.aside / (4 * meltDiffusivityOf(problem));
    }

    double operator()(double place) const
    {
        constexpr double cellsAlong = 20;
        constexpr double inTail = 0.08;      // These two as `cellGrowth`.
        constexpr double inWake = 0.16;      // Which holds what the pool took up as it formed.
        constexpr double fadingOrder = 0.35; // That spreads, and then needs fewer cells.
        const PoolReach &pool = m_pool;
        // However long its tail, the front of a pool is about as blunt as it is wide. One that goes
        // right through lies under the beam, where the field is steepest.
        const double overAside = pool.isThrough ? 0.4 : 0.65;
        const double longest =
            (pool.ahead + pool.behind) / (pool.isFleeting ? 2 * cellsToFleetingFront : cellsAlong);
        const double wake = std::max(place - pool.behind, 0.0);
        const double beyond = growthBeyond(pool.aside, std::max(wake, -pool.ahead - place));
        return std::min(overAside * cellAside(pool) + inTail * std::max(place, 0.0), longest) +
               (wake > 0 && !pool.isFleeting
                    ? std::min(inWake * wake * std::pow(1 + wake / m_fading, fadingOrder), beyond)
                    : beyond);
    }

private:
    const PoolReach &m_pool;
    double m_fading; ///< Within this distance the wake spreads by the pool's half width.
};

double cellAcross(const HeatProblem &problem, const PoolReach &pool, const TrackFrame &frame,
                  double place)
{
    // Beside a track that melts right through, what it adds fades in only one dimension.
    constexpr double besideCut = 0.55;
    const double growth = pool.isThrough && problem.moves ? besideCut : 1;
    // Heat that closes in on the axis does not fade, and a pool that fills a small circle grows.
    constexpr double finerWithin = 1.5;
    const bool isWithin = !frame.isStraight() && frame.axis() < 0 && place < pool.aside;
    const double felt = isWithin && place < 0 ? std::max(frame.radius(), pool.aside) : pool.aside;
    return (cellAside(pool) + growth * growthBeyond(felt, std::abs(place) - pool.aside)) /
           (isWithin ? std::min(1 + finerWithin * pool.aside / frame.radius(), 2.0) : 1);
}

/// From ahead of the pool to the end of its wake.
Interval rangeBehind(const HeatProblem &problem, const PoolReach &pool, const TrackFrame &frame)
{
    const Beam &beam = problem.heatCase.beams.front();
    const double lit = std::min(followedUntil(problem), memoryOf(problem, pool));
    const double felt = feltWithin(problem, pool, &Material::conductivityInPlane);
    double track = fullTurn * frame.radius() * std::abs(revolutionRate(problem)) * lit;
    if (const std::optional<Path> &path = beam.path; path && path->kind == PathKind::Line)
        track = std::hypot(path->to.x - beam.position.x, path->to.y - beam.position.y) *
                std::min(2 * lit / path->period, 1.0);
    if (frame.shape() == TrackFrame::Shape::Legs)
        for (std::size_t first = 0; first < beam.path->waypoints.size(); ++first)
            track =
                std::clamp(legFrom(*beam.path, first).speed * lit, track, 2 * offsetRange(beam).to);
    return {-pool.ahead - felt, std::max(track, pool.behind) + felt};
}

std::vector<double> nodesOnLine(const HeatProblem &problem, const PoolReach &pool, Interval range,
                                double fineness)
{
    if (!problem.moves)
        return nodesOver(range, fineness, [&](double place) { return cellAtRest(pool, place); });
    const CellsBehind cellAt(problem, pool);
    if (!turnsAbout(problem))
        return nodesOver(range, fineness, cellAt);
    const std::vector<double> half = nodesOver({0, range.to}, fineness, [&](double place) {
        return std::min(cellAt(place), cellAt(-place));
    });
    std::vector<double> nodes(half.size() - 1);
    std::transform(half.rbegin(), half.rend() - 1, nodes.begin(), std::negate());
    nodes.insert(nodes.end(), half.begin(), half.end());
    return nodes;
}

/// The size on a circle of that `radius` of a cell that should be `wanted` at the pool's outer
/// side.
double cellOnCircle(const PoolReach &pool, double radius, double wanted)
{
    constexpr double leastInTurn = 16;
    return std::min(wanted * radius / (radius + pool.aside), fullTurn * radius / leastInTurn);
}

/// They begin and end where the wake's cells are as long as those ahead.
std::vector<double> nodesAllRound(double girth, double fineness,
                                  const std::function<double(double)> &sizeAt)
{
    constexpr int halvings = 10;
    Interval seam{girth / 2, girth};
    for (int n = 0; n < halvings; ++n) {
        const double middle = (seam.from + seam.to) / 2;
        (sizeAt(middle) < sizeAt(middle - girth) ? seam.from : seam.to) = middle;
    }
    std::vector<double> nodes = nodesOver({seam.from - girth, seam.from}, fineness, sizeAt);
    nodes.pop_back();
    return nodes;
}

std::vector<double> nodesOnArc(const PoolReach &pool, double radius, double end, double fineness)
{
    // Toward the axis, heat crosses the wider angle.
    const double widest =
        end < radius / 2 ? radius * std::asin(end / radius) : fullTurn * radius / 2;
    return nodesOver({0, widest}, fineness, [&](double place) {
        return cellOnCircle(pool, radius, cellAtRest(pool, place));
    });
}

std::vector<DepthInLayer> nodesInDepth(const HeatProblem &problem, const PoolReach &pool,
                                       double fineness)
{
    constexpr double atFace = 0.5;    // Of the usual cell, since a pool begins thin.
    constexpr double cellsInSkin = 5; // Which pulses melt around a pool that lasts.
    const PowerHistory &history = problem.histories.front();
    const double skin = std::sqrt(meltDiffusivityOf(problem) * history.pulseLength());
    const double usual = pool.depth / cellsToFront;
    const double first = std::min(atFace * usual, skin > 0 ? skin / cellsInSkin : HUGE_VAL);
    const double growth = cellGrowth * std::pow(1 - first / usual, 2);
    const double felt = feltWithin(problem, pool, &Material::conductivity);
    const bool isFromFront = problem.heatCase.beams.front().face == Face::Front;
    const double top = isFromFront ? pool.cover : problem.thickness() - pool.cover;
    const auto sizeAt = [&](double z) {
        const double below = isFromFront ? z - top : top - z;
        return std::min(first + growth * std::max(below, 0.0), usual) +
               growthBeyond(pool.aside, std::max(below - pool.depth, -below));
    };
    const Interval range = isFromFront ? Interval{top - felt, top + pool.depth + felt}
                                       : Interval{top - pool.depth - felt, top + felt};
    // A film far thinner than a cell holds a straight line.
    constexpr double filmShare = 0.3;
    const int melting = meltingLayerOf(problem);
    std::vector<DepthInLayer> nodes;
    for (int layer = 0; layer + 1 < std::ssize(problem.depths); ++layer) {
        const Interval own{std::max(problem.depths[layer], range.from),
                           std::min(problem.depths[layer + 1], range.to)};
        if (!(own.from < own.to))
            continue;
        // A poor conductor holds what reaches its contact in a skin that is the thinner.
        const Material &material = problem.heatCase.layers[layer].material;
        const double slowness =
            std::sqrt(diffusivityRange(material, material.conductivity, problem.initial()).from /
                      meltDiffusivityOf(problem));
        const double contact = std::clamp(top, own.from, own.to);
        const auto inLayer = [&](double z) {
            return layer == melting ? sizeAt(z)
                                    : std::min(sizeAt(z), slowness * sizeAt(contact) +
                                                              cellGrowth * std::abs(z - contact));
        };
        const bool isFilm = own.to - own.from < filmShare * inLayer(contact);
        for (const double z : nodesOver(own, fineness, inLayer, isFilm ? 1 : cellsForCubic))
            nodes.push_back({z, layer});
    }
    return nodes;
}

} // namespace

LatentLayout::LatentLayout(const HeatProblem &problem, const PoolReach &pool, double fineness)
    : frame(problem, 0), margin(pool.aside / 2), depths(nodesInDepth(problem, pool, fineness))
{
    const Sample &sample = problem.heatCase.sample;
    const double radius = frame.radius();
    const Interval along = rangeBehind(problem, pool, frame);
    const bool hasCorners = frame.shape() == TrackFrame::Shape::Legs && turnsAbout(problem);
    const double reach =
        hasCorners ? along.to
                   : pool.aside + feltWithin(problem, pool, &Material::conductivityInPlane);
    const bool isStraight = frame.isStraight();
    across = isStraight ? Interval{frame.isMirrored() ? 0 : -reach, reach}
                        : Interval{std::max(-reach, sample.boreRadius + frame.axis()),
                                   std::min(reach, sample.radius + frame.axis())};
    const CellsBehind cellBehind(problem, pool);
    aside = nodesOver(across, fineness, [&](double place) {
        // After a corner, its tail and its wake may lie on either side.
        return hasCorners ? std::max(cellAside(pool), cellBehind(std::abs(place)))
                          : cellAcross(problem, pool, frame, place);
    });
    constexpr double toCentroid = 1.0 / 3; // Of a sector, nearly.
    if (!isStraight && across.from == frame.axis())
        aside.front() = std::lerp(aside[0], aside[1], toCentroid);

    if (isStraight) {
        behind = nodesOnLine(problem, pool, along, fineness);
    } else if (frame.shape() == TrackFrame::Shape::Round) {
        behind = {0, fullTurn * radius / 2}; // An axis needs two.
    } else if (frame.shape() == TrackFrame::Shape::Arc) {
        behind = nodesOnArc(pool, radius, along.to, fineness);
    } else {
        const auto sizeAt = [&](double place) {
            return cellOnCircle(pool, radius, cellBehind(place));
        };
        const bool closes =
            along.to - along.from >= fullTurn * radius || across.from <= -radius / 2;
        girth = closes ? fullTurn * radius : 0;
        behind =
            closes ? nodesAllRound(girth, fineness, sizeAt) : nodesOver(along, fineness, sizeAt);
    }
}

} // namespace beamheat
