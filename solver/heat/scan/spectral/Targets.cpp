#include "heat/scan/spectral/Targets.h"

#include "heat/mesh/Grid.h"
#include "heat/scan/spectral/SpotReading.h"

namespace beamheat {
namespace {

DepthInLayer depthOfProbe(const HeatProblem &problem, const Probe &probe)
{
    return {probe.depth, probePlace(problem, probe).layer};
}

} // namespace

std::size_t Targets::firstLayerIn(const Case &heatCase)
{
    return heatCase.layers.size() > 1 ? 1 + heatCase.probes.size() : 0;
}

std::size_t Targets::countIn(const Case &heatCase)
{
    return std::max(1 + heatCase.probes.size(), firstLayerIn(heatCase) + heatCase.layers.size());
}

Targets::Targets(const HeatProblem &problem, const SpectralPicture &picture, Instant time)
    : rises(countIn(problem.heatCase), picture.floor())
{
    const Case &heatCase = problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    if (picture.surroundings())
        std::ranges::transform(picture.surroundings()->rises, rises.begin(),
                               [&](double rise) { return std::max(rise, picture.floor()); });
    const Point2 centre = poseInSample(beam, heatCase.sample.spin, time.seconds()).centre;
    summit.rise = -HUGE_VAL;
    for (const DepthAxis::Part &part : picture.grid().depths.parts) {
        const SpectralSummit own = SummitSearch(picture, part, beam).summit(centre);
        double &rise = rises[firstLayerIn(heatCase) + part.layer];
        rise = std::max(rise, own.rise);
        summit = own.rise > summit.rise ? own : summit;
    }
    for (std::size_t n = 0; n < heatCase.probes.size(); ++n) {
        const Probe &probe = heatCase.probes[n];
        const DepthInLayer depth = depthOfProbe(problem, probe);
        const std::optional<Surroundings> &around = picture.surroundings();
        if (probe.radius > 0)
            rises[1 + n] = std::max((around ? around->rises[1 + n] : 0) +
                                        spotMeanOn(picture, heatCase.sample, probe, depth),
                                    picture.floor());
        else if (!around || picture.grid().holds(probe.position, depth))
            rises[1 + n] = picture.riseAt(probe.position, depth);
        double &ofLayer = rises[firstLayerIn(heatCase) + depth.layer];
        ofLayer = std::max(ofLayer, rises[1 + n]);
    }
    rises.front() = std::ranges::max(rises);
}

std::vector<std::optional<double>> Targets::beside(const SpectralPicture &patch,
                                                   const HeatProblem &problem,
                                                   const SpectralPicture &picture, bool adds)
{
    const Case &heatCase = problem.heatCase;
    std::vector<std::optional<double>> rises(countIn(heatCase));
    for (const DepthAxis::Part &part : picture.grid().depths.parts) {
        const SummitSearch search(picture, part, heatCase.beams.front());
        rises[firstLayerIn(heatCase) + part.layer] =
            adds ? search.summit(patch.grid().origin).rise : search.hillBeside(patch.grid());
    }
    for (std::size_t n = 0; n < heatCase.probes.size(); ++n) {
        const Probe &probe = heatCase.probes[n];
        const DepthInLayer depth = depthOfProbe(problem, probe);
        rises[1 + n] = probe.radius > 0 ? spotMeanOn(picture, heatCase.sample, probe, depth) -
                                              spotMeanOn(patch, heatCase.sample, probe, depth)
                                        : picture.riseAt(probe.position, depth);
    }
    return rises;
}

} // namespace beamheat
