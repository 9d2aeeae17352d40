#pragma once

#include "platform/Machine.h"

#include <cstdint>
#include <optional>

namespace beamheat {

class Communicator;

/// This rank's share of the cores that it may run on, or OMP_NUM_THREADS. Collective.
int defaultThreads(const Communicator &ranks);

/// Bytes that a run may use over all ranks. Slabs are equal, so the rank with least decides.
/// `deviceShare` is this rank's part of its OpenCL device. Collective.
std::int64_t defaultMemoryLimit(const Communicator &ranks, int threads,
                                std::optional<double> deviceShare = {});

} // namespace beamheat
