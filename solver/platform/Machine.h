#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace beamheat {

/// Bytes that this node can give without swapping or passing a control group's limit.
/// /proc and /sys are looked for below `root`.
double nodeMemory(const std::filesystem::path &root = "/");

/// The cores' worth of time that control groups allow; infinite without a quota.
double cpuQuota(const std::filesystem::path &root = "/");

/// Bytes that a process of so many threads may still take under `ulimit -v` or `ulimit -d`.
double roomInProcess(int threads);

/// Its model, or nothing where the system does not say.
std::string processorName();

struct CoreSet {
    double count = 0;
    /// Below 2^53, and the same for processes that may run on the same cores of the same host.
    std::int64_t identity = 0;
};

/// The cores that this process may run on.
CoreSet usableCores();

} // namespace beamheat
