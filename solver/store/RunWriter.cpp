#include "store/RunWriter.h"

#include "store/Damage.h"
#include "store/History.h"
#include "store/Names.h"
#include "store/SweepTable.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <set>
#include <utility>

namespace beamheat {

namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuseBusyFolder(const fs::path &folder)
{
    throw InputError(fmt::format(
        "Another solver is writing {}. Wait for it or stop it, or choose another folder.",
        folder.string()));
}

File lockedEvents(const fs::path &folder, File::Mode mode)
{
    try {
        if (mode == File::Mode::CreateNew)
            fs::create_directories(folder);
        File events(folder / names::events, mode);
        if (!events.tryLock() || !events.isStillAtPath())
            refuseBusyFolder(folder);
        return events;
    } catch (const std::system_error &error) {
        if (error.code() == std::errc::file_exists)
            refuseBusyFolder(folder);
        if (error.code() == std::errc::no_space_on_device || error.code().value() == EDQUOT)
            throw;
        throw InputError(fmt::format("Cannot write to {}: {}. Choose another folder.",
                                     folder.string(), error.code().message()));
    }
}

/// What is written or removed through a link would land outside the run.
void refuseLinksIn(const fs::path &folder)
{
    for (const char *name : {names::frames, names::inputs, names::checkpointFolder}) {
        if (fs::is_symlink(folder / name))
            throw InputError(fmt::format("{} is a link. Put the folder itself in its place.",
                                         (folder / name).string()));
    }
}

bool isOurFrameFile(std::string_view name)
{
    if (name.ends_with(names::pendingSuffix))
        name.remove_suffix(std::string_view(names::pendingSuffix).size());
    std::string pattern; // With each number as one #.
    for (const char c : name) {
        if (c < '0' || c > '9')
            pattern += c;
        else if (!pattern.ends_with('#'))
            pattern += '#';
    }
    return pattern == "#-a#-e#.h#" && name.ends_with(".h5");
}

void removeFramesBut(const fs::path &folder, const std::map<int, FrameEvent> &kept)
{
    std::set<fs::path> keptNames;
    for (const auto &[index, frame] : kept)
        keptNames.insert(fs::path(frame.file).filename());
    std::error_code ignored;
    for (const auto &entry : fs::directory_iterator(folder / names::frames, ignored)) {
        const fs::path name = entry.path().filename();
        if (isOurFrameFile(name.string()) && !keptNames.contains(name))
            fs::remove(entry.path(), ignored);
    }
}

void removeWithPending(const fs::path &path)
{
    fs::remove(path);
    fs::remove(path.string() + names::pendingSuffix);
}

void removeCheckpoint(const fs::path &folder)
{
    removeWithPending(folder / names::checkpoint);
    std::error_code notEmpty;
    fs::remove(folder / names::checkpointFolder, notEmpty);
}

/// Leaves the case and its inputs, which may be what the new run was read from.
File clearRun(const fs::path &folder, RunState &earlier)
{
    const File held = lockedEvents(folder, File::Mode::Update);
    try {
        replayEvents(folder, earlier);
    } catch (const DamagedEvents &) {
        earlier.files.clear(); // Such a run may be replaced too, but its word removes no input.
    }
    PendingFile fresh(folder / names::events);
    fresh.file().tryLock();
    File events = fresh.commit();
    removeWithPending(folder / names::summary);
    removeWithPending(folder / names::history);
    if (earlier.run.sweep)
        removeWithPending(folder / names::points);
    removeCheckpoint(folder);
    removeFramesBut(folder, {});
    return events;
}

bool staysWithin(const fs::path &folder, const std::string &name)
{
    return fs::weakly_canonical(folder / name) == fs::canonical(folder) / name;
}

void requireFinite(const HeatResult &result)
{
    double sum = result.scale + result.peak + result.peakTime + result.energy.incident +
                 result.energy.residual();
    for (const double probe : result.probes)
        sum += probe;
    if (!std::isfinite(sum))
        throw std::runtime_error("the result is not a finite number");
}

} // namespace

