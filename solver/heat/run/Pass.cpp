#include "heat/run/Pass.h"

#include "compute/Devices.h"
#include "heat/peak/ReducedPeaks.h"
#include "text/Errors.h"

#include <future>

namespace beamheat {
namespace {

/// The timeline's rows, and one at each peak that falls between them.
std::vector<HistoryRow> readHistory(const Pass &pass, ReducedPeaks &peaks,
                                    const Heartbeat &heartbeat)
{
    Monitor &monitor = pass.monitor;
    const Timeline &timeline = pass.study.timeline;
    std::vector<Instant> times{{}};
    std::vector<HistoryRow> rows{pass.firstRow()};
    // For the error estimate alone, every few rows do.
    const bool isOnlyCompared = pass.study.problem.heatCase.run.isOnlyCompared;
    constexpr std::size_t rowsForEstimate = 24;
    for (const std::size_t row : thinnedRows(
             timeline.rows.size(), isOnlyCompared ? rowsForEstimate : timeline.rows.size())) {
        const Instant time = timeline.rows[row];
        heartbeat();
        peaks.seek(time);
        const std::vector<Summit> summits = monitor.summits(time);
        peaks.watchAll(summits);
        times.push_back(time);
        rows.push_back(monitor.readRow(time, summits));
    }
    if (isOnlyCompared)
        return rows;
    for (const ReducedPeaks::Finding &finding : peaks.search(heartbeat)) {
        const Instant time = finding.time;
        peaks.seek(time);
        std::vector<Summit> summits = monitor.summits(time);
        if (const auto &own = finding.summit; own && own->value > summits[own->place.layer].value)
            summits[own->place.layer] = *own;
        monitor.readPeaks(time, summits);
        // A buried point may crest while the face's own fall is still too young to be read.
        if (!timeline.resolves(time - lastEdge(pass.study.problem, time)) &&
            monitor.peaks.ofSample().time != time.seconds())
            continue;
        const auto next =
            std::ranges::partition_point(times, [&](Instant other) { return time - other > 0; });
        auto place = rows.begin() + (next - times.begin());
        if (next == times.end() || *next - time > 0) {
            place = rows.emplace(place);
            times.insert(next, time);
        }
        *place = monitor.readRow(time, summits);
    }
    return rows;
}

/// A small mesh gains little from a second thread, which does better to take the coarser ones.
/// Equal sectors are left out, since their transforms must be planned on one thread.
bool buildsSideBySide(const Pass &pass)
{
    constexpr std::int64_t mostCells = 100'000;
    constexpr int mostThreads = 3; // With more, the coarser meshes would be the last to finish.
    const Grid &finest = pass.levels.finestGrid();
    const int threads = pass.backend.hostThreads();
    return pass.backend.isHost() && threads > 1 && threads <= mostThreads &&
           finest.ranks.size() == 1 && !finest.mesh.hasEqualSectors() &&
           finest.solved().cells() <= mostCells;
}

} // namespace

void Pass::beat(double fraction) const
{
    observer.progress(fraction);
    if (observer.poll() == RunObserver::Request::Stop)
        throw Cancelled();
}

HistoryRow Pass::firstRow() const
{
    return {.probes = std::vector<double>(study.problem.heatCase.probes.size())};
}

std::vector<ReducedSolution *> buildReducedSolutions(const Pass &pass)
{
    Hierarchy &levels = pass.levels;
    const int finest = levels.size() - 1;
    const auto build = [&](int level, Backend &backend, bool beats) {
        const std::vector<double> shifts =
            pass.study.shifts(pass.resolution, levels.multiple(level));
        double count = 0;
        const Heartbeat heartbeat = [&] {
            const double done = 1 - std::exp(-2 * count++ / static_cast<double>(shifts.size()));
            pass.beat(basisProgress *
                      std::lerp(levels.shareBefore(level), levels.shareBefore(level + 1), done));
        };
        return std::make_unique<ReducedSolution>(pass.study.problem, levels.grid(level), backend,
                                                 shifts, beats ? heartbeat : Heartbeat());
    };
    std::vector<std::unique_ptr<ReducedSolution>> built(levels.size());
    if (buildsSideBySide(pass)) {
        const int threads = pass.backend.hostThreads();
        std::future<void> coarser = std::async(std::launch::async, [&] {
            for (int level = 0; level < finest; ++level)
                built[level] = build(level, *makeCpuBackend(1), false);
        });
        built[finest] = build(finest, *makeCpuBackend(threads - 1), true);
        coarser.get();
    }
    std::vector<ReducedSolution *> solutions;
    for (int level = 0; level <= finest; ++level) {
        if (!built[level])
            built[level] = build(level, pass.backend, true);
        solutions.push_back(built[level].get());
        levels.solutions.push_back(std::move(built[level]));
    }
    return solutions;
}

HistoryRow runReducedPass(const Pass &pass)
{
    const HeatProblem &problem = pass.study.problem;
    ReducedPeaks peaks(problem, pass.study.timeline, pass.levels, buildReducedSolutions(pass),
                       pass.monitor);
    const std::vector<HistoryRow> rows =
        readHistory(pass, peaks, [&] { pass.beat(basisProgress); });
    for (const HistoryRow &row : rows)
        pass.observer.historyRow(row);

    const std::vector<double> &frames = problem.heatCase.run.frameTimes;
    for (int index = 0; index < std::ssize(frames); ++index) {
        pass.beat(std::lerp(basisProgress, 1.0, 1.0 * index / std::ssize(frames)));
        peaks.seek({frames[index]});
        pass.monitor.writeFrame(index, frames[index]);
    }
    return rows.back();
}

} // namespace beamheat
