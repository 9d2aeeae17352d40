#pragma once

#include <cstdint>
#include <functional>

namespace beamheat {

/// One of the threads that share a job.
struct Team {
    int member = 0;
    int size = 1;

    std::int64_t begin(std::int64_t count) const { return count * member / size; }
    std::int64_t end(std::int64_t count) const { return count * (member + 1) / size; }
};

/// How many of `threads` pay on a job that touches `values`.
int usefulThreads(int threads, std::int64_t values);

/// Runs `job` once for each member of a team of `threads`. If any throws, the first exception
/// is thrown again when all have ended. Subnormal numbers, which fill a field far from its heat and
/// are very slow, are zero within it.
void inParallel(int threads, const std::function<void(Team)> &job);

using HandOn = std::function<void(const std::function<void()> &)>;
/// A HandOn for where no other thread is to take the job.
inline void runAtOnce(const std::function<void()> &job)
{
    job();
}
/// Of the jobs of a relay. Each may hold a few fields until it has run.
constexpr int mostLagging = 16;
/// Runs `lead`, and the jobs that it hands on, in their order. With two `threads` or more they run
/// beside it, and may lag. It returns when all are done. The rest is as for `inParallel`.
void inRelay(int threads, const std::function<void(const HandOn &)> &lead);

} // namespace beamheat