void checkRunFolder(const fs::path &folder, bool force)
{
    std::error_code error;
    const fs::file_status status = fs::status(folder, error);
    if (folder.empty())
        throw InputError("The output folder has no name. Give one after -o.");
    if (!fs::exists(status))
        return;
    if (!fs::is_directory(status))
        throw InputError(fmt::format("{} is a file. Name a new folder after -o.", folder.string()));
    if (fs::is_empty(folder, error))
        return;
    if (error)
        throw InputError(fmt::format("Cannot read {}: {}. Choose another folder.", folder.string(),
                                     error.message()));
    if (!holdsRun(folder))
        throw InputError(fmt::format("{} is not empty and holds no run, so it is never replaced. "
                                     "Name a new or empty folder after -o.",
                                     folder.string()));
    if (isBeingWritten(folder))
        refuseBusyFolder(folder);
    if (!force)
        throw InputError(fmt::format(
            "{} already holds a run. Add --force to replace it, or name another folder.",
            folder.string()));
    refuseLinksIn(folder);
}

RunWriter::RunWriter(fs::path folder, File events)
    : m_folder(std::move(folder)), m_events(std::move(events))
{
}

RunWriter RunWriter::create(const fs::path &folder, bool force, const RunFiles &files)
{
    for (const auto &[name, bytes] : files) {
        if (!isInputName(name))
            throw std::logic_error(name + " cannot be a file of a run folder");
    }
    checkRunFolder(folder, force);
    RunState earlier;
    RunWriter writer(folder, force && holdsRun(folder)
                                 ? clearRun(folder, earlier)
                                 : lockedEvents(folder, File::Mode::CreateNew));
    fs::create_directory(folder / names::frames);
    // In reverse, case.toml comes after the files that it names.
    for (auto file = files.rbegin(); file != files.rend(); ++file) {
        const auto &[name, bytes] = *file;
        fs::create_directories((folder / name).parent_path());
        replaceFile(folder / name, bytes);
        writer.m_state.files[name] = checksumOf(bytes);
    }
    for (const auto &[name, checksum] : earlier.files) {
        if (files.contains(name) || !staysWithin(folder, name))
            continue;
        const std::optional<File> file = File::openIfThere(folder / name);
        if (file && file->checksum(file->size()) == checksum) // An edited one is the user's.
            fs::remove(folder / name);
    }
    return writer;
}

RunWriter RunWriter::reopen(const fs::path &folder)
{
    if (!holdsRun(folder))
        throw InputError(fmt::format(
            "{} holds no run. Name the folder that `run` was given after -o.", folder.string()));
    refuseLinksIn(folder);
    RunWriter writer(folder, lockedEvents(folder, File::Mode::Update));
    writer.m_wholeEventBytes = replayEvents(folder, writer.m_state);
    if (writer.m_state.status == RunStatus::Waiting)
        throw InputError(fmt::format("The run in {} ended before its case was stored. Start it "
                                     "again with `run --force`.",
                                     folder.string()));
    return writer;
}

RunFiles RunWriter::storedFiles() const
{
    RunFiles files;
    for (const auto &[name, checksum] : m_state.files) {
        const std::optional<File> file = File::openIfThere(m_folder / name);
        if (file)
            files[name] = file->text();
        if (!file || checksumOf(files[name]) != checksum)
            throw InputError(
                fmt::format("{} has been {} since the run began, so the run cannot go on. "
                            "Put it back, or start again with `run --force`.",
                            (m_folder / name).string(), file ? "changed" : "removed"));
    }
    return files;
}

void RunWriter::startAttempt(const RunDescription &run, const SolverSetup &setup)
{
    if (m_wholeEventBytes > 0)
        m_events.truncate(m_wholeEventBytes);
    fs::remove(m_folder / names::summary); // Of an attempt that was killed before its last record.
    fs::create_directory(m_folder / names::frames);
    append({m_state.seq + 1, m_state.attempt + 1,
            StartedEvent{run, setup, BEAMHEAT_VERSION, m_state.files}});
}

void RunWriter::restore(const CheckpointHeader &checkpoint)
{
    m_history = replaceFile(m_folder / names::history, checkpoint.history);
    for (const FrameEvent &frame : checkpoint.frames) {
        if (m_state.frames[frame.index].file != frame.file)
            record(frame);
    }
}

void RunWriter::startPass(const PassEvent &pass)
{
    if (!pass.resumed || !m_history) {
        m_newHistory.clear();
        m_history = replaceFile(m_folder / names::history, historyHeader(m_state.run));
    }
    record(pass);
}

