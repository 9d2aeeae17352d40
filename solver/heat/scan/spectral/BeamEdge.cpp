#include "heat/scan/spectral/BeamEdge.h"

#include "heat/physics/HeatReach.h"
#include "light/BeamMotion.h"

namespace beamheat {

double blurRootOf(const Case &heatCase, double fineness)
{
    constexpr double usual = 0.18; // Measured to be the quickest that meets the usual tolerance.
    constexpr double rootsToWall = 11; // Under 10⁻⁴ of the blurred light then falls beyond it.
    const Beam &beam = heatCase.beams.front();
    const Sample &sample = heatCase.sample;
    const Interval offsets = offsetRange(beam);
    const double room =
        std::min(sample.radius - offsets.to,
                 sample.boreRadius > 0 ? offsets.from - sample.boreRadius : HUGE_VAL);
    const double most = (room / beam.radius.x - 1) / rootsToWall;
    return std::min(std::min(usual, most) / fineness, most);
}

double gridDetailOf(const Case &heatCase)
{
    constexpr double rootsInDetail = 3.7; // The blurred spectrum then ends where the grid's does.
    const Beam &beam = heatCase.beams.front();
    return beam.profile == Profile::TopHat ? rootsInDetail * blurRootOf(heatCase, 1) * beam.radius.x
                                           : detailSize(beam);
}

double flankOf(const Beam &beam)
{
    return beam.profile == Profile::TopHat ? beam.radius.x
                                           : detailOffset(beam) + brightestOf(beam, {}).x;
}

Point2 brightestOf(const Beam &beam, Point2 centre)
{
    return {centre.x + (beam.profile == Profile::Ring ? beam.ringRadius : 0), centre.y};
}

double spanTowardEdge(const HeatProblem &problem, double now)
{
    constexpr double shareOfGap = 0.7;
    // The crest comes about κ/v² before the edge, and then only this far from it in radii.
    constexpr double leastGap = 2e-3;
    const Case &heatCase = problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    if (beam.profile != Profile::TopHat)
        return HUGE_VAL;
    const double radius = beam.radius.x;
    const auto timeFor = [&](double distance) {
        return timeToMove(beam, heatCase.sample.spin, now, distance, heatCase.run.duration);
    };
    const Material &material = heatCase.layers.front().material;
    const double diffusivity =
        diffusivityRange(material, material.conductivityInPlane, problem.coldest()).from;
    const double least = std::max(diffusivity * std::pow(timeFor(radius) / radius, 2) / 2,
                                  timeFor(leastGap * radius));
    const double face = beam.face == Face::Front ? 0 : problem.thickness();
    // The edge stays within a skin of a probe that it grazes for about this far.
    const double graze = std::cbrt(diffusivity * timeFor(radius) * radius);
    double span = HUGE_VAL;
    for (const Probe &probe : heatCase.probes) {
        const auto gapAt = [&](double time) {
            const Point2 centre = poseInSample(beam, heatCase.sample.spin, time).centre;
            return radius - std::hypot(probe.position.x - centre.x, probe.position.y - centre.y);
        };
        const double gap = gapAt(now);
        const double distance = std::hypot(gap, probe.depth - face);
        const auto staysUnder = [&](double share) {
            return gapAt(now + share * timeFor(graze)) > (1 - shareOfGap) * gap;
        };
        const bool mayLeave = gap > 0 && !(staysUnder(0.5) && staysUnder(1));
        span = std::min(
            span, timeFor(std::max((gap > 0 ? shareOfGap : 1) * distance, mayLeave ? 0 : graze)));
    }
    return std::max(span, least);
}

} // namespace beamheat
