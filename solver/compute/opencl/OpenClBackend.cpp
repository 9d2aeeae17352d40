#include "compute/Backend.h"
#include "compute/opencl/OpenClProgram.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <CL/opencl.hpp>
#include <fmt/format.h>

namespace beamheat {
namespace {

std::vector<cl::Device> allDevices()
{
    std::vector<cl::Platform> platforms;
    std::vector<cl::Device> devices;
    cl_uint count = 0;
    if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0)
        return devices;
    cl::Platform::get(&platforms);
    for (const cl::Platform &platform : platforms) {
        if (clGetDeviceIDs(platform(), CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS)
            continue;
        std::vector<cl::Device> found;
        platform.getDevices(CL_DEVICE_TYPE_ALL, &found);
        devices.insert(devices.end(), found.begin(), found.end());
    }
    return devices;
}

bool isGpu(const cl::Device &device)
{
    return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
}

/// Runs `call`, giving an OpenCL failure a message that a user can act on.
template <typename Call>
auto explained(const Call &call)
{
    try {
        return call();
    } catch (const cl::BuildError &error) {
        const auto logs = error.getBuildLog();
        throw std::runtime_error("the OpenCL kernels do not build on this device:\n" +
                                 (logs.empty() ? std::string() : logs.front().second));
    } catch (const cl::Error &error) {
        const bool memory = error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                            error.err() == CL_INVALID_BUFFER_SIZE ||
                            error.err() == CL_OUT_OF_HOST_MEMORY;
        throw DeviceFailure(
            fmt::format("{} ({} gave {}); try --backend cpu",
                        memory ? "the OpenCL device is out of memory" : "the OpenCL device failed",
                        error.what(), error.err()));
    }
}

bool sharesHostMemory(const cl::Device &device)
{
    cl_bool isShared = CL_FALSE;
    device.getInfo(CL_DEVICE_HOST_UNIFIED_MEMORY, &isShared);
    return isShared == CL_TRUE;
}

struct OpenClStorage : Storage {
    cl::Buffer memory;