void RunWriter::append(const Event &event)
{
    const std::scoped_lock lock(*m_recording);
    m_events.append(eventLine(event));
    m_wholeEventBytes = 0;
    m_state.apply(event);
}

void RunWriter::record(const EventBody &body)
{
    flushHistory();
    append({m_state.seq + 1, m_state.attempt, body});
}

void RunWriter::addHistory(const HistoryRow &row)
{
    if (!m_history || row.probes.size() != m_state.run.probes.size())
        throw std::logic_error("a row of history comes before its pass, or lacks a probe");
    m_newHistory += historyLine(row, m_state.run);
    if (m_newHistory.size() > 1 << 16)
        flushHistory();
}

void RunWriter::flushHistory()
{
    if (m_newHistory.empty())
        return;
    m_history->append(m_newHistory);
    m_newHistory.clear();
}

FrameWriter RunWriter::beginFrame(int index, double time, const Mesh &mesh,
                                  const std::vector<NamedField> &toCome) const
{
    // The number of the frame's own record keeps any two names apart.
    FrameEvent name{
        index, time,
        fmt::format("{}/{:05}-a{}-e{}.h5", names::frames, index, m_state.attempt, m_state.seq + 1)};
    name.pass = m_state.pass.pass;
    return {m_folder, std::move(name), m_state.run.initialTemperature, mesh, m_lastFrame, toCome};
}

void RunWriter::commit(FrameWriter &frame)
{
    const FrameEvent event = frame.commit();
    m_lastFrame = frame.output();
    record(event);
    m_unsyncedFrames.push_back(event.file);
}

CheckpointWriter RunWriter::beginCheckpoint(const CheckpointState &state,
                                            const std::vector<std::int64_t> &fieldSizes)
{
    flushHistory();
    CheckpointHeader header{BEAMHEAT_VERSION, state, fieldSizes,
                            m_history ? m_history->text() : historyHeader(m_state.run)};
    for (const auto &[index, frame] : m_state.frames)
        header.frames.push_back(frame);
    return {m_folder, header};
}

void RunWriter::commit(CheckpointWriter &checkpoint)
{
    // Waiting for the disk guards against a power cut, and is worth it only for work of some
    // length.
    const bool durable = m_state.attempt > 1 ||
                         std::chrono::steady_clock::now() - m_opened > std::chrono::seconds(10);
    if (durable) {
        for (const std::string &name : std::exchange(m_unsyncedFrames, {}))
            File(m_folder / name, File::Mode::Read).sync();
        m_events.sync();
    }
    checkpoint.commit(durable);
    record(CheckpointEvent{});
}

void RunWriter::finish(const Summary &summary)
{
    requireFinite(summary.result);
    flushHistory();
    if (m_history)
        m_history->flush();
    conclude(summaryText(summary), summary.converged());
}

void RunWriter::writePoints()
{
    replaceFile(m_folder / names::points, sweepCsv(m_state));
}

void RunWriter::finishSweep()
{
    if (!m_state.fit)
        writePoints();
    conclude(sweepSummaryText(m_state), sweepConverged(m_state));
}

void RunWriter::conclude(const std::string &summary, std::optional<bool> converged)
{
    m_events.flush();
    replaceFile(m_folder / names::summary, summary);
    try {
        record(DoneEvent{converged});
    } catch (...) {
        fs::remove(m_folder / names::summary);
        throw;
    }
    tidy();
}

void RunWriter::tidy()
{
    assert(m_state.status == RunStatus::Done);
    removeFramesBut(m_folder, m_state.frames);
    removeCheckpoint(m_folder);
}

bool RunWriter::abandon()
{
    std::unique_lock lock(*m_recording);
    if (m_state.status == RunStatus::Done)
        return false;
    if (m_state.status == RunStatus::Running && m_wholeEventBytes == 0)
        m_events.append(eventLine({m_state.seq + 1, m_state.attempt, CancelledEvent{}}));
    lock.release();
    return true;
}

void RunWriter::fail(const std::string &message) noexcept
{
    try {
        // Not before this attempt's first record, nor after the run's last.
        if (m_state.status == RunStatus::Running && m_wholeEventBytes == 0)
            append({m_state.seq + 1, m_state.attempt, FailedEvent{message}});
    } catch (const std::exception &) {
        m_state.status = RunStatus::Failed;
    }
}

} // namespace beamheat
