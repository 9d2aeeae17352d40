#include "compute/Threads.h"

#include "platform/Subnormals.h"

#include <algorithm>

namespace beamheat {
namespace {

void runWithoutSubnormals(const std::function<void(Team)> &job, Team team)
{
    const FlushSubnormals flush;
    job(team);
}

void handOnAfter([[maybe_unused]] const int *baton, const std::function<void()> &job)
{
    const std::function<void()> kept = job;
#pragma omp task firstprivate(kept) depend(inout : baton[0])
    {
        const FlushSubnormals flush;
        kept();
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
#pragma omp parallel for num_threads(threads) schedule(static, 1)
    for (int member = 0; member < threads; ++member)
        runWithoutSubnormals(job, {member, threads});
}

void inRelay(int threads, const std::function<void(const HandOn &)> &lead)
{
    const FlushSubnormals flush;
    if (threads == 1)
        return lead(runAtOnce);
    int handed = 0;
    const HandOn handOn = [&handed](const std::function<void()> &job) {
        if (++handed % mostLagging == 0) {
#pragma omp taskwait
        }
        handOnAfter(&handed, job);
    };
#pragma omp parallel num_threads(2)
#pragma omp master
    lead(handOn);
}

} // namespace beamheat
