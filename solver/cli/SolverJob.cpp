#include "cli/SolverJob.h"

#include "cli/StopDeadline.h"
#include "cli/StopSignal.h"
#include "cli/Streaming.h"
#include "cli/Terminal.h"
#include "model/Errors.h"
#include "model/Text.h"
#include "store/Names.h"

namespace beamheat {

RunDescription descriptionOf(const Case &heatCase)
{
    const RunSettings &run = heatCase.run;
    RunDescription description{heatCase.title, heatCase.sample.initialTemperature, run.steady,
                               run.duration,
                               run.steady ? 1 : static_cast<int>(run.frameTimes.size())};
    for (const Probe &probe : heatCase.probes)
        description.probes.push_back(probe.name);
    return description;
}

void shareCase(SolverJob &job)
{
    if (job.ranks.size() == 1)
        return;
    std::string packed = job.ranks.rank() == 0 ? packBundle(job.loaded.bundle) : "";
    job.ranks.broadcast(packed);
    refuseAlike(job.ranks, [&] {
        if (job.ranks.rank() != 0)
            job.loaded = loadBundle(unpackBundle(packed));
    });
}

void readCaseFor(SolverJob &job, const RunOptions &options)
{
    const StopDeadline deadline;
    const Communicator &ranks = job.ranks;
    refuseAlike(ranks, [&] {
        if (ranks.rank() != 0)
            return;
        job.loaded = loadCase(options.caseFile, options.overrides);
        checkRunFolder(options.folder, options.force);
    });
    shareCase(job);
}

void createFolder(SolverJob &job, const RunOptions &options)
{
    const Communicator &ranks = job.ranks;
    if (ranks.max(stopWasSignalled() ? 1 : 0) > 0) {
        if (ranks.rank() == 0)
            printMessage("Cancelled before anything was written.");
        throw Cancelled();
    }
    refuseAlike(ranks, [&] {
        if (ranks.rank() != 0)
            return;
        RunFiles files = job.loaded.bundle.inputs;
        files[names::caseFile] = job.loaded.bundle.caseText;
        job.writer.emplace(RunWriter::create(options.folder, options.force, files));
    });
}

void recordOutcome(SolverJob &job, const std::function<void()> &work)
{
    try {
        const StopDeadline deadline(job.writer ? &*job.writer : nullptr);
        work();
    } catch (const Cancelled &) {
        if (job.writer) {
            job.writer->record(CancelledEvent{});
            printMessage("Cancelled. `beamheat-solver resume` goes on with " +
                         printable(job.writer->folder().string()));
        }
        throw;
    } catch (const std::exception &error) {
        if (job.writer)
            job.writer->fail(causeOf(error));
        throw;
    }
}

} // namespace beamheat
