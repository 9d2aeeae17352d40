#include "jobs/MpiSettings.h"

namespace beamheat {

QStringList mpiSettings(const QString &arguments)
{
    // To list the hardware, mpirun would load the OpenCL drivers. One that is built on LLVM takes
    // SIGUSR1 for itself, and Cancel would not reach the ranks.
    QStringList settings{"HWLOC_COMPONENTS=-opencl"};
    // Or each of a few ranks would be bound to one core. Unbound, they share the cores out.
    if (!arguments.contains("bind-to") && !arguments.contains("pe=", Qt::CaseInsensitive))
        settings << "OMPI_MCA_hwloc_base_binding_policy=none"
                 << "PRTE_MCA_hwloc_default_binding_policy=none";
    // A host that falls silent is given up after half a minute, not eight.
    for (const char *prefix : {"OMPI_MCA_oob_tcp_keepalive_", "PRTE_MCA_oob_tcp_keepalive_"})
        for (const char *setting : {"time=10", "intvl=5", "probes=4"})
            settings << QString(prefix) + setting;
    return settings;
}

} // namespace beamheat
