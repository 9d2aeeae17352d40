#include "heat/physics/CrestDelays.h"

#include "heat/physics/HeatReach.h"
#include "light/Absorption.h"
#include "light/BeamMotion.h"

#include <numeric>
#include <span>

namespace beamheat {
namespace {

/// Where heat is made: between two depths, and only on a defect if it has one.
struct HeatSource {
    Interval depths;
    const Defect *defect = nullptr;
};

std::vector<HeatSource> heatSourcesOf(const HeatProblem &problem, const Beam &beam)
{
    const Case &heatCase = problem.heatCase;
    const auto onFace = [&](bool isFront) {
        const double depth = isFront ? 0 : problem.thickness();
        return Interval{depth, depth};
    };
    std::vector<HeatSource> sources;
    if (beam.surfaceAbsorptance > 0 || beam.absorptanceTable)
        sources.push_back({onFace(beam.face == Face::Front)});
    if (heatsExitFace(heatCase, beam))
        sources.push_back({onFace(beam.face == Face::Back)});
    for (const Defect &defect : heatCase.defects)
        sources.push_back({onFace(defect.face == Face::Front), &defect});
    const std::vector<LayerCrossing> crossings = crossLayers(heatCase, beam);
    for (const LayerCrossing &crossing : crossings) {
        if (!crossing.heats() || crossing.heat() <= faintestHeat * heatShare(beam, crossings))
            continue;
        const double way = crossing.exit - crossing.entry;
        const double end =
            crossing.entry + std::clamp(way, -crossing.penetration, crossing.penetration);
        sources.push_back({{std::min(crossing.entry, end), std::max(crossing.entry, end)}});
    }
    return sources;
}

/// ∫ dz / √diffusivity, from the front.
double rootTimeAt(const HeatProblem &problem, double depth)
{
    const std::vector<Layer> &layers = problem.heatCase.layers;
    double sum = 0;
    for (std::size_t n = 0; n < layers.size(); ++n)
        sum += std::clamp(depth - problem.depths[n], 0.0, layers[n].thickness) /
               std::sqrt(diffusivityAt(layers[n].material, problem.initial()));
    return sum;
}

/// When the light goes out: all such times, or so many that a track's nearest approach is among
/// them.
std::vector<double> timesOfDrops(const HeatProblem &problem, const PowerHistory &history)
{
    constexpr std::int64_t mostTimes = 2000;
    const double end = history.end(problem.heatCase.run.duration);
    std::vector<double> times{end};
    const std::int64_t drops = history.isLogged()   ? mostTimes
                               : history.isPulsed() ? history.pulsesBegun({end})
                                                    : 0;
    for (std::int64_t n = 0; problem.moves && n < drops; n += drops / mostTimes + 1)
        times.push_back(history.isLogged()
                            ? end * static_cast<double>(n) / mostTimes
                            : history.pulseStart(n).seconds() + history.pulseLength());
    return times;
}

/// The least distance from the beam's edge at those times. Zero if the point is lit at one.
double distanceIntoShade(const HeatProblem &problem, std::size_t index, Point2 point)
{
    const Beam &beam = problem.heatCase.beams[index];
    if (beam.profile == Profile::Image)
        return 0;
    const double radius = std::min(beam.radius.x, beam.radius.y);
    double radii = HUGE_VAL;
    for (const double time : timesOfDrops(problem, problem.histories[index])) {
        const BeamPose pose = poseInSample(beam, problem.heatCase.sample.spin, time);
        const Point2 seen =
            rotated({point.x - pose.centre.x, point.y - pose.centre.y}, -pose.rotation);
        const double ofRing = beam.profile == Profile::Ring ? beam.ringRadius / beam.radius.x : 0;
        radii = std::min(
            radii, std::abs(std::hypot(seen.x / beam.radius.x, seen.y / beam.radius.y) - ofRing));
    }
    // Beyond it a smooth beam has about 4 % of its light, or less.
    const double order = beam.profile == Profile::SuperGaussian ? beam.order : 2;
    const double flank = beam.profile == Profile::TopHat ? 0 : 1 / (2 * order);
    return radii > 1 + flank ? (radii - 1) * radius : 0;
}

/// What lies on the source's side of a contact resistance goes on passing its heat through it, for
/// a time τ = capacity / conductance. The other side then crests after τ² / (4 · lit time).
double delayBehind(const HeatProblem &problem, std::size_t contact, const HeatSource &source,
                   double lit)
{
    const std::span<const Layer> layers = problem.heatCase.layers;
    const bool isInFront =
        std::midpoint(source.depths.from, source.depths.to) < problem.depths[contact + 1];
    double capacity = 0;
    for (const Layer &layer : isInFront ? layers.first(contact + 1) : layers.subspan(contact + 1))
        capacity += layer.material.density * layer.material.specificHeat.at(problem.initial()) *
                    layer.thickness;
    return std::pow(capacity / *layers[contact].contactConductance, 2) / (4 * lit);
}

} // namespace

/// With θ = (∫ dz / √diffusivity)² from the source, the delay is θ / (2 ln(lit time / delay)), and
/// the logarithm is near 6 for the delays that matter.
std::vector<double> crestDelays(const HeatProblem &problem, std::size_t beam, double lit)
{
    constexpr double thetaPerDelay = 12;
    const std::vector<Probe> &probes = problem.heatCase.probes;
    std::vector<double> intoShade(probes.size());
    std::ranges::transform(probes, intoShade.begin(), [&](const Probe &probe) {
        return distanceIntoShade(problem, beam, probe.position);
    });
    const double inPlane =
        mostDiffusivity(problem.heatCase, &Material::conductivityInPlane, problem.initial());
    std::vector<double> delays;
    for (const HeatSource &source : heatSourcesOf(problem, problem.heatCase.beams[beam])) {
        const auto watch = [&](double depth, double aside) {
            const double nearest = std::clamp(depth, source.depths.from, source.depths.to);
            const double root = rootTimeAt(problem, depth) - rootTimeAt(problem, nearest);
            if (const double theta = root * root + aside * aside / inPlane; theta > 0)
                delays.push_back(theta / thetaPerDelay);
        };
        for (std::size_t contact = 0; contact + 1 < problem.heatCase.layers.size(); ++contact) {
            watch(problem.depths[contact + 1], 0);
            if (problem.heatCase.layers[contact].contactConductance)
                delays.push_back(delayBehind(problem, contact, source, lit));
        }
        for (std::size_t n = 0; n < probes.size(); ++n) {
            const Point2 at = probes[n].position;
            const Defect *defect = source.defect;
            const double fromDefect =
                defect ? std::hypot(at.x - defect->position.x, at.y - defect->position.y) -
                             defect->radius
                       : 0;
            watch(probes[n].depth, std::max(intoShade[n], fromDefect));
        }
    }
    return delays;
}

} // namespace beamheat
