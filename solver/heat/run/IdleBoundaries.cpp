#include "heat/run/IdleBoundaries.h"

#include "heat/physics/HeatProblem.h"
#include "heat/physics/HeatReach.h"
#include "light/WarmFace.h"

namespace beamheat {
namespace {

/// The radii and depths outside which one beam's heat stays under a thousandth of the tolerance.
struct WarmRegion {
    Interval r;
    Interval z;

    WarmRegion(const HeatProblem &problem, const Beam &beam)
    {
        const Case &heatCase = problem.heatCase;
        constexpr double idleShare = 1e-3;
        const double exponent = -std::log(idleShare * heatCase.run.tolerance);
        const double inPlane =
            mostDiffusivity(heatCase, &Material::conductivityInPlane, problem.initial());
        const double inDepth =
            mostDiffusivity(heatCase, &Material::conductivity, problem.initial());
        const double reach = reachFromCentre(beam, inPlane * heatCase.run.duration, exponent);
        r = {offsetRange(beam).from - reach, offsetRange(beam).to + reach};

        const double face = beam.face == Face::Back ? problem.thickness() : 0;
        const std::vector<LayerCrossing> crossings = crossLayers(heatCase, beam);
        // Light counts against the heat, which behind a mirror is far less than what came.
        const double heat = heatShare(beam, crossings);
        double lit = 0;
        for (const LayerCrossing &crossing : crossings) {
            if (const double fall = exponent + std::log(crossing.wave.onward / heat); fall > 0)
                lit = std::max(lit,
                               std::abs(crossing.entry - face) +
                                   std::min(crossing.wave.thickness, fall * crossing.penetration));
        }
        const double depth = lit + std::sqrt(4 * inDepth * heatCase.run.duration * exponent);
        z = {face - depth, face + depth};
    }
};

bool overlap(Interval a, Interval b)
{
    return a.from <= b.to && b.from <= a.to;
}

bool reaches(const WarmRegion &warm, const HeatProblem &problem, const Boundary &boundary,
             Face face)
{
    const Sample &sample = problem.heatCase.sample;
    const Interval along = boundary.along(face).value_or(Interval{0, HUGE_VAL});
    if (isFlat(face)) {
        const double depth = face == Face::Back ? problem.thickness() : 0;
        return overlap(warm.r, along) && overlap(warm.z, {depth, depth});
    }
    const double radius = face == Face::Rim ? sample.radius : sample.boreRadius;
    return overlap(warm.r, {radius, radius}) && overlap(warm.z, along);
}

} // namespace

Case withoutIdleBoundaries(const Case &given)
{
    const HeatProblem problem(given);
    if (problem.isSettled() || problem.driven || problem.axisymmetric ||
        !keepsDepthProfile(problem.heatCase) || (problem.isLinear() && !problem.moves) ||
        given.mesh || given.run.hasFrequencies() || given.run.method != Method::Auto)
        return given;
    // Where only a beam's wings land, all of the heat is faint beside its centre.
    if (!std::ranges::all_of(given.beams,
                             [&](const Beam &beam) { return clearsWalls(beam, given.sample, 0); }))
        return given;
    std::vector<WarmRegion> regions;
    regions.reserve(given.beams.size());
    for (const Beam &beam : given.beams)
        regions.emplace_back(problem, beam);
    const auto isIdle = [&](const Boundary &boundary, Face face) {
        return std::ranges::none_of(regions, [&](const WarmRegion &warm) {
            return reaches(warm, problem, boundary, face);
        });
    };
    Case simpler = given;
    for (Boundary &boundary : simpler.boundaries)
        std::erase_if(boundary.faces, [&](Face face) { return isIdle(boundary, face); });
    // An idle boundary may have covered one that heats or cools.
    return HeatProblem(simpler).driven ? given : simpler;
}

} // namespace beamheat
