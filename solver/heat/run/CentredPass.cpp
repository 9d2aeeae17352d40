#include "heat/run/CentredPass.h"

#include "heat/run/CentredFrames.h"
#include "heat/run/ForwardingObserver.h"
#include "heat/run/OnAxis.h"
#include "heat/run/SpectralPass.h"

namespace beamheat {
namespace {

/// Of the tolerance: what interpolation between the disc's rings leaves in a frame.
constexpr double drawingShare = 0.05;
/// Of the tolerance. If the walls take more than this after all, no finer disc is worth solving.
constexpr double mostWallShare = 0.5;

/// Hears of the disc, and tells of the sample.
class SampleReporter : public ForwardingObserver
{
public:
    SampleReporter(const Case &heatCase, const CentredSpot &spot, RunObserver &other)
        : ForwardingObserver(other), m_spot(spot), m_observer(other),
          m_areaShare(areaShare(spot.disc.sample, heatCase.sample))
    {
    }

    void historyRow(const HistoryRow &ofDisc) override
    {
        HistoryRow row = ofDisc;
        row.mean *= m_areaShare;
        row.minimum = 0;
        keepOwnProbes(row.probes);
        m_observer.historyRow(row);
    }

    /// Adds what the walls may do to the error, and judges the pass again.
    void moveToSample(const Study &study, Progress progress, const Backend &backend,
                      PassOutcome &outcome) const
    {
        HeatResult &result = outcome.result;
        const double wallError = m_spot.wallError(result);
        *result.errorEstimate += wallError;
        outcome.figuresError += wallError;
        outcome.wallsMatter = wallError > mostWallShare * m_spot.disc.run.tolerance * result.scale;
        progress.resolution = outcome.record.resolution;
        judgePass(study, progress, backend, outcome);
        result.peakPosition[0] += m_spot.centre.x;
        result.peakPosition[1] += m_spot.centre.y;
        keepOwnProbes(result.probes);
        keepOwnProbes(result.probePeaks);
        if (result.cycle)
            keepOwnProbes(result.cycle->probes);
    }

private:
    /// One that lies outside the disc stays cold, as in the frames.
    template <typename Value>
    void keepOwnProbes(std::vector<Value> &values) const
    {
        values.resize(m_spot.probes);
        for (std::size_t n = 0; n < values.size(); ++n)
            if (m_spot.disc.probes[n].position.x >= m_spot.disc.sample.radius)
                values[n] = {};
    }

    const CentredSpot &m_spot;
    RunObserver &m_observer;
    double m_areaShare;
};

/// Draws the frames of the disc's meshes on the sample.
class FrameDrawer : public ForwardingObserver
{
public:
    FrameDrawer(const CentredFrames &frames, RunObserver &other)
        : ForwardingObserver(other), m_frames(frames), m_observer(other)
    {
    }

    void passStarted(int pass, const Mesh &, bool resumed) override
    {
        m_observer.passStarted(pass, m_frames.mesh(), resumed);
    }

    void frame(const FrameSlab &slab) override { m_frames.write(slab, m_observer); }

private:
    const CentredFrames &m_frames;
    RunObserver &m_observer;
};

} // namespace

PassOutcome runCentredPass(const Case &heatCase, const CentredSpot &spot, const Study &study,
                           const Progress &progress, Backend &backend, const Communicator &ranks,
                           RunObserver &observer, const ResumePoint *resume)
{
    const GradedMesh disc =
        study.family.mesh(progress.resolution.space, study.scheme.multiples.back());
    const CentredFrames frames(meshToDrawDisc(HeatProblem(heatCase), disc, study.timeline.shortest),
                               disc, spot.centre, ranks);
    SampleReporter reporter(heatCase, spot, observer);
    FrameDrawer drawer(frames, reporter);
    PassOutcome outcome = runPass(spot.disc, study, progress, backend, ranks, drawer, resume);

    HeatResult &result = outcome.result;
    const Mesh &mesh = frames.mesh();
    result.cells = {mesh.rings(), mesh.sectors, mesh.slices()};
    *result.errorEstimate += drawingShare * heatCase.run.tolerance * result.scale;
    reporter.moveToSample(study, progress, backend, outcome);
    return outcome;
}

std::optional<PassOutcome> runCentredOnGrids(const Case &heatCase, const CentredSpot &spot,
                                             const Study &study, const Progress &progress,
                                             Backend &backend, const Communicator &ranks,
                                             RunObserver &observer)
{
    const SpectralFrames frames(HeatProblem(heatCase), study.timeline.shortest, ranks,
                                Placement{spot.centre});
    SampleReporter reporter(heatCase, spot, observer);
    std::optional<PassOutcome> outcome =
        runSpectralPass(study, frames, progress, backend, ranks, reporter);
    if (outcome) {
        reporter.moveToSample(study, progress, backend, *outcome);
        outcome->result.limitedByRounding = false;
    }
    return outcome;
}

} // namespace beamheat
