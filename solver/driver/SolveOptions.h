#pragma once

#include "compute/Devices.h"

#include <optional>

namespace beamheat {

enum class BackendKind { Auto, Cpu, OpenCl };

/// How to solve. None of it is part of the case, and `resume` may change all of it.
struct SolveOptions {
    BackendKind backend = BackendKind::Auto;
    std::optional<int> device;
    std::optional<Precision> precision;
    std::optional<int> threads;         ///< On each rank.
    std::optional<std::int64_t> memory; ///< Bytes over all ranks.
    double checkpointSeconds = 60;
};

struct RunOptions {
    std::string caseFile;
    std::vector<std::string> overrides;
    std::string folder;
    bool force = false;
    SolveOptions solve;
};

} // namespace beamheat
