#include "elastic/StressSurvey.h"

#include "model/BeamGeometry.h"

#include <map>

namespace beamheat {
namespace {

enum Measure { Tension, VonMises, Compression };
constexpr int measureCount = 3;

double measured(Measure measure, const Tensor &stress)
{
    return measure == VonMises  ? vonMises(stress)
           : measure == Tension ? principalRange(stress).to
                                : -principalRange(stress).from;
}

void addPlaces(std::vector<LinePlace> &places, Interval ends)
{
    for (const double end : {ends.from, ends.to})
        if (end > places.front().position && end < places.back().position)
            places.insert(std::ranges::lower_bound(places, end, {}, &LinePlace::position), {end});
}

/// The elements' nodes, and the borders of the exempt zones, where a stress is often highest.
PlaceGrid surveyGrid(const Body &body, const StressMesh &mesh)
{
    PlaceGrid grid{mesh.radial.elementNodes(), mesh.angular.elementNodes(),
                   mesh.axial.elementNodes()};
    if (grid.angles.empty())
        grid.angles.emplace_back();
    for (const RingZone &zone : body.exemptZones) {
        addPlaces(grid.radii, zone.r);
        addPlaces(grid.depths, zone.z);
    }
    return grid;
}

std::vector<int> layersAt(const Body &body, const std::vector<LinePlace> &depths)
{
    std::vector<int> layers;
    layers.reserve(depths.size());
    for (const LinePlace &depth : depths)
        layers.push_back(body.layerAt(depth.position, depth.isBefore));
    return layers;
}

/// Takes a few radii at a time, which stay in the cache.
template <class Visit>
void forEachRing(const PlaceGrid &grid, const Visit &visit)
{
    constexpr std::size_t pointsAtOnce = 1 << 14;
    const std::size_t step = 1 + pointsAtOnce / (grid.angles.size() * grid.depths.size());
    PlaceGrid part{{}, grid.angles, grid.depths};
    for (std::size_t first = 0; first < grid.radii.size(); first += step) {
        const auto radii =
            std::span(grid.radii).subspan(first, std::min(step, grid.radii.size() - first));
        part.radii.assign(radii.begin(), radii.end());
        visit(part);
    }
}

struct Summit {
    double value = -std::numeric_limits<double>::infinity();
    std::array<double, 3> place{}; ///< r, θ, z.
};

/// Whether the stress beside a node with this value may be above `other`.
bool mayPass(double value, double other)
{
    constexpr double gainBetweenNodes = 0.05; // A hump as wide as its element gains 3 %.
    return value >= other - gainBetweenNodes * std::abs(other);
}

/// Finds the peaks: first among the nodes, and then by closing in on the highest of those.
class PeakFinder
{
public:
    PeakFinder(const Body &body, const StressField &field)
        : m_body(body), m_field(field), m_best(body.layers()), m_summits(body.layers())
    {
    }

    /// `layers` are those of the grid's depths.
    void scan(const PlaceGrid &grid, const StressSamples &samples, const std::vector<int> &layers)
    {
        const std::size_t depths = grid.depths.size();
        for (std::size_t i = 0; i < grid.radii.size(); ++i) {
            const int column = m_field.mesh().radial.elementAt(grid.radii[i]);
            for (std::size_t k = 0; k < depths; ++k) {
                if (m_body.isExempt(grid.radii[i].position, grid.depths[k].position))
                    continue;
                std::array<Summit, measureCount> ofRing;
                for (std::size_t j = 0; j < grid.angles.size(); ++j)
                    consider(
                        samples.stress((i * grid.angles.size() + j) * depths + k), layers[k],
                        {grid.radii[i].position, grid.angles[j].position, grid.depths[k].position},
                        ofRing);
                for (int measure = 0; measure < measureCount; ++measure) {
                    if (!std::isfinite(ofRing[measure].value))
                        continue;
                    const int row = m_field.mesh().axial.elementAt(grid.depths[k]);
                    for (Summit *kept : {&m_summits[layers[k]][measure][{column, row}],
                                         &m_best[layers[k]][measure]})
                        if (ofRing[measure].value > kept->value)
                            *kept = ofRing[measure];
                }
            }
        }
    }

