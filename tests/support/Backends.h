#pragma once

#include "compute/Backend.h"
#include "compute/opencl/OpenClProgram.h"

#include <QTest>

namespace beamheat::testing {

/// Adds a row "backend" for the CPU and for each build of the OpenCL kernels. The wide layout is
/// the one that GPUs get: in double as on the smallest, and in single as on a large one.
inline void addBackendRows()
{
    QTest::addColumn<QString>("backend");
    for (const char *name : {"cpu", "narrow-double", "wide-double", "narrow-single", "wide-single"})
        QTest::newRow(name) << name;
}

inline std::shared_ptr<Backend> backendNamed(const QString &name, OpenClTrial trial = {})
{
    if (name == "cpu")
        return makeCpuBackend(2);
    if (name.startsWith("wide") && !trial.units)
        trial.units = name.endsWith("single") ? 80 : 1;
    qputenv("POCL_WORK_GROUP_SPECIALIZATION", "0"); // Or PoCL compiles anew for each size of group.
    return makeOpenClBackend(0, name.endsWith("single") ? Precision::Single : Precision::Double,
                             name.startsWith("wide") ? LaneLayout::Wide : LaneLayout::Narrow,
                             trial);
}

} // namespace beamheat::testing
