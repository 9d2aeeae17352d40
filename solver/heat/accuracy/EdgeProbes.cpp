#include "heat/accuracy/EdgeProbes.h"

#include "heat/physics/HeatReach.h"
#include "light/Absorption.h"
#include "light/BeamMotion.h"
#include "model/FaceCover.h"

namespace beamheat {
namespace {

/// Of the cell at `place`, along a `way` of unit length.
double cellAlong(const Mesh &mesh, const Place &place, Point2 way)
{
    const auto outer =
        std::upper_bound(mesh.radialFaces.begin() + 1, mesh.radialFaces.end() - 1, place.r);
    const std::int64_t sector = mesh.sectorAt(place.theta);
    const Point2 seen = rotated(way, -place.theta);
    return std::hypot(seen.x * (*outer - *(outer - 1)),
                      seen.y * place.r * (mesh.angularFace(sector + 1) - mesh.angularFace(sector)));
}

/// About what one pulse has left at the probe's depth, if its heat has been spreading for `age`.
double rippleAt(const HeatProblem &problem, const Beam &beam, const Place &probe, double age)
{
    const Case &heatCase = problem.heatCase;
    const Material &material = heatCase.layers[probe.layer].material;
    const auto [least, most] = diffusivityRange(material, material.conductivity, problem.coldest());
    const std::vector<LayerCrossing> crossings = crossLayers(heatCase, beam);
    const LayerCrossing &own = *std::ranges::find(crossings, probe.layer, &LayerCrossing::layer);
    const double below = std::abs(probe.z - own.entry);
    const bool isFirst = &own == &crossings.front();
    // Any heat that is not the layer's own is taken to lie on its lit side.
    const double atEntry = isFirst ? beam.surfaceAbsorptance : heatShare(beam, crossings);
    const double forDepth =
        atEntry * std::exp(-below * below / (4 * most * age)) / std::sqrt(least * age) +
        (own.heats() ? own.heatPerDepth(probe.z) : 0);
    constexpr double margin = 2; // For heat that has moved, and for light that comes back.
    return margin * forDepth * beam.pulse->energy / (fullTurn / 2 * beam.radius.x * beam.radius.y) /
           (material.density * material.specificHeat.at(problem.initial()));
}

} // namespace

UnresolvedEdges unresolvedEdgesAt(const HeatProblem &problem, const Mesh &mesh, const Place &probe,
                                  Instant time)
{
    // The coarsest mesh reads a point from as far as the first of these, in cells of the finest.
    constexpr Interval clearCells{5, 7};
    constexpr double skinsInEdge = 4;
    const Case &heatCase = problem.heatCase;
    const Sample &sample = heatCase.sample;
    const Material &material = heatCase.layers[probe.layer].material;
    const Point2 point = rotated({probe.r, 0}, probe.theta);
    UnresolvedEdges edges;
    for (std::size_t n = 0; n < heatCase.beams.size(); ++n) {
        const Beam &beam = heatCase.beams[n];
        if (mesh.sectors == 1 || beam.profile != Profile::TopHat || !beam.pulse)
            continue;
        const PowerHistory &history = problem.histories[n];
        const std::int64_t begun = history.pulsesBegun(time);
        if (begun == 0)
            continue;
        const double age = std::max(time - history.pulseStart(begun - 1) -
                                        (history.pulseLength() - beam.pulse->duration) / 2,
                                    beam.pulse->duration);
        const double skin = std::sqrt(
            age * diffusivityRange(material, material.conductivityInPlane, problem.coldest()).to);
        const BeamPose pose = poseInSample(beam, sample.spin, time.seconds());
        const Point2 own =
            rotated({point.x - pose.centre.x, point.y - pose.centre.y}, -pose.rotation);
        const double radii = std::hypot(own.x / beam.radius.x, own.y / beam.radius.y);
        const Point2 slope{own.x / std::pow(beam.radius.x, 2), own.y / std::pow(beam.radius.y, 2)};
        const double steepness = std::hypot(slope.x, slope.y);
        if (steepness == 0)
            continue;
        const Point2 way = rotated({slope.x / steepness, slope.y / steepness}, pose.rotation);
        const double gap = (radii - 1) * radii / steepness;
        const double cell = cellAlong(mesh, probe, way);
        if (std::max(skin, probe.spotRadius) > cell || std::abs(gap) > clearCells.from * cell)
            continue;
        edges.jump += rippleAt(problem, beam, probe, age);
        for (const int side : {-1, 1}) {
            if (side * gap < -skinsInEdge * skin)
                continue;
            edges.shares.push_back((side * gap / cell - clearCells.from) /
                                   (clearCells.to - clearCells.from));
            for (const double cells : {clearCells.from, clearCells.to}) {
                const double move = side * cells * cell - gap;
                const Point2 there{point.x + move * way.x, point.y + move * way.y};
                edges.clear.push_back(
                    {std::clamp(std::hypot(there.x, there.y), sample.boreRadius, sample.radius),
                     std::atan2(there.y, there.x), probe.z, probe.layer});
            }
        }
    }
    return edges;
}

} // namespace beamheat
