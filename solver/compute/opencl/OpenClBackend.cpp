#include "compute/opencl/OpenClProgram.h"
#include "compute/opencl/OpenClTransform.h"

#include <algorithm>
#include <map>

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

class OpenClBackend : public OpenClLauncher
{
public:
    OpenClBackend(const cl::Device &device, Precision precision, bool wide, OpenClTrial trial,
                  int threads)
        : m_precision(precision), m_threads(threads), m_trial(std::move(trial)), m_device(device),
          m_context(device), m_queue(m_context, device),
          m_limits{wide, m_trial.units.value_or(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
                   wide ? groupSize() : 1},
          m_program(m_context, openClProgram(precision, wide, m_limits.items))
    {
        m_program.build({device}, "-cl-std=CL1.2 -cl-denorms-are-zero -w");
        m_partials = zeroed(m_limits.mostGroups() * kernels::PartialRecord + 1); // And their kind.
        m_folded = zeroed(kernels::PartialRecord);
    }

    // A driver may still be compiling a queued kernel when the process ends.
    ~OpenClBackend() override { clFinish(m_queue()); }

    Precision precision() const override { return m_precision; }
    int hostThreads() const override { return m_threads; }
    bool stallsOnReading() const override { return m_limits.wide; }

    Buffer allocate(std::int64_t size) override
    {
        return explained([&] { return zeroed(size); });
    }

    void write(const Buffer &to, std::int64_t first, std::span<const double> values) override
    {
        if (values.empty())
            return;
        if (m_trial.waited)
            m_trial.waited(values.size());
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
        if (m_trial.waited)
            m_trial.waited(values.size());
        m_floats.resize(m_precision == Precision::Single ? values.size() : 0);
        void *target = m_floats.empty() ? static_cast<void *>(values.data()) : m_floats.data();
        explained([&] {
            m_queue.enqueueReadBuffer(OpenClStorage::of(from), CL_TRUE, first * realSize(),
                                      values.size() * realSize(), target);
        });
        std::ranges::copy(m_floats, values.begin());
    }

    void launch(Kernel kernel, Work work, Arguments arguments) override
    {
        enqueue(nameOf(kernel), shapeOf(kernel, work, arguments), arguments);
    }

    Partials reduce(Kernel kernel, Work work, Arguments arguments) override
    {
        const std::int64_t records = leavePartials(kernel, work, arguments);
        const bool folds = m_limits.wide && records > 1;
        if (folds)
            fold(records, m_folded, 0);
        m_records.resize((folds ? 1 : records) * kernels::PartialRecord);
        read(folds ? m_folded : m_partials, 0, m_records);
        return {m_records};
    }

    void sumInto(Kernel kernel, Work work, Arguments arguments, const Buffer &to,
                 std::int64_t at) override
    {
        if (m_limits.wide && work.rows > 0)
            fold(leavePartials(kernel, work, arguments), to, at);
        else
            Backend::sumInto(kernel, work, arguments, to, at);
    }

    std::unique_ptr<ModeTransform> planTransform(const kernels::Shape &shape) override
    {
        return planOpenClTransform(*this, shape, {});
    }

    std::unique_ptr<ModeTransform> planGradedTransform(const kernels::Shape &shape,
                                                       const SectorMatrices &around) override
    {
        return planOpenClTransform(*this, shape, around);
    }

    GroupLimits limitsOf(const std::string &kernel) override { return compiled(kernel).limits; }

    void enqueue(const std::string &name, LaunchShape shape, Arguments arguments) override
    {
        if (shape.groups == 0)
            return;
        if (m_trial.launched)
            m_trial.launched(name, shape);
        cl::Kernel &kernel = compiled(name).kernel;
        explained([&] {
            cl_uint position = 0;
            for (const Argument &argument : arguments)
                setArgument(kernel, position++, argument);
            m_queue.enqueueNDRangeKernel(kernel, cl::NullRange,
                                         cl::NDRange(shape.lanes, shape.tiers * shape.groups),
                                         cl::NDRange(shape.lanes, shape.tiers));
        });
    }

private:
    struct Compiled {
        Compiled(const cl::Kernel &made, GroupLimits within) : kernel(made), limits(within) {}
        Compiled(const Compiled &) = delete;

        cl::Kernel kernel;
        GroupLimits limits;
    };

    static const std::string &nameOf(Kernel kernel)
    {
#define BEAMHEAT_KERNEL_NAME(enumerator, function) #function,
        static const std::vector<std::string> names{BEAMHEAT_KERNELS(BEAMHEAT_KERNEL_NAME)};
        return names[static_cast<int>(kernel)];
    }

    std::size_t realSize() const
    {
        return m_precision == Precision::Single ? sizeof(float) : sizeof(double);
    }

    std::int64_t groupSize() const
    {
        const auto eachWay = m_device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
        return groupSizeWithin(
            std::min({m_device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(), eachWay[0], eachWay[1]}),
            m_device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / realSize());
    }

    Compiled &compiled(const std::string &name)
    {
        if (const auto known = m_kernels.find(name); known != m_kernels.end())
            return known->second;
        return *explained([&] {
            const cl::Kernel kernel(m_program, name.c_str());
            // One that takes many registers has room for fewer items than the device.
            GroupLimits limits = m_limits;
            limits.items = std::min<std::int64_t>(
                limits.items, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(m_device));
            return &m_kernels.try_emplace(name, kernel, limits).first->second;
        });
    }

    LaunchShape shapeOf(Kernel kernel, Work work, Arguments arguments)
    {
        const GroupLimits limits = limitsOf(nameOf(kernel));
        if (!limits.wide || (kernel != Kernel::EliminateRings && kernel != Kernel::SolveRings))
            return shapeForRows(limits, work);
        const int rings = std::get<kernels::Shape>(arguments.begin()->value).rings;
        return shapeForRings(limits, work.values / rings, rings);
    }

    /// Returns how many records there will be.
    std::int64_t leavePartials(Kernel kernel, Work work, Arguments arguments)
    {
        const std::string &name = nameOf(kernel);
        const LaunchShape shape = shapeOf(kernel, work, arguments);
        explained([&] { setArgument(compiled(name).kernel, arguments.size(), m_partials); });
        enqueue(name, shape, arguments);
        return shape.groups;
    }

    void fold(std::int64_t records, const Buffer &to, std::int64_t at)
    {
        const std::string name = "foldRecords";
        enqueue(name, {.lanes = std::min(records, limitsOf(name).items)},
                {records, m_partials, to, at});
    }

    Buffer zeroed(std::int64_t size)
    {
        const std::size_t bytes = std::max<std::int64_t>(size, 1) * realSize();
        // Some drivers accept a larger one, and fail when it is used.
        if (const auto most = m_device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(); bytes > most)
            throw DeviceFailure(fmt::format("the OpenCL device is out of memory (a buffer needs {} "
                                            "bytes, and may have {}); try --backend cpu",
                                            bytes, most));
        auto storage = std::make_unique<OpenClStorage>();
        storage->memory = cl::Buffer(m_context, CL_MEM_READ_WRITE, bytes);
        m_queue.enqueueFillBuffer(storage->memory, cl_uint{0}, 0, bytes);
        return storage;
    }

    void setArgument(cl::Kernel &kernel, cl_uint position, const Argument &argument) const
    {
        if (const auto *storage = std::get_if<Storage *>(&argument.value))
            kernel.setArg(position,
                          *storage ? static_cast<OpenClStorage *>(*storage)->memory : cl::Buffer());
        else if (const auto *index = std::get_if<std::int64_t>(&argument.value))
            kernel.setArg(position, cl_long{*index});
        else if (const auto *shape = std::get_if<kernels::Shape>(&argument.value))
            kernel.setArg(position, sizeof *shape, shape);
        else if (m_precision == Precision::Single)
            kernel.setArg(position, static_cast<float>(std::get<double>(argument.value)));
        else
            kernel.setArg(position, std::get<double>(argument.value));
    }

    Precision m_precision;
    int m_threads;
    OpenClTrial m_trial;
    cl::Device m_device;
    cl::Context m_context;
    cl::CommandQueue m_queue;
    GroupLimits m_limits;
    cl::Program m_program;
    std::map<std::string, Compiled> m_kernels;
    Buffer m_partials;
    Buffer m_folded;
    std::vector<double> m_records;
    std::vector<float> m_floats;
};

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
                 .isDiscrete = isGpu(device) && !sharesHostMemory(device),
                 .driver = device.getInfo<CL_DRIVER_VERSION>()});
        return infos;
    });
}

std::shared_ptr<Backend> makeOpenClBackend(int device, Precision precision, LaneLayout layout,
                                           const OpenClTrial &trial, int hostThreads)
{
    return explained([&] {
        const cl::Device chosen = allDevices().at(device);
        const bool wide =
            layout == LaneLayout::ForDevice ? isGpu(chosen) : layout == LaneLayout::Wide;
        return std::make_shared<OpenClBackend>(chosen, precision, wide, trial, hostThreads);
    });
}

std::shared_ptr<Backend> makeOpenClBackend(int device, Precision precision, int hostThreads)
{
    return makeOpenClBackend(device, precision, LaneLayout::ForDevice, {}, hostThreads);
}

} // namespace beamheat
