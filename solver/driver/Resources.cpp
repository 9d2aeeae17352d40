#include "driver/Resources.h"

#include "driver/Streaming.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace beamheat {

int defaultThreads(const Communicator &ranks)
{
    const auto [cores, mine] = usableCores();
    const auto sharers =
        static_cast<double>(std::ranges::count(valueOfEachRank(ranks, mine), mine));

    const char *asked = std::getenv("OMP_NUM_THREADS");
    if (const long threads = asked ? std::strtol(asked, nullptr, 10) : 0; threads > 0)
        return static_cast<int>(std::min(threads, 4096L));
    const double share = std::min(cores / sharers, std::ceil(cpuQuota()) / ranks.localSize());
    return std::max(1, static_cast<int>(share));
}

std::int64_t defaultMemoryLimit(const Communicator &ranks, int threads,
                                std::optional<double> deviceShare)
{
    constexpr double usable = 0.8;
    const double mine = std::min({nodeMemory() / ranks.localSize(), roomInProcess(threads),
                                  deviceShare.value_or(std::numeric_limits<double>::infinity())});
    return static_cast<std::int64_t>(usable * std::max(0.0, -ranks.max(-mine)) * ranks.size());
}

} // namespace beamheat
