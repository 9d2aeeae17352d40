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

} // namespace beamheat
