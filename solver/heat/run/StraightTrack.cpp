#include "heat/run/StraightTrack.h"

#include "heat/accuracy/SpotMean.h"
#include "heat/physics/HeatReach.h"
#include "heat/run/ForwardingObserver.h"
#include "heat/run/OnAxis.h"
#include "heat/run/SpectralPass.h"
#include "light/BeamMotion.h"

namespace beamheat {
namespace {

class MeanRescaler : public ForwardingObserver
{
public:
    MeanRescaler(double share, RunObserver &other)
        : ForwardingObserver(other), m_share(share), m_observer(other)
    {
    }

    void historyRow(const HistoryRow &ofRadial) override
    {
        HistoryRow row = ofRadial;
        row.mean *= m_share;
        m_observer.historyRow(row);
    }

private:
    double m_share;
    RunObserver &m_observer;
};

} // namespace

std::optional<StraightTrack> straightTrackOf(const Case &heatCase)
{
    const Sample &sample = heatCase.sample;
    if (heatCase.beams.size() != 1 || sample.spin != 0 || !heatCase.defects.empty() ||
        heatCase.run.steady)
        return std::nullopt;
    const Beam &beam = heatCase.beams.front();
    if (!isRound(beam) || !beam.path || beam.path->kind != PathKind::Line ||
        mirrorOfBeams(heatCase))
        return std::nullopt;
    const HeatProblem problem(heatCase);
    const Timeline timeline(problem);
    const double reach = std::max(
        beamReach(beam), SpectralPlan(problem, timeline, {}).reachAfter(heatCase.run.duration));
    const auto spillsOver = [&](const Probe &probe) {
        return probe.radius > 0 &&
               clearanceAt(sample, std::hypot(probe.position.x, probe.position.y)) <
                   spotReach * probe.radius;
    };
    if (!isEvenlyCooled(problem) || !clearsWalls(beam, sample, reach) ||
        std::ranges::any_of(heatCase.probes, spillsOver))
        return std::nullopt;

    const Point2 way{beam.path->to.x - beam.position.x, beam.path->to.y - beam.position.y};
    constexpr double reachesFromAxis = 1.5; // So that a patch is a sector.
    const Placement placement{beam.position, std::atan2(way.y, way.x), reachesFromAxis * reach};
    Case radial = onAxisOf(placement.offset + 2 * sample.radius, heatCase);
    radial.beams.front().position = {placement.offset, 0};
    radial.beams.front().path = beam.path;
    radial.beams.front().path->to = {placement.offset + std::hypot(way.x, way.y), 0};
    for (Probe &probe : radial.probes)
        probe.position = placement.onGrids(probe.position);
    return StraightTrack{std::move(radial), placement};
}

std::optional<PassOutcome> runStraightPass(const Case &heatCase, const StraightTrack &track,
                                           const Study &study, const Progress &progress,
                                           Backend &backend, const Communicator &ranks,
                                           RunObserver &observer)
{
    const SpectralFrames frames(HeatProblem(heatCase), study.timeline.shortest, ranks,
                                track.placement);
    MeanRescaler rescaler(areaShare(track.radial.sample, heatCase.sample), observer);
    std::optional<PassOutcome> outcome =
        runSpectralPass(study, frames, progress, backend, ranks, rescaler);
    if (outcome) {
        auto &[x, y, z] = outcome->result.peakPosition;
        const Point2 hottest = track.placement.onSample({x, y});
        x = hottest.x;
        y = hottest.y;
    }
    return outcome;
}

} // namespace beamheat
