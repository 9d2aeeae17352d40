#include "heat/run/ScanPass.h"

#include "heat/run/HistoryThinner.h"
#include "heat/run/OnAxis.h"
#include "heat/run/Outlook.h"
#include "heat/run/Warnings.h"
#include "heat/scan/TrailFrames.h"
#include "heat/scan/TrailPeaks.h"
#include "text/Errors.h"

#include <chrono>

namespace beamheat {
namespace {

/// Of the tolerance: what the tables, the legs and the search for crests leave.
constexpr double summingShare = 0.15;

/// Reads the history, peaks and frames of a trail, and what the meshes say of their error.
class ScanReader
{
public:
    /// `solutions` are those of `levels`, for the spot at rest.
    ScanReader(const HeatProblem &problem, const Study &study, const TrailFrames &frames,
               Hierarchy &levels, const std::vector<ReducedSolution *> &solutions)
        : m_problem(problem), m_study(study), m_frames(frames), m_levels(levels),
          m_solutions(solutions), m_places(placesToRead(problem, frames)),
          m_scales(problem, study.timeline.shortest),
          m_response(study.problem, m_scales, levels, solutions, m_places),
          m_trail(problem, m_scales, m_response),
          m_peaks(problem, study.timeline, m_scales, m_places)
    {
    }

    HeatResult run(RunObserver &observer, int threads)
    {
        const RunSettings &run = m_problem.heatCase.run;
        const StepPlan plan = scanPlan(m_problem, m_study.timeline);
        const double strides = plan.size().strides;
        HistoryThinner history(observer, strides, run.duration);
        HistoryRow row{.probes = std::vector<double>(m_problem.heatCase.probes.size())};
        history.add(row);
        int frames = 0;
        for (Instant now;;) {
            for (;
                 frames < std::ssize(run.frameTimes) && Instant{run.frameTimes[frames]} - now <= 0;
                 ++frames) {
                history.flush();
                m_frames.write(m_trail, frames, run.frameTimes[frames], threads, observer);
                checkFrame();
            }
            const std::optional<Stride> stride = plan.after(now);
            if (!stride)
                break;
            constexpr double growth = 1.3; // Of the work, with the trail.
            observer.progress(std::pow(now.seconds() / run.duration, growth));
            if (observer.poll() == RunObserver::Request::Stop)
                throw Cancelled();
            now = stride->to;
            if (!stride->isReported)
                continue;
            std::vector<Instant> times = m_peaks.crestsBefore(m_trail, now);
            times.push_back(now);
            for (const Instant time : times) {
                m_trail.advanceTo(time);
                m_peaks.read(m_trail);
                if (time - now == 0 || m_study.timeline.resolves(time - lastEdge(m_problem, time)))
                    history.add(row = readRow(time));
            }
        }
        history.flush();
        return resultAfter(row);
    }

private:
    static std::vector<Place> placesToRead(const HeatProblem &problem, const TrailFrames &frames)
    {
        std::vector<Place> places = frames.depths();
        for (const Probe &probe : problem.heatCase.probes)
            places.push_back(probePlace(problem, probe));
        return places;
    }

    std::size_t layers() const { return m_problem.heatCase.layers.size(); }

    void check(Point2 point, int depth)
    {
        // With no step to tell the order by, the estimate takes the lowest.
        const double discrepancy = m_trail.at(point, depth, SpotResponse::Table::Discrepancy);
        m_errors.add(discrepancy, discrepancy, true);
    }

    /// Through the depth, at the summits and on their flanks.
    void checkFrame()
    {
        const double radius = m_problem.heatCase.beams.front().radius.x;
        for (std::size_t layer = 0; layer < layers(); ++layer)
            for (const double radii : {0.0, 0.5, 1.0, 1.5, 2.5})
                for (int depth = 0; depth < std::ssize(m_frames.depths()); ++depth)
                    check({m_peaks.targets()[layer].point.x,
                           m_peaks.targets()[layer].point.y + radii * radius},
                          depth);
    }

