#pragma once

#include "driver/DeviceRecords.h"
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

/// What a run on the device has its fields in.
Precision precisionOn(const DeviceInfo &device, const SolveOptions &options);

/// The devices that the options allow, whether or not they are GPUs. Throws InputError when what
/// they demand is not there.
std::vector<DeviceInfo> allowedDevices(const SolveOptions &options,
                                       std::vector<DeviceInfo> devices);

/// Leaves out the devices that failed their selftest. Throws InputError if one was demanded.
std::vector<DeviceInfo> trustedDevices(const SolveOptions &options, std::vector<DeviceInfo> devices,
                                       std::span<const DeviceRecord> records);

/// A run, as one of its ranks sees it.
struct RankLoad {
    double cells = 0;
    double solves = 0;
    int threads = 1;
    int ranksOnNode = 1;
    bool isLarge = false; ///< See `gainsFromGpu`.
};

/// Keeps the devices that were measured to beat the CPU, and marks the fastest. One that was not
/// measured stays for a large run. All stay if the options ask for OpenCL or single precision.
std::vector<DeviceInfo> worthwhileDevices(const SolveOptions &options,
                                          std::vector<DeviceInfo> devices,
                                          std::span<const DeviceRecord> records, RankLoad load);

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
