#include "cli/StopDeadline.h"

#include "cli/Options.h"
#include "cli/StopSignal.h"
#include "cli/Terminal.h"
#include "model/Text.h"
#include "store/RunWriter.h"

#include <condition_variable>

namespace beamheat {
namespace {

/// False when the wait was cut short.
bool pauseFor(std::chrono::milliseconds time, const std::stop_token &over)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, over, time, [] { return false; });
    return !over.stop_requested();
}

void enforceDeadline(const std::stop_token &over, RunWriter *writer)
{
    using namespace std::chrono_literals;
    constexpr auto betweenLooks = 100ms;
    /// Long enough for the steps of a mesh of a million cells, which end in a checkpoint.
    constexpr auto grace = 2s;
    /// Another rank that ended first would take rank 0 down before its record.
    constexpr auto headStart = 500ms;

    while (!stopWasSignalled()) {
        if (!pauseFor(betweenLooks, over))
            return;
    }
    if (!pauseFor(writer ? grace : grace + headStart, over) || stopWasAnswered())
        return;
    try {
        if (writer && !writer->abandon())
            return;
    } catch (const std::system_error &error) {
        printMessage(std::string("error: ") + error.what());
    }
    if (writer)
        printMessage("Cancelled, with no new checkpoint. `beamheat-solver resume` goes on with " +
                     printable(writer->folder().string()));
    std::_Exit(ExitCancelled);
}

} // namespace

StopDeadline::StopDeadline(RunWriter *writer) : m_watch(enforceDeadline, writer) {}

} // namespace beamheat