    HistoryRow readRow(Instant time)
    {
        for (ReducedSolution *solution : m_solutions)
            solution->seek(time);
        const auto [energy, mean] = m_levels.totals();
        const double share = areaShare(m_study.problem.heatCase.sample, m_problem.heatCase.sample);
        HistoryRow row{.time = time.seconds(), .mean = share * mean.value, .energy = energy};
        for (std::size_t n = 0; n < m_peaks.targets().size(); ++n) {
            const TrailSummit &target = m_peaks.targets()[n];
            check(target.point, target.depth);
            row.peak = std::max(row.peak, target.rise);
            if (n >= layers())
                row.probes.push_back(std::max(target.rise, 0.0));
        }
        if (m_problem.histories.front().endsPeriod(time))
            addTrough(m_troughs, {row.time, row.peak});
        return row;
    }

    HeatResult resultAfter(const HistoryRow &last) const
    {
        const std::vector<TrailPeaks::Peak> &peaks = m_peaks.peaks();
        const auto [summit, time] = std::ranges::max(
            peaks, {}, [](const TrailPeaks::Peak &peak) { return peak.summit.rise; });
        const Mesh &mesh = m_frames.mesh();
        HeatResult result{.cells = {mesh.rings(), mesh.sectors, mesh.slices()},
                          .errorEstimate =
                              m_errors.estimate() +
                              summit.rise * (summingShare * m_problem.heatCase.run.tolerance +
                                             m_study.timeline.unresolvedGain),
                          .scale = summit.rise,
                          .peak = summit.rise,
                          .peakTime = time,
                          .peakPosition = {summit.point.x, summit.point.y, summit.z},
                          .probes = last.probes,
                          .energy = last.energy,
                          .troughs = m_troughs};
        if (m_problem.heatCase.boundaries.size() == 1)
            result.energy.lostThrough = {result.energy.lost};
        for (std::size_t n = 0; n < peaks.size(); ++n) {
            if (n < layers())
                result.layerPeaks.push_back(peaks[n].summit.rise);
            else
                result.probePeaks.push_back({peaks[n].summit.rise, peaks[n].time});
        }
        return result;
    }

    const HeatProblem &m_problem;
    const Study &m_study;
    const TrailFrames &m_frames;
    Hierarchy &m_levels;
    std::vector<ReducedSolution *> m_solutions;
    std::vector<Place> m_places;
    SpotScales m_scales;
    SpotResponse m_response;
    Trail m_trail;
    TrailPeaks m_peaks;
    ErrorTally m_errors;
    std::vector<Trough> m_troughs;
};

} // namespace

PassOutcome runScanPass(const Case &heatCase, const ScanModel &model, const Study &study,
                        const Progress &progress, Backend &backend, const Communicator &ranks,
                        RunObserver &observer)
{
    const auto began = std::chrono::steady_clock::now();
    const HeatProblem problem(heatCase);
    const TrailFrames frames(problem, study.timeline.shortest, ranks);
    observer.checkpoint(progress.saved(), {}); // An older one would not match what follows.
    observer.passStarted(progress.pass, frames.mesh(), false);
    const int cores = static_cast<int>(ranks.sum(backend.hostThreads()));
    observer.expect(outlookBefore(
        study, study.cost(progress.resolution).secondsOn(cores) + model.seconds, progress.before));

    Hierarchy levels(study.problem, study.family, ranks, progress.resolution.space,
                     backend.hostThreads());
    const Heartbeat heartbeat = [&] {
        if (observer.poll() == RunObserver::Request::Stop)
            throw Cancelled();
    };
    std::vector<ReducedSolution *> solutions;
    for (int level = 0; level < levels.size(); ++level) {
        auto solution = std::make_unique<ReducedSolution>(
            study.problem, levels.grid(level), backend,
            study.shifts(progress.resolution, levels.multiple(level)), heartbeat);
        solutions.push_back(solution.get());
        levels.solutions.push_back(std::move(solution));
    }

    PassOutcome outcome{
        ScanReader(problem, study, frames, levels, solutions).run(observer, backend.hostThreads())};
    HeatResult &result = outcome.result;
    std::vector<Interval> rises;
    rises.reserve(result.layerPeaks.size());
    for (const double peak : result.layerPeaks)
        rises.push_back({0, peak});
    result.warnings = materialWarnings(heatCase, rises);
    outcome.rises = {0, result.peak};
    *result.errorEstimate += roundingError(study, progress, backend) * result.scale;
    outcome.figuresError = *result.errorEstimate;
    judgePass(study, progress, backend, outcome);
    outcome.record.seconds =
        ranks.max(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    return outcome;
}

} // namespace beamheat
