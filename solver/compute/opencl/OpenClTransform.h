#pragma once

#include "compute/opencl/LaunchShape.h"

namespace beamheat {

/// A backend that runs the kernels of its program by name.
class OpenClLauncher : public Backend
{
public:
    virtual GroupLimits limitsOf(const std::string &kernel) = 0;
    virtual void enqueue(const std::string &kernel, LaunchShape shape, Arguments arguments) = 0;
};

/// `around` is empty for equal sectors.
std::unique_ptr<ModeTransform> planOpenClTransform(OpenClLauncher &device,
                                                   const kernels::Shape &shape,
                                                   const SectorMatrices &around);

} // namespace beamheat
