#pragma once

#include "parallel/Communicator.h"
#include "parallel/Slab.h"

#include <functional>

// Between rank 0, which alone touches files, and the others. All are collective.
namespace beamheat {

/// Runs `step` on this rank. An InputError from any rank's is thrown on all.
void refuseAlike(const Communicator &ranks, const std::function<void()> &step);

/// Exact below 2^53.
std::vector<std::int64_t> valueOfEachRank(const Communicator &ranks, std::int64_t mine);

/// On rank 0, `take` gets all ranks' values in their order, in pieces of a few megabytes that are
/// multiples of `unit`.
void streamToRoot(const Communicator &ranks, std::span<const double> mine, std::int64_t unit,
                  const std::function<void(std::span<const double>)> &take);

/// Gives each rank the `part` that it asks for. On rank 0, `fill` supplies each piece.
std::vector<double>
streamFromRoot(const Communicator &ranks, Slab part,
               const std::function<void(std::int64_t first, std::span<double>)> &fill);

} // namespace beamheat
