#include "heat/run/CentredSpot.h"

#include "heat/run/LinearTrial.h"
#include "heat/run/Linearisation.h"
#include "heat/run/OnAxis.h"
#include "light/BeamMotion.h"
#include "light/WarmFace.h"

namespace beamheat {
namespace {

double distanceToWall(const Sample &sample, Point2 point)
{
    const double offset = std::hypot(point.x, point.y);
    const double toRim = sample.radius - offset;
    return sample.boreRadius > 0 ? std::min(toRim, offset - sample.boreRadius) : toRim;
}

bool liesAroundOneSpot(const HeatProblem &problem)
{
    const Case &heatCase = problem.heatCase;
    const Point2 centre = heatCase.beams.front().position;
    return std::ranges::all_of(heatCase.beams, [&](const Beam &beam) {
        return !beam.path && beam.position.x == centre.x && beam.position.y == centre.y &&
               beamReach(beam) < distanceToWall(heatCase.sample, centre);
    });
}

/// Whether the linear trial has a settled state on a disc, whose rim is insulated.
bool coolsThroughFaces(const Case &heatCase)
{
    return std::ranges::any_of(heatCase.boundaries, [](const Boundary &boundary) {
        return (boundary.temperature || boundary.convection > 0) &&
               std::ranges::any_of(boundary.faces, isFlat);
    });
}

/// On each face and contact; and under them, where heat passes a cooled face by.
void addRimProbes(const std::vector<double> &depths, Case &disc)
{
    const double radius = disc.sample.radius;
    const auto addAt = [&](double depth) { disc.probes.push_back({"rim", {radius, 0}, depth}); };
    addAt(0);
    for (std::size_t n = 1; n < depths.size(); ++n) {
        const double thickness = depths[n] - depths[n - 1];
        addAt(depths[n - 1] + std::min(radius, thickness) / 2);
        if (radius < thickness)
            addAt(depths[n] - radius / 2);
        addAt(depths[n]);
    }
}

/// The most heat that the sample's walls may take, for each kelvin of the disc's rim.
double wallLossPerKelvin(const HeatProblem &problem, const Case &disc)
{
    const Case &heatCase = problem.heatCase;
    double transfer = 0;
    for (const Face wall : {Face::Rim, Face::Bore})
        for (const Exposure &exposure : problem.boundaries[wall].exposures())
            transfer = exposure.heldRise ? HUGE_VAL : std::max(transfer, exposure.transfer);
    const double area =
        fullTurn * (heatCase.sample.radius + heatCase.sample.boreRadius) * problem.thickness();
    if (heatCase.run.isCycle) {
        // A settled field falls off no faster than between held faces: by e in 1/π of a layer.
        double conductance = 0;
        for (const Layer &layer : heatCase.layers)
            conductance += fullTurn * disc.sample.radius * fullTurn / 2 *
                           std::sqrt(layer.material.conductivity.at(problem.initial()) *
                                     layer.material.conductivityInPlane.at(problem.initial()));
        return std::min(transfer * area, conductance) * heatCase.run.duration;
    }
    // Behind a held wall, heat that has only just arrived would not fill the disc to that rise.
    double capacity = 0;
    for (const Layer &layer : heatCase.layers)
        capacity += layer.material.density * layer.material.specificHeat.at(problem.initial()) *
                    layer.thickness * fullTurn / 2 * std::pow(disc.sample.radius, 2);
    return std::min(transfer * area * heatCase.run.duration, capacity);
}

bool staysOffWalls(const HeatProblem &problem, const CentredSpot &spot)
{
    constexpr double wallShare = 0.3; // Of the tolerance. The meshes keep the rest.
    Case linear = withConstantProperties(spot.disc);
    linear.run.frameTimes.clear();
    for (Boundary &boundary : linear.boundaries)
        boundary.emissivity = 0;
    for (Beam &beam : linear.beams)
        beam.reflectanceTable = beam.absorptanceTable = std::nullopt;
    const std::optional<PassOutcome> trial = quickTrial(linear);
    if (!trial)
        return false;
    const double tolerance = problem.heatCase.run.tolerance;
    const double error = spot.wallError(trial->result);
    // The ledger will say that nothing left through the walls.
    return error <= wallShare * tolerance * trial->result.scale &&
           error * wallLossPerKelvin(problem, spot.disc) <=
               tolerance * trial->result.energy.absorbed;
}

} // namespace

/// The disc's field, continued outward at its rim's value, lies above the sample's. So at the rim
/// and beyond it the two differ by that value at most, and by the maximum principle within it too.
double CentredSpot::wallError(const HeatResult &result) const
{
    // For the depths between the probes, and for properties that pass a difference on enlarged.
    constexpr double safety = 2;
    double highest = 0;
    for (const ProbePeak &peak : std::span(result.probePeaks).subspan(probes))
        highest = std::max(highest, peak.rise);
    return safety * highest;
}

std::optional<CentredSpot> centredSpotOf(const Case &heatCase)
{
    if (heatCase.beams.empty() || hasSpotProbe(heatCase) || heatCase.mesh ||
        heatCase.run.method != Method::Auto)
        return std::nullopt;
    const HeatProblem problem(heatCase);
    // Any other linear case, and a steady one, takes no time steps.
    const bool gains = heatCase.run.isCycle ? coolsThroughFaces(heatCase)
                                            : !problem.isLinear() && !problem.isSettled();
    if (!gains || problem.axisymmetric || problem.moves || !keepsDepthProfile(problem.heatCase) ||
        !isEvenlyCooled(problem) || !liesAroundOneSpot(problem))
        return std::nullopt;
    const Point2 centre = heatCase.beams.front().position;
    const double radius = distanceToWall(heatCase.sample, centre);
    CentredSpot spot{onAxisOf(radius, heatCase), centre, heatCase.probes.size()};
    for (Probe &probe : spot.disc.probes)
        probe.position = {
            std::min(radius, std::hypot(probe.position.x - centre.x, probe.position.y - centre.y)),
            0};
    addRimProbes(problem.depths, spot.disc);
    if (!HeatProblem(spot.disc).axisymmetric || !staysOffWalls(problem, spot))
        return std::nullopt;
    return spot;
}

} // namespace beamheat
