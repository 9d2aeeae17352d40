#pragma once

#include "compute/Backend.h"
#include "compute/Threads.h"
#include "platform/HostMemory.h"

namespace beamheat {

class CpuStorage : public Storage
{
public:
    explicit CpuStorage(std::int64_t size) : m_values(size) {}

    static double *data(Storage *storage)
    {
        return storage ? static_cast<CpuStorage *>(storage)->m_values.data() : nullptr;
    }

private:
    HostArray m_values;
};

/// Runs one thread's share of a kernel. `partials` is the argument after those given, if any.
void runCpuKernel(Kernel kernel, Team team, Arguments arguments, double *partials);

} // namespace beamheat
