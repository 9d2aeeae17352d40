#include "driver/StopDeadline.h"

#include "driver/JobListener.h"
#include "platform/StopSignal.h"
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

void enforceDeadline(const std::stop_token &over, RunWriter *writer, JobListener *listener)
{
    using namespace std::chrono_literals;
    constexpr auto betweenLooks = 100ms;
    /// Long enough for the steps of a mesh of a million cells, which end in a checkpoint.
    constexpr auto grace = 2s;
    /// Another rank that ended first would take rank 0 down before its record.
    constexpr auto headStart = 500ms;

    while (!stopWasSignalled()) {
        keepStopSignals();
        if (!pauseFor(betweenLooks, over))
            return;
    }
    if (!pauseFor(writer ? grace : grace + headStart, over) || stopWasAnswered())
        return;
    try {
        if (writer && !writer->abandon())
            return;
    } catch (const std::system_error &error) {
        if (listener)
            listener->message(std::string("error: ") + error.what());
    }
    if (writer && listener)
        listener->cancelled(writer->folder(), true);
    std::_Exit(stoppedStatus);
}

} // namespace

StopDeadline::StopDeadline(RunWriter *writer, JobListener *listener)
    : m_watch(enforceDeadline, writer, listener)
{
}

} // namespace beamheat
