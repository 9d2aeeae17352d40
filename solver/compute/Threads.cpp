#include "compute/Threads.h"

#include "platform/Subnormals.h"

#include <algorithm>
#include <atomic>
#include <exception>

namespace beamheat {
namespace {

void runWithoutSubnormals(const std::function<void(Team)> &job, Team team)
{
    const FlushSubnormals flush;
    job(team);
}

/// An exception may not leave a parallel region, so the first is kept until its end.
class FirstFailure
{
public:
    template <typename Job>
    void attempt(const Job &job)
    {
        try {
            job();
        } catch (...) {
            if (!m_hasFailed.exchange(true))
                m_failure = std::current_exception();
        }
    }
    bool hasFailed() const { return m_hasFailed; }
    void rethrow() const
    {
        if (m_failure)
            std::rethrow_exception(m_failure);
    }

private:
    std::atomic<bool> m_hasFailed = false;
    std::exception_ptr m_failure;
};

/// The largest team so far. OpenMP ends the threads that a smaller one leaves out, and starts them
/// again for the next. A process keeps one count of threads, so the team need never shrink.
int teamFor(int threads)
{
    thread_local int largest = 1;
    largest = std::max(largest, threads);
    return largest;
}

void handOnAfter(FirstFailure *baton, const std::function<void()> &job)
{
    const std::function<void()> kept = job;
#pragma omp task firstprivate(kept, baton) depend(inout : baton[0])
    {
        const FlushSubnormals flush;
        if (!baton->hasFailed())
            baton->attempt(kept);
    }
}

} // namespace

int usefulThreads(int threads, std::int64_t values)
{
    constexpr std::int64_t valuesWorthAThread = 2048;
    return static_cast<int>(std::clamp<std::int64_t>(values / valuesWorthAThread, 1, threads));
}

void inParallel(int threads, const std::function<void(Team)> &job)
{
    if (threads == 1)
        return runWithoutSubnormals(job, {});
    FirstFailure failure;
#pragma omp parallel for num_threads(teamFor(threads)) schedule(static, 1)
    for (int member = 0; member < threads; ++member)
        failure.attempt([&] { runWithoutSubnormals(job, {member, threads}); });
    failure.rethrow();
}

void inRelay(int threads, const std::function<void(const HandOn &)> &lead)
{
    const FlushSubnormals flush;
    if (threads == 1)
        return lead(runAtOnce);
    int handed = 0;
    FirstFailure failure;
    const HandOn handOn = [&](const std::function<void()> &job) {
        if (++handed % mostLagging == 0) {
#pragma omp taskwait
        }
        handOnAfter(&failure, job);
    };
#pragma omp parallel num_threads(teamFor(2))
#pragma omp master
    failure.attempt([&] { lead(handOn); });
    failure.rethrow();
}

} // namespace beamheat
