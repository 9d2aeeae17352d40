#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace beamheat {

class Backend;

enum class Precision { Double, Single };

struct DeviceInfo {
    int index = 0;
    std::string name;
    std::string platform;
    bool isGpu = false;
    bool hasDouble = false;
    std::int64_t memory = 0; ///< Bytes.
    bool isDiscrete = false; ///< Its memory is not the host's.
    std::string driver;      ///< Its version.
    bool isFastest = false;  ///< Set by who chooses: it was measured to be, on a case of this size.
};

/// An OpenCL device has failed, or has no room for a buffer. The CPU may still serve.
struct DeviceFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The OpenCL devices of all platforms; none when no platform is installed.
std::vector<DeviceInfo> openClDevices();

/// Loads BLAS, which is called from our own threads and so must use none of its own.
void stopBlasThreads();

/// Uses at most `threads`, and fewer on small fields. Always in double precision.
std::shared_ptr<Backend> makeCpuBackend(int threads);

/// `device` is an index from `openClDevices`. Throws when the kernels do not build there.
std::shared_ptr<Backend> makeOpenClBackend(int device, Precision precision, int hostThreads = 1);

} // namespace beamheat
