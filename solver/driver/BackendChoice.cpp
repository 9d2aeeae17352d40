#include "driver/BackendChoice.h"

#include "driver/Resources.h"
#include "driver/Streaming.h"
#include "text/Errors.h"
#include "text/Wordings.h"

#include <fmt/format.h>

#include <algorithm>

namespace beamheat {

namespace {

bool demandsOpenCl(const SolveOptions &options)
{
    return options.backend == BackendKind::OpenCl || options.device;
}

/// OpenCL on the CPU is slower than the CPU backend, but is the one way to single precision.
bool needsOpenCl(const SolveOptions &options)
{
    return demandsOpenCl(options) || options.precision == Precision::Single;
}

double cellsToExpect(const RunPlan &plan, bool refined)
{
    // The next mesh halves every cell that is not a whole ring.
    const double growth = !refined ? 1 : plan.cells[1] > 1 ? 8 : 4;
    return growth * plan.cells[0] * plan.cells[1] * plan.cells[2];
}

/// Keeps the devices that pass, unless none does.
void preferDevices(std::vector<DeviceInfo> &devices, bool DeviceInfo::*quality)
{
    if (std::ranges::any_of(devices, quality))
        std::erase_if(devices, [&](const DeviceInfo &device) { return !(device.*quality); });
}

/// Moves `engine` to OpenCL if every rank can go to one of its `devices`. One that fails gives way
/// to the next.
void tryOpenCl(Engine &engine, const Case &heatCase, const RunPlan &plan,
               const SolveOptions &options, const Communicator &ranks,
               std::vector<DeviceInfo> devices)
{
    std::optional<DeviceShare> share;
    refuseAlike(
        ranks, [&] { share = pickDevice(options, devices, ranks.localRank(), ranks.localSize()); });
    if (ranks.max(share ? 0 : 1) > 0)
        return;
    const double deviceShare = static_cast<double>(share->device.memory) / share->ranks;
    const std::int64_t limit =
        options.memory.value_or(defaultMemoryLimit(ranks, engine.setup.threads, deviceShare));
    if (plan.memory > limit && !demandsOpenCl(options))
        return;
    if (plan.memory > limit)
        planRun(heatCase, limit); // Refuses, with the memory that it needs.

    const bool single =
        ranks.max(precisionOn(share->device, options) == Precision::Single ? 1 : 0) > 0;
    std::shared_ptr<Backend> backend;
    std::string failure;
    try {
        backend =
            makeOpenClBackend(share->device.index, single ? Precision::Single : Precision::Double,
                              engine.setup.threads);
    } catch (const std::exception &error) {
        if (demandsOpenCl(options))
            throw std::runtime_error(error.what());
        failure = error.what();
    }
    if (!failure.empty())
        std::erase_if(devices,
                      [&](const DeviceInfo &each) { return each.index == share->device.index; });
    failure = ranks.firstFailure(failure);
    if (!failure.empty()) {
        engine.warnings.add(notice("device_unusable", share->device.name, failure));
        return tryOpenCl(engine, heatCase, plan, options, ranks, devices);
    }
    engine.backend = backend;
    engine.setup.backend = "opencl";
    engine.setup.device = share->device.name;
    engine.setup.precision = single ? "single" : "double";
    engine.isLimitedByDevice = limit < engine.memoryLimit;
    engine.memoryLimit = limit;
}

/// OpenCL takes long to load, so it is asked for its devices only if one of them may be taken.
std::vector<DeviceInfo> devicesFor(const SolveOptions &options, RankLoad load)
{
    const std::vector<DeviceRecord> records = readDeviceRecords(deviceRecordsFile());
    const auto mayPay = [&](const DeviceRecord &record) {
        return record.comparesWith(load.threads) &&
               record.secondsSaved(load.cells, load.solves, 1) > 0;
    };
    if (!needsOpenCl(options) && !load.isLarge && std::ranges::none_of(records, mayPay))
        return {};
    return worthwhileDevices(options, trustedDevices(options, openClDevices(), records), records,
                             load);
}

} // namespace

bool gainsFromGpu(const RunPlan &plan, bool refined)
{
    const double cells = cellsToExpect(plan, refined);
    // Fewer cells leave a GPU waiting for its next kernel; less work takes the CPU a few seconds.
    return cells >= 2e5 && cells * plan.solves >= 5e8;
}

Precision precisionOn(const DeviceInfo &device, const SolveOptions &options)
{
    return device.hasDouble ? options.precision.value_or(Precision::Double) : Precision::Single;
}

std::vector<DeviceInfo> allowedDevices(const SolveOptions &options, std::vector<DeviceInfo> devices)
{
    const bool demanded = demandsOpenCl(options);
    if (demanded && devices.empty())
        throw InputError(
            fmt::format("No OpenCL device was found. {} Or use --backend cpu.", openClAdvice));
    if (options.device) {
        std::erase_if(devices,
                      [&](const DeviceInfo &each) { return each.index != *options.device; });
        if (devices.empty())
            throw InputError(fmt::format("There is no OpenCL device {}. `beamheat-solver devices` "
                                         "lists those there are.",
                                         *options.device));
    }
    if (options.precision == Precision::Double) {
        if (demanded && std::ranges::none_of(devices, &DeviceInfo::hasDouble))
            throw InputError(fmt::format("{} has no double precision. Use --precision single, or "
                                         "--backend cpu.",
                                         devices.front().name));
        std::erase_if(devices, [](const DeviceInfo &device) { return !device.hasDouble; });
    }
    return devices;
}

std::vector<DeviceInfo> trustedDevices(const SolveOptions &options, std::vector<DeviceInfo> devices,
                                       std::span<const DeviceRecord> records)
{
    devices = allowedDevices(options, devices);
    const auto hasFailed = [&](const DeviceInfo &device) {
        const DeviceKey key = DeviceKey::of(device, precisionOn(device, options));
        return std::ranges::any_of(records, [&](const DeviceRecord &record) {
            return record.failed && record.key == key;
        });
    };
    if (demandsOpenCl(options) && std::ranges::all_of(devices, hasFailed))
        throw InputError(
            fmt::format("{} failed its selftest. Use --backend cpu, or mend it and run "
                        "`beamheat-solver selftest` again.",
                        devices.front().name));
    std::erase_if(devices, hasFailed);
    return devices;
}

std::vector<DeviceInfo> worthwhileDevices(const SolveOptions &options,
                                          std::vector<DeviceInfo> devices,
                                          std::span<const DeviceRecord> records, RankLoad load)
{
    std::vector<std::pair<DeviceInfo *, double>> savings;
    double most = 0;
    std::vector<DeviceInfo> kept;
    kept.reserve(devices.size());
    for (const DeviceInfo &device : devices) {
        const DeviceKey key = DeviceKey::of(device, precisionOn(device, options));
        const auto record = std::ranges::find_if(records, [&](const DeviceRecord &each) {
            return each.key == key && each.comparesWith(load.threads);
        });
        const auto alike = std::ranges::count(devices, device.name, &DeviceInfo::name);
        const int sharers = static_cast<int>(slabOf(load.ranksOnNode, alike, 0).count);
        const bool isMeasured = record != records.end();
        const double saved =
            isMeasured ? record->secondsSaved(load.cells, load.solves, sharers) : 0;
        // Ranks that share a GPU each wait for their turn in every solve, a millisecond or so.
        if (!needsOpenCl(options) && !(isMeasured ? saved > 0 : load.isLarge && sharers == 1))
            continue;
        savings.emplace_back(&kept.emplace_back(device), saved);
        most = std::max(most, saved);
    }
    for (const auto &[device, saved] : savings)
        device->isFastest = saved > 0 && saved == most;
    return kept;
}

std::optional<DeviceShare> pickDevice(const SolveOptions &options,
                                      const std::vector<DeviceInfo> &devices, int localRank,
                                      int localSize)
{
    std::vector<DeviceInfo> best = allowedDevices(options, devices);
    if (!needsOpenCl(options))
        std::erase_if(best, [](const DeviceInfo &each) { return !each.isGpu && !each.isFastest; });
    if (best.empty())
        return std::nullopt;
    preferDevices(best, &DeviceInfo::isFastest);
    preferDevices(best, &DeviceInfo::isGpu);
    if (options.precision != Precision::Single)
        preferDevices(best, &DeviceInfo::hasDouble);
    preferDevices(best, &DeviceInfo::isDiscrete);
    const int count = static_cast<int>(best.size());
    const int place = localRank % count;
    return DeviceShare{best[place], static_cast<int>(slabOf(localSize, count, place).count)};
}

Engine prepareEngine(const Case &heatCase, const SolveOptions &options, const Communicator &ranks)
{
    Engine engine;
    const int threads = options.threads.value_or(defaultThreads(ranks));
    engine.setup = {"cpu", "", "double", ranks.size(), threads};
    engine.memoryLimit = options.memory.value_or(defaultMemoryLimit(ranks, threads));
    const RunPlan plan = planRun(heatCase, engine.memoryLimit, coresOf(threads, ranks));
    engine.warnings = plan.warnings;

    if (options.backend != BackendKind::Cpu) {
        const bool refined = !heatCase.mesh;
        std::vector<DeviceInfo> devices;
        refuseAlike(ranks, [&] {
            devices =
                devicesFor(options, {cellsToExpect(plan, refined) / ranks.size(), plan.solves,
                                     threads, ranks.localSize(), gainsFromGpu(plan, refined)});
        });
        tryOpenCl(engine, heatCase, plan, options, ranks, devices);
    }
    if (engine.backend)
        return engine;
    engine.backend = makeCpuBackend(threads);
    if (options.precision == Precision::Single)
        engine.warnings.add(notice("cpu_is_double"));
    return engine;
}

bool fallBackToCpu(Engine &engine, const Case &heatCase, SolveOptions options,
                   const Communicator &ranks, const std::optional<Notice> &cause)
{
    if (options.backend != BackendKind::Auto || options.device)
        return false;
    engine.backend.reset();
    options.backend = BackendKind::Cpu;
    options.precision.reset();
    engine = prepareEngine(heatCase, options, ranks);
    engine.warnings.add(cause.value_or(notice("solved_again_in_double")));
    return true;
}

SolverSetup requestedSetup(const SolveOptions &options, const Communicator &ranks)
{
    const int threads = options.threads.value_or(defaultThreads(ranks));
    if (options.backend == BackendKind::Cpu)
        return {"cpu", "", "double", ranks.size(), threads};
    SolverSetup setup{"auto", "", "auto", ranks.size(), threads};
    if (!demandsOpenCl(options))
        return setup;
    refuseAlike(ranks, [&] {
        const std::vector<DeviceInfo> devices =
            trustedDevices(options, openClDevices(), readDeviceRecords(deviceRecordsFile()));
        const DeviceInfo device =
            pickDevice(options, devices, ranks.localRank(), ranks.localSize())->device;
        const bool single = precisionOn(device, options) == Precision::Single;
        setup = {"opencl", device.name, single ? "single" : "double", ranks.size(), threads};
    });
    return setup;
}

} // namespace beamheat
