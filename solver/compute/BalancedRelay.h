#pragma once

#include "compute/Threads.h"

namespace beamheat {

/// Relays of one kind, each with a side job that either thread may take. It goes to the one that
/// had the less to do in the relay before.
class BalancedRelay
{
public:
    /// As `inRelay`. `aside` must share nothing with the rest.
    void run(int threads, const std::function<void(const HandOn &)> &lead,
             const std::function<void()> &aside);

private:
    bool m_isLeaderBusier = true;
};

} // namespace beamheat
