#include "store/RunReader.h"

#include "store/Damage.h"
#include "store/History.h"
#include "store/LineFollower.h"
#include "store/Names.h"

#include <fmt/format.h>

#include <algorithm>

namespace beamheat {

namespace {

struct StateChange {
    RunState &state;

    void operator()(const StartedEvent &event) const
    {
        state.status = RunStatus::Running;
        state.run = event.run;
        state.setup = event.setup;
        state.files = event.files;
        state.failure.clear();
        state.warnings = {};
    }
    void operator()(const PassEvent &event) const
    {
        state.pass = event;
        state.progress = {event.pass};
    }
    void operator()(const PassDoneEvent &event) const
    {
        state.lastPassDone = event;
        state.progress = {event.pass, 1, 0};
    }
    void operator()(const ProgressEvent &event) const { state.progress = event; }
    void operator()(const FrameEvent &event) const { state.frames[event.index] = event; }
    void operator()(const WarningEvent &event) const
    {
        state.warnings.add(event.text, event.notice);
    }
    void operator()(const DoneEvent &) const { state.status = RunStatus::Done; }
    void operator()(const FailedEvent &event) const
    {
        state.status = RunStatus::Failed;
        state.failure = event.message;
    }
    void operator()(const CancelledEvent &) const { state.status = RunStatus::Cancelled; }
    void operator()(const SweepPoint &point) const { state.points[point.index] = point; }
    void operator()(const SafePower &safe) const { state.safePower = safe; }
    void operator()(const FitResult &fit) const { state.fit = fit; }
    void operator()(const StressPlan &plan) const
    {
        state.stressPlan = plan;
        state.run.frames = std::max(1, static_cast<int>(plan.frameTimes.size()));
    }
    void operator()(const CheckpointEvent &) const {}
    void operator()(const UnknownEvent &) const {}
};

std::optional<File> eventsFileOf(const std::filesystem::path &folder)
{
    std::error_code ignored;
    const auto path = folder / names::events;
    if (!std::filesystem::is_regular_file(std::filesystem::symlink_status(path, ignored)))
        return std::nullopt;
    return File::openIfThere(path);
}

} // namespace

void RunState::apply(const Event &event)
{
    if (event.seq <= seq)
        return;
    if (event.seq != seq + 1)
        throw DamagedEvents(fmt::format("record {} is missing or cannot be read", seq + 1));
    seq = event.seq;
    attempt = event.attempt;
    std::visit(StateChange{*this}, event.body);
}

void RunState::follow(std::string_view line, const std::function<void(const Event &)> &first)
{
    const std::optional<Event> event = parseEvent(line);
    if (!event || event->seq <= seq)
        return;
    if (first)
        first(*event);
    apply(*event);
}

Summary readSummary(const std::filesystem::path &folder)
{
    return parseSummary(File(folder / names::summary, File::Mode::Read).text());
}

std::int64_t replayEvents(const std::filesystem::path &folder, RunState &state)
{
    LineFollower lines(folder / names::events);
    lines.read([&](std::string_view line) { state.follow(line); });
    return lines.offset();
}

struct RunReader::Private {
    explicit Private(std::filesystem::path path) : folder(std::move(path)) {}

    void readEvents(Changes &changes);
    void readHistory(Changes &changes);