    /// The highest node.
    double best(int layer, Measure measure) const { return m_best[layer][measure].value; }

    Summit highest(int layer, Measure measure) const
    {
        constexpr std::size_t mostClimbs = 3;
        std::vector<Summit> starts;
        for (const auto &[element, summit] : m_summits[layer][measure])
            if (mayWin(summit.value, layer, measure))
                starts.push_back(summit);
        std::ranges::stable_sort(starts, std::greater(), &Summit::value);
        starts.resize(std::min(starts.size(), mostClimbs));
        Summit best;
        for (const Summit &start : starts)
            if (const Summit top = climb(start, layer, measure); top.value > best.value)
                best = top;
        return starts.empty() ? Summit{0} : best;
    }

private:
    bool mayWin(double value, int layer, int measure) const
    {
        return mayPass(value, m_best[layer][measure].value);
    }

    void consider(const Tensor &stress, int layer, const std::array<double, 3> &place,
                  std::array<Summit, measureCount> &summits) const
    {
        // No principal stress is further from the mean than two thirds of von Mises's.
        const double mises = vonMises(stress);
        const double mean = (stress[0] + stress[1] + stress[2]) / 3;
        const std::array bounds{mean + 2 * mises / 3, mises, 2 * mises / 3 - mean};
        for (const Measure measure : {Tension, VonMises, Compression})
            if (bounds[measure] > summits[measure].value && mayWin(bounds[measure], layer, measure))
                if (const double value = measured(measure, stress); value > summits[measure].value)
                    summits[measure] = {value, place};
    }

    /// Five places around `centre`, within `range`.
    static std::vector<LinePlace> around(double centre, double reach, Interval range)
    {
        std::vector<LinePlace> places;
        for (const double share : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
            const double at = std::clamp(centre + share * reach, range.from, range.to);
            if (places.empty() || at > places.back().position)
                places.push_back({at, at > range.from});
        }
        return places;
    }

    Summit climb(Summit summit, int layer, Measure measure) const
    {
        // From a quarter of an element, which is the widest gap between nodes, to a hundredth.
        constexpr double firstReach = 0.25;
        constexpr int rounds = 3;
        constexpr double narrowing = 3;
        const StressMesh &mesh = m_field.mesh();
        const Interval thickness{m_body.depths[layer], m_body.depths[layer + 1]};
        std::array<double, 3> reach{};
        const std::array lines{&mesh.radial, &mesh.angular, &mesh.axial};
        for (std::size_t axis = 0; axis < lines.size(); ++axis)
            for (const bool isBefore : {true, false})
                if (const LineMesh &line = *lines[axis]; line.elements() > 0)
                    reach[axis] = std::max(
                        reach[axis],
                        firstReach * line.width(line.elementAt({summit.place[axis], isBefore})));
        reach[2] = std::min(reach[2], firstReach * (thickness.to - thickness.from));
        for (int round = 0; round < rounds; ++round) {
            const PlaceGrid grid{around(summit.place[0], reach[0], m_body.radii),
                                 around(summit.place[1], reach[1], {-4 * fullTurn, 4 * fullTurn}),
                                 around(summit.place[2], reach[2], thickness)};
            const StressSamples samples = m_field.at(grid, StressField::Wanted::Stress);
            std::size_t point = 0;
            for (const LinePlace &r : grid.radii)
                for (const LinePlace &angle : grid.angles)
                    for (const LinePlace &z : grid.depths)
                        if (const double value = measured(measure, samples.stress(point++));
                            value > summit.value && !m_body.isExempt(r.position, z.position))
                            summit = {value, {r.position, angle.position, z.position}};
            for (double &each : reach)
                each /= narrowing;
        }
        return summit;
    }

