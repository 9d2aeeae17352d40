#include "cli/Commands.h"
#include "cli/Report.h"
#include "cli/Terminal.h"
#include "driver/BackendChoice.h"
#include "driver/Resources.h"
#include "driver/Streaming.h"
#include "driver/StressRun.h"
#include "model/BeamFigures.h"
#include "model/BeamGeometry.h"
#include "schema/CaseBundle.h"
#include "store/Json.h"

#include <fmt/format.h>

namespace beamheat {

namespace {

using storejson::Json;

constexpr int queryFormat = 1;

/// In ASCII, so that nothing in it acts on a terminal.
void printJson(const Json &object)
{
    printResult(object.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n');
}

Json beamFields(const Beam &beam)
{
    const BeamFigures figures = beamFigures(beam);
    const Point2 widths = d4Sigma(beam);
    return {{"average_power_W", storejson::orNull(figures.averagePower)},
            {"peak_power_W", figures.peakPower},
            {"peak_irradiance_W_m2", figures.peakIrradiance},
            {"pulse_energy_J", storejson::orNull(figures.pulseEnergy)},
            {"peak_fluence_J_m2", storejson::orNull(figures.peakFluence)},
            {"fwhm_m", {figures.fwhm.x, figures.fwhm.y}},
            {"d4sigma_m", {widths.x, widths.y}}};
}

void printPlan(const CheckOptions &options, std::int64_t memoryLimit, int cores)
{
    LoadedCase loaded = loadCase(options.caseFile, options.overrides);
    RunPlan plan = planRun(loaded.heatCase, memoryLimit, cores);
    plan.seconds += stressSeconds(loaded.heatCase, plan, cores);
    loaded.warnings.add(plan.warnings);
    if (!options.json) {
        printResult(planReport(loaded.heatCase, plan, memoryLimit) +
                    warningsReport(loaded.warnings));
        return;
    }
    Json beams = Json::array();
    for (const Beam &beam : loaded.heatCase.beams)
        beams.push_back(beamFields(beam));
    Json fields{{"format", queryFormat},       {"title", loaded.heatCase.title},
                {"cells", plan.cells},         {"method", plan.method},
                {"memory_bytes", plan.memory}, {"memory_limit_bytes", memoryLimit},
                {"solves", plan.solves},       {"beams", beams},
                {"time_s", plan.seconds}};
    storejson::putWarnings(fields, loaded.warnings);
    printJson(fields);
}

} // namespace

int printCheck(const CheckOptions &options, const Communicator &ranks)
{
    const std::int64_t memoryLimit =
        options.memory.value_or(defaultMemoryLimit(ranks, defaultThreads(ranks)));
    const int cores = coresOf(defaultThreads(ranks), ranks);
    refuseAlike(ranks, [&] {
        if (ranks.rank() == 0)
            printPlan(options, memoryLimit, cores);
    });
    return ExitDone;
}

int printDevices(const DevicesOptions &options, const Communicator &ranks)
{
    if (ranks.rank() != 0)
        return ExitDone;
    Json list = Json::array();
    std::string text;
    for (const DeviceInfo &device : openClDevices()) {
        list.push_back(Json{{"index", device.index},
                            {"name", device.name},
                            {"platform", device.platform},
                            {"gpu", device.isGpu},
                            {"double", device.hasDouble},
                            {"memory_bytes", device.memory}});
        text +=
            fmt::format("{}: {} ({})\n   {}, {}, {}\n", device.index, device.name, device.platform,
                        device.isGpu ? "GPU" : "not a GPU", formatBytes(device.memory),
                        device.hasDouble ? "double precision" : "single precision only");
    }
    if (options.json)
        printJson({{"format", queryFormat}, {"devices", list}});
    else if (text.empty())
        printResult(fmt::format("No OpenCL device was found; the CPU backend needs none. {}\n",
                                openClAdvice));
    else
        printResult(text);
    return ExitDone;
}

} // namespace beamheat