    std::filesystem::path folder;
    LineFollower eventLines{folder / names::events};
    LineFollower historyLines{folder / names::history};
    RunState state;
    std::vector<HistoryRow> history;
    std::optional<Summary> summary;
};

void RunReader::Private::readEvents(Changes &changes)
{
    const auto note = [&](const Event &event) {
        if (const auto *started = std::get_if<StartedEvent>(&event.body);
            started && started->run.sweep)
            throw InputError(
                fmt::format("{} holds a {}, which keeps no fields. Its results are in {}.",
                            folder.string(), started->run.sweep->isFit() ? "fit" : "sweep",
                            started->run.sweep->isFit() ? names::summary : names::points));
        // Read before the status changes, so that no caller finds Done without it.
        if (std::holds_alternative<DoneEvent>(event.body))
            summary = readSummary(folder);
        if (const auto *frame = std::get_if<FrameEvent>(&event.body))
            changes.frames.push_back(frame->index);
        changes.events.push_back(event);
    };
    eventLines.read([&](std::string_view line) { state.follow(line, note); });
    std::ranges::sort(changes.frames);
    changes.frames.erase(std::ranges::unique(changes.frames).begin(), changes.frames.end());
}

void RunReader::Private::readHistory(Changes &changes)
{
    if (historyLines.wasReplaced()) {
        history.clear();
        changes.historyReplaced = changes.historyGrew = true;
    }
    historyLines.read([&](std::string_view line) {
        if (std::optional<HistoryRow> row = parseHistoryLine(line, state.run)) {
            history.push_back(std::move(*row));
            changes.historyGrew = true;
        } else if (historyLines.offset() > 0 && !line.empty() && line != "\r") {
            throw InputError(fmt::format("{} is damaged: its row {} is not a full row of numbers. "
                                         "Remove the file to open the run without its history.",
                                         (folder / names::history).string(), history.size() + 1));
        }
    });
}

RunReader::RunReader(std::filesystem::path folder)
    : m_private(std::make_unique<Private>(std::move(folder)))
{
}

RunReader::RunReader(RunReader &&) noexcept = default;
RunReader &RunReader::operator=(RunReader &&) noexcept = default;
RunReader::~RunReader() = default;

RunReader::Changes RunReader::poll()
{
    Changes changes;
    if (m_private->eventLines.wasReplaced()) {
        *m_private = Private(m_private->folder);
        changes.runReplaced = changes.historyReplaced = changes.historyGrew = true;
    }
    // In this order, the history is never behind the events.
    m_private->readEvents(changes);
    if (m_private->state.status != RunStatus::Waiting)
        m_private->readHistory(changes);
    return changes;
}

const std::filesystem::path &RunReader::folder() const
{
    return m_private->folder;
}

const RunState &RunReader::state() const
{
    return m_private->state;
}

const std::vector<HistoryRow> &RunReader::history() const
{
    return m_private->history;
}

const std::optional<Summary> &RunReader::summary() const
{
    return m_private->summary;
}

bool holdsRun(const std::filesystem::path &folder)
{
    // A solver makes this file first, so one that was killed at once leaves it empty or cut short.
    constexpr std::string_view opening = R"({"seq":1,"type":"started","attempt":1,"format":)";
    const std::optional<File> events = eventsFileOf(folder);
    return events && opening.starts_with(events->text(0, std::ssize(opening)));
}

bool isBeingWritten(const std::filesystem::path &folder)
{
    const std::optional<File> events = eventsFileOf(folder);
    return events && events->isLocked();
}

bool canResume(const std::filesystem::path &folder)
{
    if (!holdsRun(folder) || isBeingWritten(folder))
        return false;
    RunState state;
    replayEvents(folder, state);
    return state.status != RunStatus::Waiting && state.status != RunStatus::Done;
}

void requireStoredCase(const std::filesystem::path &folder, const RunState &state)
{
    for (const auto &[name, checksum] : state.files) {
        const std::optional<File> file = File::openIfThere(folder / name);
        if (!file || file->checksum(file->size()) != checksum)
            throw InputError(fmt::format("{} has been changed or removed since it was solved. Put "
                                         "it back, or solve it again.",
                                         (folder / name).string()));
    }
}

FrameFile openFrame(const std::filesystem::path &folder, const FrameEvent &frame, FrameCheck check)
{
    const std::filesystem::path path = folder / frame.file;
    if (!isFrameName(frame.file) || std::filesystem::is_symlink(folder / names::frames) ||
        std::filesystem::is_symlink(path))
        throw InputError(fmt::format("{} leads out of the run's folder.", path.string()));
    const File file(path, File::Mode::Read);
    if (file.size() != frame.size)
        throw InputError(fmt::format("{} is damaged: it has {} bytes, and the run wrote {}.",
                                     path.string(), file.size(), frame.size));
    if (check == FrameCheck::Checksum && file.checksum(frame.size) != frame.checksum)
        throw InputError(fmt::format(
            "{} is damaged: its checksum is not the one that the run wrote.", path.string()));
    FrameFile opened(path);
    const Mesh &mesh = opened.mesh();
    const std::array<int, 3> cells{mesh.rings(), mesh.sectors, mesh.slices()};
    const auto inside = [](int index, int count) { return index >= 0 && index < count; };
    if (cells != frame.cells || opened.time() != frame.time ||
        !std::ranges::equal(frame.peakCell, cells, inside))
        throw InputError(
            fmt::format("{} is not the frame that its record describes.", path.string()));
    return opened;
}

} // namespace beamheat
