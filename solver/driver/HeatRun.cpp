#include "driver/HeatRun.h"

#include "driver/BackendChoice.h"
#include "driver/RunRecorder.h"
#include "driver/StopDeadline.h"
#include "driver/Streaming.h"
#include "model/BeamGeometry.h"
#include "optics/LensWarnings.h"
#include "optics/ThermalLens.h"
#include "store/History.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace beamheat {
namespace {

Summary summaryFor(const Case &heatCase, const SolverSetup &setup, const HeatResult &result,
                   double seconds)
{
    const RunDescription run = descriptionOf(heatCase);
    Summary summary{run.title,  setup, BEAMHEAT_VERSION, run.initialTemperature, run.steady, result,
                    run.probes, {},    seconds};
    for (const Beam &beam : heatCase.beams) {
        const Point2 widths = d4Sigma(beam);
        summary.beamWidths.push_back({widths.x, widths.y});
    }
    return summary;
}

std::optional<ResumePoint> shareCheckpoint(const SolverJob &job)
{
    std::string state = job.checkpoint ? nlohmann::json(job.checkpoint->header().state).dump() : "";
    job.ranks.broadcast(state);
    if (state.empty())
        return std::nullopt;
    const auto readField = [&job](int field, Slab part) {
        return streamFromRoot(job.ranks, part, [&](std::int64_t first, std::span<double> values) {
            job.checkpoint->read(field, first, values);
        });
    };
    ResumePoint resume{nlohmann::json::parse(state).get<CheckpointState>(), readField};
    std::string history = job.checkpoint ? job.checkpoint->header().history : "";
    job.ranks.broadcast(history);
    const RunDescription run = descriptionOf(job.loaded.heatCase);
    std::istringstream lines(history);
    for (std::string line; std::getline(lines, line);)
        if (const std::optional<HistoryRow> row = parseHistoryLine(line, run))
            resume.history.push_back(*row);
    return resume;
}

Engine engineFor(const SolverJob &job)
{
    const StopDeadline deadline;
    return prepareEngine(job.loaded.heatCase, job.options, job.ranks);
}

Summary solveOnce(SolverJob &job, const Engine &engine)
{
    const Case &heatCase = job.loaded.heatCase;
    if (job.writer)
        job.writer->startAttempt(descriptionOf(heatCase), engine.setup);
    if (job.checkpoint)
        job.writer->restore(job.checkpoint->header());
    const std::optional<ResumePoint> resume = shareCheckpoint(job);

    RunRecorder recorder(job);
    Warnings warnings = job.loaded.warnings;
    warnings.add(engine.warnings);
    for (const Notice &warning : warnings.notices())
        recorder.noticed(warning);
    HeatResult result = runHeat(heatCase, *engine.backend, job.ranks, engine.memoryLimit, recorder,
                                resume ? &*resume : nullptr);

    if (job.writer)
        result.warnings = job.writer->state().warnings;
    return summaryFor(heatCase, engine.setup, result, recorder.seconds());
}

Summary solveToTolerance(SolverJob &job, Engine engine)
{
    Summary summary = solveOnce(job, engine);
    if (!summary.result.limitedByRounding ||
        !fallBackToCpu(engine, job.loaded.heatCase, job.options, job.ranks))
        return summary;
    job.checkpoint.reset();
    return solveOnce(job, engine);
}

/// Rank 0 reads it back a few rings at a time.
std::optional<LensFigures> lensOfLastFrame(const SolverJob &job, const HeatResult &result)
{
    const Case &heatCase = job.loaded.heatCase;
    const std::map<int, FrameEvent> &frames = job.writer->state().frames;
    if (!makesLens(heatCase) || frames.empty())
        return std::nullopt;
    const FrameFile frame = openFrame(job.writer->folder(), frames.rbegin()->second);
    const double peakSoFar = result.peakTime <= frame.time() ? result.peak : 0;
    return lensFigures(heatCase, OpticalPath(heatCase, frame),
                       meltWarnings(heatCase, frame, peakSoFar));
}

Summary solveAndRecord(SolverJob &job, Engine engine)
{
    Summary summary;
    recordOutcome(job, [&] {
        summary = solveToTolerance(job, std::move(engine));
        if (!job.writer)
            return;
        summary.lens = lensOfLastFrame(job, summary.result);
        job.writer->finish(summary);
    });
    return summary;
}

} // namespace

Summary solveCase(const RunOptions &options, const Communicator &ranks, JobListener &listener)
{
    SolverJob job{ranks, listener, options.solve};
    readCaseFor(job, options);
    Engine engine = engineFor(job);
    createFolder(job, options);
    return solveAndRecord(job, std::move(engine));
}

Summary resumeCase(SolverJob &job)
{
    return solveAndRecord(job, engineFor(job));
}

} // namespace beamheat
