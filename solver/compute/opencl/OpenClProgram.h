#pragma once

#include "compute/opencl/LaunchShape.h"

#include <functional>
#include <optional>

namespace beamheat {

/// How a row of a kernel is spread over work items.
enum class LaneLayout {
    ForDevice, ///< Wide on a GPU, else narrow.
    Narrow,    ///< One work item loops over it.
    Wide       ///< Neighbouring work items take neighbouring values.
};

/// The text of all kernels, with its definitions. `group` is the most items in a wide group.
std::string openClProgram(Precision precision, bool wide, std::int64_t group = 256);

/// For trying a GPU's launches on another device, and watching them.
struct OpenClTrial {
    std::optional<int> units; ///< In place of the device's own compute units.
    std::function<void(const std::string &kernel, const LaunchShape &)> launched;
    std::function<void(std::size_t values)> waited; ///< For each read or write.
};

std::shared_ptr<Backend> makeOpenClBackend(int device, Precision precision, LaneLayout layout,
                                           const OpenClTrial &trial = {}, int hostThreads = 1);

} // namespace beamheat