    const Body &m_body;
    const StressField &m_field;
    std::vector<std::array<Summit, measureCount>> m_best;
    /// By layer and measure, the highest node of each element in r and z.
    std::vector<std::array<std::map<std::pair<int, int>, Summit>, measureCount>> m_summits;
};

StressPeak peakOf(const Summit &summit, double time)
{
    const auto [r, angle, z] = summit.place;
    const Point2 point = rotated({r, 0}, angle);
    return {summit.value, {point.x, point.y, z}, time};
}

double largestDifference(const StressSamples &first, const StressSamples &second, std::size_t point)
{
    double largest = 0;
    for (int n = 0; n < StressSamples::firstDisplacement; ++n)
        largest = std::max(largest, std::abs(first.values[n][point] - second.values[n][point]));
    return largest;
}

PlaceGrid gridAt(Point2 point, LinePlace depth)
{
    return {{{std::hypot(point.x, point.y)}}, {{std::atan2(point.y, point.x)}}, {depth}};
}

void compareRings(const Body &body, const PlaceGrid &grid, const std::vector<int> &layers,
                  const StressSamples &fine, const StressField &coarseField, StressSurvey &survey)
{
    const StressSamples coarse = coarseField.at(grid, StressField::Wanted::Stress);
    const RoughEdges &edges = body.roughEdges;
    std::size_t point = 0;
    for (const auto [r, side] : grid.radii) {
        for (const auto [angle, angularSide] : grid.angles) {
            const bool isBesideBeam = edges.besideBeamEdge(r, angle, coarseField.time());
            const bool isNearEdge = edges.nearBoundaryEdge(r, angle);
            for (std::size_t k = 0; k < grid.depths.size(); ++k, ++point) {
                const double z = grid.depths[k].position;
                const Zone zone = isNearEdge ? edges.zoneAt(r, angle, z) : Zone::Smooth;
                double &largest = isBesideBeam || zone == Zone::Sharp
                                      ? survey.besideRoughEdges
                                      : survey.differences[layers[k]];
                if (const double own = largestDifference(fine, coarse, point);
                    own > largest && zone != Zone::Singular && !body.isExempt(r, z))
                    largest = own;
            }
        }
    }
}

/// Goes through the nodes of one frame. `coarse` may be null.
StressSurvey scanFrame(const Body &body, const StressField &fine, const StressField *coarse,
                       PeakFinder &finder)
{
    StressSurvey survey{{}, std::vector<double>(body.layers())};
    const PlaceGrid whole = surveyGrid(body, fine.mesh());
    const std::vector<int> layers = layersAt(body, whole.depths);
    forEachRing(whole, [&](const PlaceGrid &grid) {
        const StressSamples samples = fine.at(grid, StressField::Wanted::Stress);
        finder.scan(grid, samples, layers);
        if (coarse)
            compareRings(body, grid, layers, samples, *coarse, survey);
    });
    return survey;
}

/// Climbs to those peaks of a frame that `isWorthIt`. The others are left at minus infinity.
std::vector<LayerStress> climbPeaks(const Body &body, const StressField &field,
                                    const PeakFinder &finder,
                                    const std::function<bool(int, Measure)> &isWorthIt)
{
    std::vector<LayerStress> layers(body.layers());
    for (int n = 0; n < body.layers(); ++n) {
        const auto peak = [&](Measure measure) {
            return peakOf(isWorthIt(n, measure) ? finder.highest(n, measure) : Summit(),
                          field.time());
        };
        layers[n] = {peak(Tension), peak(VonMises)};
        layers[n].largest = std::max({0.0, layers[n].tension.value, finder.best(n, Compression)});
    }
    return layers;
}

void compareAtPoints(const Body &body, const StressField &fine, const StressField &coarse,
                     bool withProbes, StressSurvey &survey)
{
    const auto compareAt = [&](Point2 point, double z, int layer) {
        const PlaceGrid grid = gridAt(point, {z, z > body.depths[layer]});
        survey.differences[layer] = std::max(survey.differences[layer],
                                             largestDifference(fine.at(grid), coarse.at(grid), 0));
    };
    for (int layer = 0; layer < body.layers(); ++layer)
        for (const StressPeak &peak : {survey.peaks[layer].tension, survey.peaks[layer].vonMises})
            if (std::isfinite(peak.value) && survey.peaks[layer].largest > 0)
                compareAt({peak.position[0], peak.position[1]}, peak.position[2], layer);
    for (const Probe &probe : body.heatCase.probes)
        if (withProbes &&
            !body.isExempt(std::hypot(probe.position.x, probe.position.y), probe.depth))
            compareAt(probe.position, probe.depth, body.layerAt(probe.depth));
}

} // namespace

void StressSurvey::add(const StressSurvey &other)
{
    if (peaks.empty())
        *this = other;
    for (std::size_t n = 0; n < other.peaks.size(); ++n) {
        for (StressPeak LayerStress::*peak : {&LayerStress::tension, &LayerStress::vonMises})
            if ((other.peaks[n].*peak).value >= (peaks[n].*peak).value)
                peaks[n].*peak = other.peaks[n].*peak;
        peaks[n].largest = std::max(peaks[n].largest, other.peaks[n].largest);
        differences[n] = std::max(differences[n], other.differences[n]);
    }
    besideRoughEdges = std::max(besideRoughEdges, other.besideRoughEdges);
}

StressSurvey surveyOf(const WaveTeam &team, std::span<const StressField> fine,
                      std::span<const StressField> coarse)
{
    const Body &body = team.body();
    std::vector<PeakFinder> finders;
    for (const StressField &field : fine)
        finders.emplace_back(body, field);
    std::vector<StressSurvey> each(fine.size());
    team.forEach(fine.size(), [&](std::size_t n) {
        each[n] = scanFrame(body, fine[n], &coarse[n], finders[n]);
    });
    std::vector<std::array<double, measureCount>> highest(body.layers());
    for (int layer = 0; layer < body.layers(); ++layer) {
        for (const Measure measure : {Tension, VonMises}) {
            const auto bestOf = [&](const PeakFinder &finder) {
                return finder.best(layer, measure);
            };
            highest[layer][measure] = bestOf(*std::ranges::max_element(finders, {}, bestOf));
        }
    }
    team.forEach(fine.size(), [&](std::size_t n) {
        each[n].peaks = climbPeaks(body, fine[n], finders[n], [&](int layer, Measure measure) {
            return mayPass(finders[n].best(layer, measure), highest[layer][measure]);
        });
        compareAtPoints(body, fine[n], coarse[n], n + 1 == fine.size(), each[n]);
    });
    StressSurvey all;
    for (const StressSurvey &one : each)
        all.add(one);
    return all;
}

std::vector<LayerStress> findPeaks(const Body &body, const StressField &field)
{
    PeakFinder finder(body, field);
    scanFrame(body, field, nullptr, finder);
    return climbPeaks(body, field, finder, [](int, Measure) { return true; });
}

ProbeStress readProbe(const StressField &field, const Probe &probe)
{
    const PlaceGrid grid = gridAt(probe.position, {probe.depth});
    const double angle = grid.angles.front().position;
    const StressSamples samples = field.at(grid);
    const auto moved = [&](int component) {
        return samples.values[StressSamples::firstDisplacement + component].front();
    };
    const Point2 across = rotated({moved(0), moved(1)}, angle);
    return {inCartesian(samples.stress(0), angle), {across.x, across.y, moved(2)}};
}

std::optional<double> bulgeOf(const Body &body, const StressField &field)
{
    if (body.heatCase.beams.empty())
        return std::nullopt;
    const Beam beam = spotsOf(body.heatCase).front();
    const BeamPose pose = poseInSample(beam, body.heatCase.sample.spin, field.time());
    constexpr int rays = 32;
    constexpr double rounding = 1e-9;
    double bulge = 0;
    for (int ray = 0; ray <= rays; ++ray) {
        const bool isCentre = ray == rays;
        const Point2 unit = rotated({isCentre ? 0 : edgeInRadii(beam), 0}, fullTurn * ray / rays);
        const Point2 offset =
            rotated({unit.x * beam.radius.x, unit.y * beam.radius.y}, pose.rotation);
        const Point2 point{pose.centre.x + offset.x, pose.centre.y + offset.y};
        if (const double r = std::hypot(point.x, point.y);
            r < body.radii.from || r > body.radii.to * (1 + rounding))
            return std::nullopt;
        const double depth = readProbe(field, {.position = point}).displacement[2];
        bulge += isCentre ? -depth : depth / rays;
    }
    return bulge;
}

} // namespace beamheat
