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

/// One thread of the CPU backend, for a test to override a part of.
class AlteredCpu : public Backend
{
public:
    Precision precision() const override { return m_cpu->precision(); }
    int hostThreads() const override { return 1; }
    Buffer allocate(std::int64_t size) override { return m_cpu->allocate(size); }
    void write(const Buffer &to, std::int64_t first, std::span<const double> values) override
    {
        m_cpu->write(to, first, values);
    }
    void read(const Buffer &from, std::int64_t first, std::span<double> values) override
    {
        m_cpu->read(from, first, values);
    }
    void launch(Kernel kernel, Work work, Arguments arguments) override
    {
        m_cpu->launch(kernel, work, arguments);
    }
    Partials reduce(Kernel kernel, Work work, Arguments arguments) override
    {
        return m_cpu->reduce(kernel, work, arguments);
    }
    std::unique_ptr<ModeTransform> planTransform(const kernels::Shape &shape) override
    {
        return m_cpu->planTransform(shape);
    }
    std::unique_ptr<ModeTransform> planGradedTransform(const kernels::Shape &shape,
                                                       const SectorMatrices &around) override
    {
        return m_cpu->planGradedTransform(shape, around);
    }

private:
    std::shared_ptr<Backend> m_cpu = makeCpuBackend(1);
};

} // namespace beamheat::testing
