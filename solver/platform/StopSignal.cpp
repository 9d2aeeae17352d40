#include "platform/StopSignal.h"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>

namespace beamheat {

namespace {

/// In milliseconds; negative until then. A signal handler can reach only static storage.
std::atomic<std::int64_t> firstStopSignalAt{-1};
std::atomic<bool> stopIsAnswered{false};
std::atomic<bool> stopSignalsAreCaught{false};

void onStopSignal(int)
{
    // `timeout` sends one request twice, to the process and to its group.
    constexpr std::int64_t echoMilliseconds = 200;
    timespec clock{};
    ::clock_gettime(CLOCK_MONOTONIC, &clock);
    const std::int64_t now = clock.tv_sec * 1000 + clock.tv_nsec / 1'000'000;
    std::int64_t first = -1;
    if (!firstStopSignalAt.compare_exchange_strong(first, now) && now - first > echoMilliseconds)
        std::_Exit(stoppedStatus);
}

void stopOn(int signal)
{
    struct sigaction action{};
    action.sa_handler = onStopSignal;
    action.sa_flags = SA_RESTART;
    ::sigaction(signal, &action, nullptr);
}

} // namespace

void catchStopSignals()
{
    for (const int signal : {SIGTERM, SIGINT, SIGUSR1})
        stopOn(signal);
    struct sigaction hangUp{};
    ::sigaction(SIGHUP, nullptr, &hangUp);
    if (hangUp.sa_handler != SIG_IGN) // As nohup leaves it.
        stopOn(SIGHUP);
    stopSignalsAreCaught = true;
}

void keepStopSignals()
{
    if (stopSignalsAreCaught)
        stopOn(SIGUSR1);
}

bool stopWasSignalled()
{
    return firstStopSignalAt >= 0;
}

void answerStop()
{
    stopIsAnswered = true;
}

bool stopWasAnswered()
{
    return stopIsAnswered;
}

} // namespace beamheat
