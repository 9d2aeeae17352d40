#include "heat/accuracy/EdgeProbes.h"

#include "heat/physics/HeatReach.h"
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

} // namespace

std::vector<Place> placesAcrossEdge(const HeatProblem &problem, const Mesh &mesh,
                                    const Place &probe, double time, double shortest)
{
    constexpr double smearedCells = 1.5;
    const Case &heatCase = problem.heatCase;
    const Sample &sample = heatCase.sample;
    const Material &material = heatCase.layers[probe.layer].material;
    // The timeline resolves a quarter of a pulse.
    const double skin =
        2 *
        std::sqrt(shortest *
                  diffusivityRange(material, material.conductivityInPlane, problem.coldest()).to);
    const Point2 point = rotated({probe.r, 0}, probe.theta);
    std::vector<Place> places;
    for (const Beam &beam : heatCase.beams) {
        if (mesh.sectors == 1 || beam.profile != Profile::TopHat || !beam.pulse)
            continue;
        const BeamPose pose = poseInSample(beam, sample.spin, time);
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
        if (std::max(skin, probe.spotRadius) > cell || std::abs(gap) > smearedCells * cell)
            continue;
        for (const int side : {-1, 1}) {
            const double move = side * smearedCells * cell - gap;
            const Point2 there{point.x + move * way.x, point.y + move * way.y};
            places.push_back(
                {std::clamp(std::hypot(there.x, there.y), sample.boreRadius, sample.radius),
                 std::atan2(there.y, there.x), probe.z, probe.layer});
        }
    }
    return places;
}

} // namespace beamheat
