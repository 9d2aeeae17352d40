#include "driver/SolverJob.h"

#include "compute/Devices.h"
#include "driver/StopDeadline.h"
#include "driver/Streaming.h"
#include "platform/StopSignal.h"
#include "store/Names.h"
#include "text/Errors.h"

#include <future>

#include <fmt/format.h>

namespace beamheat {
namespace {

/// A checkpoint that cannot be used costs time, never the run.
void takeUpCheckpoint(SolverJob &job)
{
    const std::filesystem::path &folder = job.writer->folder();
    try {
        job.checkpoint = Checkpoint::open(folder);
        if (!job.checkpoint)
            job.listener.message("The run has no checkpoint, so it starts over.");
        else
            job.checkpoint->requireUsable(folder);
    } catch (const Checkpoint::Unusable &reason) {
        job.checkpoint.reset();
        job.listener.message(
            fmt::format("The checkpoint cannot be used: {}. The run starts over.", reason.what()));
    }
}

} // namespace

RunDescription descriptionOf(const Case &heatCase)
{
    const RunSettings &run = heatCase.run;
    RunDescription description{heatCase.title, heatCase.sample.initialTemperature, run.steady,
                               run.duration,
                               static_cast<int>(run.hasFrequencies() ? run.frequencies.size()
                                                : run.steady         ? 1
                                                                     : run.frameTimes.size())};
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
        // Each takes a tenth of a small run. If BLAS is missing, its first call says so.
        const std::future<void> blas = std::async(std::launch::async, stopBlasThreads);
        job.loaded = loadCase(options.caseFile, options.overrides);
        checkRunFolder(options.folder, options.force);
        blas.wait();
    });
    shareCase(job);
}

void createFolder(SolverJob &job, const RunOptions &options)
{
    const Communicator &ranks = job.ranks;
    if (ranks.max(stopWasSignalled() ? 1 : 0) > 0) {
        if (ranks.rank() == 0)
            job.listener.message("Cancelled before anything was written.");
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

StoredWork reopenFolder(SolverJob &job, const std::filesystem::path &folder)
{
    StoredWork work = StoredWork::Finished;
    refuseAlike(job.ranks, [&] {
        if (job.ranks.rank() != 0)
            return;
        job.writer.emplace(RunWriter::reopen(folder));
        if (job.writer->state().status == RunStatus::Done) {
            job.writer->tidy(); // Its solver may have been killed while it did.
            return;
        }
        RunFiles files = job.writer->storedFiles();
        const std::string caseText = files[names::caseFile];
        files.erase(names::caseFile);
        job.loaded = loadBundle({caseText, files});
        const std::optional<SweepPlan> &plan = job.writer->state().run.sweep;
        work = !plan ? StoredWork::Run : plan->isFit() ? StoredWork::Fit : StoredWork::Sweep;
        if (work == StoredWork::Run)
            takeUpCheckpoint(job);
    });
    work = static_cast<StoredWork>(valueOfEachRank(job.ranks, static_cast<int>(work)).front());
    if (work != StoredWork::Finished)
        shareCase(job);
    return work;
}

std::string causeOf(const std::exception &error)
{
    if (dynamic_cast<const std::bad_alloc *>(&error))
        return "out of memory. Set a lower limit with --memory, or use more nodes";
    return error.what();
}

void recordOutcome(SolverJob &job, const std::function<void()> &work)
{
    try {
        const StopDeadline deadline(job.writer ? &*job.writer : nullptr, &job.listener);
        work();
    } catch (const Cancelled &) {
        if (job.writer) {
            job.writer->record(CancelledEvent{});
            job.listener.cancelled(job.writer->folder(), false);
        }
        throw;
    } catch (const std::exception &error) {
        if (job.writer)
            job.writer->fail(causeOf(error));
        throw;
    }
}

} // namespace beamheat