    static const cl::Buffer &of(const Buffer &buffer)
    {
        return static_cast<const OpenClStorage &>(*buffer).memory;
    }
};

class OpenClBackend : public Backend
{
public:
    OpenClBackend(const cl::Device &device, Precision precision, bool wide)
        : m_precision(precision), m_wide(wide), m_context(device), m_queue(m_context, device),
          m_units(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
          m_program(m_context, openClProgram(precision, wide))
    {
        m_program.build({device}, "-cl-std=CL1.2 -cl-denorms-are-zero -w");
#define BEAMHEAT_KERNEL_NAME(enumerator, function) #function,
        for (const char *name : {BEAMHEAT_KERNELS(BEAMHEAT_KERNEL_NAME)})
            m_kernels.push_back(kernel(name));
        m_partials = zeroed(lanes() * mostReducingGroups() * kernels::PartialRecord);
    }

    // A driver may still be compiling a queued kernel when the process ends.
    ~OpenClBackend() override { clFinish(m_queue()); }

    Precision precision() const override { return m_precision; }
    int hostThreads() const override { return 1; }

    Buffer allocate(std::int64_t size) override
    {
        return explained([&] { return zeroed(size); });
    }

    void write(const Buffer &to, std::int64_t first, std::span<const double> values) override
    {
        if (values.empty())
            return;
        if (m_precision == Precision::Single)
            m_floats.assign(values.begin(), values.end());
        const void *source = m_precision == Precision::Single
                                 ? static_cast<const void *>(m_floats.data())
                                 : values.data();
        explained([&] {
            m_queue.enqueueWriteBuffer(OpenClStorage::of(to), CL_TRUE, first * realSize(),
                                       values.size() * realSize(), source);
        });
    }

    void read(const Buffer &from, std::int64_t first, std::span<double> values) override
    {
        if (values.empty())
            return;
        m_floats.resize(m_precision == Precision::Single ? values.size() : 0);
        void *target = m_floats.empty() ? static_cast<void *>(values.data()) : m_floats.data();
        explained([&] {
            m_queue.enqueueReadBuffer(OpenClStorage::of(from), CL_TRUE, first * realSize(),
                                      values.size() * realSize(), target);
        });
        std::ranges::copy(m_floats, values.begin());
    }

    void launch(Kernel name, Work work, Arguments arguments) override
    {
        launch(m_kernels[static_cast<int>(name)], work, arguments);
    }

    void launch(cl::Kernel &compiled, Work work, Arguments arguments)
    {
        enqueue(compiled, groupsFor(work, m_units * (m_wide ? 256 : 4)), arguments);
    }

    Partials reduce(Kernel name, Work work, Arguments arguments) override
    {
        cl::Kernel &compiled = m_kernels[static_cast<int>(name)];
        const std::int64_t groups = groupsFor(work, mostReducingGroups());
        explained([&] { setArgument(compiled, arguments.size(), m_partials); });
        enqueue(compiled, groups, arguments);
        m_records.resize(lanes() * groups * kernels::PartialRecord);
        read(m_partials, 0, m_records);
        return {m_records};
    }

    std::unique_ptr<ModeTransform> planTransform(const kernels::Shape &shape) override
    {
        return planGradedTransform(shape, {});
    }
    std::unique_ptr<ModeTransform> planGradedTransform(const kernels::Shape &shape,
                                                       const SectorMatrices &around) override;

    cl::Kernel kernel(const char *name) const { return {m_program, name}; }

private:
    std::size_t realSize() const
    {
        return m_precision == Precision::Single ? sizeof(float) : sizeof(double);
    }
    std::int64_t lanes() const { return m_wide ? 32 : 1; }
    std::int64_t mostReducingGroups() const { return m_units * 8; }

    std::int64_t groupsFor(Work work, std::int64_t most) const
    {
        const std::int64_t valuesWorthAGroup = m_wide ? 32 : 4096;
        return std::min({work.rows, most, 1 + work.values / valuesWorthAGroup});
    }

    Buffer zeroed(std::int64_t size)
    {
        const std::size_t bytes = std::max<std::int64_t>(size, 1) * realSize();
        // Some drivers accept a larger one, and fail when it is used.
        if (const auto most = m_context.getInfo<CL_CONTEXT_DEVICES>()
                                  .front()
                                  .getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
            bytes > most)
            throw DeviceFailure(fmt::format("the OpenCL device is out of memory (a buffer needs {} "
                                            "bytes, and may have {}); try --backend cpu",
                                            bytes, most));
        auto storage = std::make_unique<OpenClStorage>();
        storage->memory = cl::Buffer(m_context, CL_MEM_READ_WRITE, bytes);
        m_queue.enqueueFillBuffer(storage->memory, cl_uint{0}, 0, bytes);
        return storage;
    }

    void setArgument(cl::Kernel &compiled, cl_uint position, const Argument &argument) const
    {
        if (const auto *storage = std::get_if<Storage *>(&argument.value))
            compiled.setArg(position, *storage ? static_cast<OpenClStorage *>(*storage)->memory
                                               : cl::Buffer());
        else if (const auto *index = std::get_if<std::int64_t>(&argument.value))
            compiled.setArg(position, cl_long{*index});
        else if (const auto *shape = std::get_if<kernels::Shape>(&argument.value))
            compiled.setArg(position, sizeof *shape, shape);
        else if (m_precision == Precision::Single)
            compiled.setArg(position, static_cast<float>(std::get<double>(argument.value)));
        else
            compiled.setArg(position, std::get<double>(argument.value));
    }

    void enqueue(cl::Kernel &compiled, std::int64_t groups, Arguments arguments)
    {
        if (groups == 0)
            return;
        explained([&] {
            cl_uint position = 0;
            for (const Argument &argument : arguments)
                setArgument(compiled, position++, argument);
            // One group size throughout: PoCL compiles a kernel anew for each.
            m_queue.enqueueNDRangeKernel(compiled, cl::NullRange, cl::NDRange(lanes(), groups),
                                         cl::NDRange(lanes(), 1));
        });
    }

    Precision m_precision;
    bool m_wide;
    cl::Context m_context;
    cl::CommandQueue m_queue;
    std::int64_t m_units;
    cl::Program m_program;
    std::vector<cl::Kernel> m_kernels;
    Buffer m_partials;
    std::vector<double> m_records;
    std::vector<float> m_floats;
};

class OpenClTransform : public ModeTransform
{
public:
    /// `around` is empty for equal sectors.
    OpenClTransform(OpenClBackend &backend, const kernels::Shape &shape,
                    const SectorMatrices &around)
        : m_backend(backend), m_multiply(backend.kernel("multiplyRows")),
          m_pass(backend.kernel(around.forward.empty() ? "hartleyPass" : "multiplyRings")),
          m_rings(shape.rings), m_sectors(shape.sectors), m_slices(shape.slices),
          m_width(width(shape.slices))
    {
        if (!around.forward.empty()) {
            m_forward = backend.upload(around.forward);
            m_backward = backend.upload(around.backward);
            return;
        }
        std::int64_t left = shape.inModes ? 1 : m_sectors;
        for (; left % 4 == 0; left /= 4)
            m_radices.push_back(4);
        for (std::int64_t radix = 2; left > 1; ++radix)
            for (; left % radix == 0; left /= radix)
                m_radices.push_back(radix);
        std::vector<double> circle;
        for (std::int64_t j = 0; j < m_sectors; ++j) {
            const double angle = 2 * std::numbers::pi * j / m_sectors;
            circle.insert(circle.end(), {std::cos(angle), std::sin(angle)});
        }
        m_circle = backend.upload(circle);
    }

