#include "cli/Commands.h"
#include "cli/Terminal.h"
#include "driver/BackendChoice.h"
#include "driver/Resources.h"
#include "driver/SelfTest.h"
#include "parallel/Communicator.h"
#include "platform/Machine.h"
#include "text/Errors.h"

#include <fmt/format.h>

namespace beamheat {
namespace {

std::string exampleLine(const ExampleCheck &example)
{
    if (example.verdict == Verdict::Unfinished)
        return fmt::format("  {:<18} not finished\n", example.name);
    return fmt::format("  {:<18} {:<7} error {:.1e} of {:.0e} allowed {:>8.2f} s\n", example.name,
                       example.verdict == Verdict::Right ? "right" : "WRONG", example.error,
                       example.tolerance, example.seconds);
}

/// `onCpu` is empty for the CPU itself.
std::string speedTable(const BackendTest &test, Precision precision,
                       std::span<const SolveTime> onCpu)
{
    if (test.speeds.empty())
        return {};
    const double bytesMoved =
        2.0 * (precision == Precision::Single ? sizeof(float) : sizeof(double));
    std::string text =
        fmt::format("  {:<18} {:>12} {:>12} {:>10}{}\n", "Cells", "Direct solve", "Copying",
                    "In copies", onCpu.empty() ? "" : "  Over the CPU's speed");
    for (const SpeedTrial &speed : test.speeds) {
        text += fmt::format(
            "  {:<18} {:>9.3f} ms {:>7.1f} GB/s {:>10.1f}",
            fmt::format("{} x {} x {}", speed.cells[0], speed.cells[1], speed.cells[2]),
            1e3 * speed.solveSeconds, 1e-9 * bytesMoved * speed.cellCount() / speed.copySeconds,
            speed.solveSeconds / speed.copySeconds);
        if (!onCpu.empty() && speed.cellCount() <= onCpu.back().cells)
            text +=
                fmt::format("{:>22.2f}", secondsAt(onCpu, speed.cellCount()) / speed.solveSeconds);
        text += '\n';
    }
    return text;
}

void printTest(const BackendTest &test, Precision precision, std::span<const SolveTime> onCpu)
{
    std::string text;
    for (const ExampleCheck &example : test.examples)
        text += exampleLine(example);
    text += speedTable(test, precision, onCpu);
    if (test.verdict() == Verdict::Wrong)
        text += "  FAILED: " + (test.failure.empty() ? "an answer is wrong" : test.failure);
    else
        text +=
            test.verdict() == Verdict::Right ? "  Passed." : "  Cut off: give it more --seconds.";
    printResult(text + "\n\n");
}

void remember(const DeviceRecord &record)
{
    try {
        keepDeviceRecord(deviceRecordsFile(), record);
    } catch (const std::exception &error) {
        printMessage(std::string("warning: --backend auto will not know of this test: ") +
                     error.what());
    }
}

} // namespace

int runSelfTest(const SelfTestOptions &options, const Communicator &ranks)
{
    if (ranks.size() > 1)
        throw InputError("selftest is for one process. Start it without mpirun.");
    constexpr int usualSeconds = 50; // A driver's first compiling takes most of it.
    const double seconds = options.seconds.value_or(usualSeconds);
    const int threads = options.threads.value_or(defaultThreads(ranks));
    const SolveOptions asked{.device = options.device, .precision = options.precision};
    const std::vector<DeviceInfo> devices = allowedDevices(asked, openClDevices());
    const auto limits = [&](std::optional<double> deviceMemory) {
        return TestLimits{options.memory.value_or(defaultMemoryLimit(ranks, threads, deviceMemory)),
                          seconds};
    };

    printResult(fmt::format("The CPU: {}, {} thread{}\n", processorName(), threads,
                            threads == 1 ? "" : "s"));
    const BackendTest cpu = testBackend([&] { return makeCpuBackend(threads); }, limits({}));
    printTest(cpu, Precision::Double, {});
    Verdict worst = cpu.verdict();
    for (const DeviceInfo &device : devices) {
        const Precision precision = precisionOn(device, asked);
        const DeviceKey key = DeviceKey::of(device, precision);
        printResult(fmt::format("Device {}: {} ({}, driver {}), {} precision\n", device.index,
                                device.name, device.platform, device.driver, key.precision));
        const BackendTest test =
            testBackend([&] { return makeOpenClBackend(device.index, precision, threads); },
                        limits(static_cast<double>(device.memory)));
        // A test that was cut off has not cleared the device. Nor is it to blame if the CPU fails
        // too.
        if (test.verdict() != Verdict::Unfinished && cpu.verdict() != Verdict::Wrong)
            remember({key, test.verdict() == Verdict::Wrong, threads, test.startSeconds,
                      test.solveTimes(), cpu.solveTimes()});
        printTest(test, precision, cpu.solveTimes());
        worst = std::max(worst, test.verdict());
    }
    if (devices.empty())
        printResult(fmt::format(
            "No OpenCL device was found{}. {}\n",
            options.precision == Precision::Double ? " with double precision" : "", openClAdvice));
    return worst == Verdict::Wrong   ? ExitFailure
           : worst == Verdict::Right ? ExitDone
                                     : ExitShortOfTolerance;
}

} // namespace beamheat
