#pragma once

#include "driver/SolveOptions.h"
#include "heat/Simulation.h"
#include "store/Events.h"

namespace beamheat {

constexpr const char *openClAdvice =
    "Install your GPU's OpenCL driver (on Debian: nvidia-opencl-icd, mesa-opencl-icd or "
    "intel-opencl-icd), or pocl-opencl-icd to run OpenCL on the CPU. Each needs libOpenCL.so.1 "
    "(ocl-icd-libopencl1).";

/// Whether a GPU would repay the seconds that it takes to start.
bool gainsFromGpu(const RunPlan &plan, bool refined);

struct DeviceShare {
    DeviceInfo device;
    int ranks = 1; ///< How many of the node's use it.
};

/// The device for one of a node's ranks, or none for the CPU. Throws InputError when what the
/// options demand is not there.
std::optional<DeviceShare> pickDevice(const SolveOptions &options,
                                      const std::vector<DeviceInfo> &devices, int localRank,
                                      int localSize);

/// A backend that is ready for a case.
struct Engine {
    std::shared_ptr<Backend> backend;
    SolverSetup setup;
    std::int64_t memoryLimit = 0;
    Warnings warnings;
    bool isLimitedByDevice = false; ///< The CPU would have a higher `memoryLimit`.
};

/// Throws InputError when the case or the options cannot be met here. Collective.
Engine prepareEngine(const Case &heatCase, const SolveOptions &options, const Communicator &ranks);

/// After single precision fell short, or for another `cause`: moves `engine` to the CPU, unless the
/// options name a backend or a device. Says whether it did. Collective.
bool fallBackToCpu(Engine &engine, const Case &heatCase, SolveOptions options,
                   const Communicator &ranks, const std::optional<Notice> &cause = {});

/// What the options ask for, before any case chooses: the backend may be "auto". Throws InputError
/// when the device that they demand is not there. Collective.
SolverSetup requestedSetup(const SolveOptions &options, const Communicator &ranks);

} // namespace beamheat