    void forward(const Buffer &field, const Buffer &matrix, const Buffer &modes,
                 const Buffer &scratch) override
    {
        // Passes go to and fro, and the last must land in `modes`.
        const bool even = !m_forward && m_radices.size() % 2 == 0;
        const Buffer &start = even ? modes : scratch;
        m_backend.launch(m_multiply, productWork(),
                         {rows(), m_slices, m_width, field, m_sectors * m_slices, matrix, start,
                          std::int64_t{0}});
        transformAround(m_forward, start, even ? scratch : modes);
    }

    void backward(const Buffer &modes, const Buffer &matrix, const Buffer &field,
                  const Buffer &scratch) override
    {
        m_backend.launch(m_multiply, productWork(),
                         {rows(), m_width, m_slices, transformAround(m_backward, modes, scratch),
                          std::int64_t{0}, matrix, field, m_sectors * m_slices});
    }

private:
    std::int64_t rows() const { return m_rings * m_sectors; }
    Work productWork() const { return {(rows() + 3) / 4, 4 * rows() * m_width}; }

    /// Returns whichever of the two holds the result.
    const Buffer &transformAround(const Buffer &matrix, const Buffer &values, const Buffer &spare)
    {
        const Buffer *from = &values;
        const Buffer *to = &spare;
        if (matrix) {
            m_backend.launch(m_pass, productWork(),
                             {m_rings, m_sectors, m_width, matrix, *from, *to});
            std::swap(from, to);
        }
        std::int64_t done = 1;
        for (const std::int64_t radix : m_radices) {
            m_backend.launch(m_pass, {rows(), rows() * m_width},
                             {m_rings, m_sectors, m_width, done, radix, m_circle, *from, *to});
            std::swap(from, to);
            done *= radix;
        }
        return *from;
    }

    OpenClBackend &m_backend;
    cl::Kernel m_multiply;
    cl::Kernel m_pass;
    std::int64_t m_rings;
    std::int64_t m_sectors;
    std::int64_t m_slices;
    std::int64_t m_width;
    std::vector<std::int64_t> m_radices;
    Buffer m_circle;
    Buffer m_forward; ///< These two on graded sectors alone.
    Buffer m_backward;
};

std::unique_ptr<ModeTransform> OpenClBackend::planGradedTransform(const kernels::Shape &shape,
                                                                  const SectorMatrices &around)
{
    return std::make_unique<OpenClTransform>(*this, shape, around);
}

} // namespace

std::vector<DeviceInfo> openClDevices()
{
    return explained([] {
        std::vector<DeviceInfo> infos;
        for (const cl::Device &device : allDevices())
            infos.push_back(
                {.index = static_cast<int>(infos.size()),
                 .name = device.getInfo<CL_DEVICE_NAME>(),
                 .platform =
                     cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>(),
                 .isGpu = isGpu(device),
                 .hasDouble = device.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() != 0,
                 .memory = static_cast<std::int64_t>(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>()),
                 .isDiscrete = isGpu(device) && !sharesHostMemory(device)});
        return infos;
    });
}

std::shared_ptr<Backend> makeOpenClBackend(int device, Precision precision, LaneLayout layout)
{
    return explained([&] {
        const cl::Device chosen = allDevices().at(device);
        const bool wide =
            layout == LaneLayout::ForDevice ? isGpu(chosen) : layout == LaneLayout::Wide;
        return std::make_shared<OpenClBackend>(chosen, precision, wide);
    });
}

std::shared_ptr<Backend> makeOpenClBackend(int device, Precision precision)
{
    return makeOpenClBackend(device, precision, LaneLayout::ForDevice);
}

} // namespace beamheat
