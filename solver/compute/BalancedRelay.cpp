#include "compute/BalancedRelay.h"

#include <chrono>

namespace beamheat {
namespace {

std::chrono::steady_clock::duration timeOf(const std::function<void()> &job)
{
    const auto began = std::chrono::steady_clock::now();
    job();
    return std::chrono::steady_clock::now() - began;
}

} // namespace

void BalancedRelay::run(int threads, const std::function<void(const HandOn &)> &lead,
                        const std::function<void()> &aside)
{
    std::chrono::steady_clock::duration leading{};
    std::chrono::steady_clock::duration waiting{};
    std::chrono::steady_clock::duration following{};
    inRelay(threads, [&](const HandOn &handOn) {
        const HandOn timed = [&](const std::function<void()> &job) {
            waiting += timeOf([&] { handOn([&following, job] { following += timeOf(job); }); });
        };
        if (m_isLeaderBusier)
            handOn(aside);
        leading = timeOf([&] { lead(timed); });
        if (!m_isLeaderBusier)
            aside();
    });
    m_isLeaderBusier = leading - waiting > following;
}

} // namespace beamheat
