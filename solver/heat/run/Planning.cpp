#include "heat/run/Planning.h"

#include "heat/run/Outlook.h"
#include "heat/run/SpectralModel.h"
#include "heat/run/Warnings.h"
#include "text/Errors.h"
#include "text/Units.h"
#include "text/Wordings.h"

#include <fmt/format.h>

namespace beamheat {
namespace {

std::string describe(Approach approach)
{
    switch (approach) {
    case Approach::Steady:
        return "steady state";
    case Approach::Reduced:
        return "reduced basis, exact in time";
    case Approach::Implicit:
        return "implicit steps (TR-BDF2)";
    case Approach::Explicit:
        break;
    }
    return "explicit steps (forward Euler)";
}

void refuseUnstableStep(const Study &study)
{
    const std::optional<double> step = study.problem.heatCase.run.timeStep;
    if (study.approach != Approach::Explicit || !step)
        return;
    const double limit = study.stableStep(study.firstResolution());
    if (*step <= limit)
        return;
    // Rounded down, so that the limit as printed is accepted.
    const double unit = std::pow(10, std::floor(std::log10(limit)) - 2);
    throw InputError(fmt::format("run.time_step: {} is unstable on this mesh, whose limit is {}. "
                                 "Use a step no longer than that, "
                                 "or leave time_step out.",
                                 formatQuantity(*step, Dimension::Time),
                                 formatQuantity(std::floor(limit / unit) * unit, Dimension::Time)));
}

/// At its melting point a layer might be solid or molten, which matters most when it is cooled.
Warnings withPhaseWarnings(const HeatProblem &problem, Warnings warnings)
{
    const std::vector<Layer> &layers = problem.heatCase.layers;
    for (std::size_t n = 0; problem.melts && problem.riseBounds.from < 0 && n < layers.size();
         ++n) {
        if (layers[n].material.latentHeat > 0 &&
            layers[n].material.meltingPoint == problem.initial())
            warnings.add(notice("starts_at_melting_point").about("layer", n));
    }
    return warnings;
}

} // namespace

RunPlan planStudy(const Study &study, std::int64_t memoryLimit, int cores,
                  const std::optional<ScanModel> &scan)
{
    const Resolution resolution = study.firstResolution();
    const auto [rings, sectors, slices] =
        study.family.cells(resolution.space, study.scheme.multiples.back());
    const PassCost cost = study.cost(resolution);
    const std::string mesh =
        fmt::format("{:.0f} x {:.0f} x {:.0f} cells (r, theta, z)", rings, sectors, slices);
    if (cost.memory > static_cast<double>(memoryLimit)) {
        const bool manySectors = !study.problem.heatCase.mesh && sectors > 2000;
        throw InputError(fmt::format(
            "The run needs about {} of memory for {}, and {} is at hand. {}",
            formatBytes(cost.memory), mesh, formatBytes(static_cast<double>(memoryLimit)),
            manySectors ? "A beam that moves around the axis needs sectors as fine as its spot all "
                          "along its track. Loosen run.tolerance, or run on more nodes."
            : study.problem.heatCase.mesh ? "Use fewer cells, or run on more nodes."
                                          : "Loosen run.tolerance, or run on more nodes."));
    }
    if (!cost.isPossible)
        throw InputError(
            fmt::format("The run needs {}, more in one direction than the solver can take. "
                        "Merge thin layers, or use fewer patches.",
                        mesh));
    refuseUnstableStep(study);
    const RunObserver::Outlook outlook =
        outlookBefore(study, cost.secondsOn(cores) + (scan ? scan->seconds : 0));
    const double seconds = outlook.secondsLeft(1, outlook.passSeconds);
    return {.cells = {static_cast<int>(rings), static_cast<int>(sectors), static_cast<int>(slices)},
            .method = scan ? "one spot at rest, summed along the path" : describe(study.approach),
            .memory = std::llround(cost.memory),
            .solves = cost.solves,
            .warnings = withPhaseWarnings(study.problem, warningsBeforeRun(study, seconds)),
            .seconds = seconds};
}

RunPlan planSpectralStudy(const Study &study, const Study &drawn, std::int64_t memoryLimit,
                          int cores)
{
    const SpectralCost cost = spectralCost(study, study.firstResolution(), drawn);
    if (cost.memory > static_cast<double>(memoryLimit))
        throw InputError(fmt::format(
            "The run needs about {} of memory, and {} is at hand. Loosen run.tolerance, or shorten "
            "the beam's track.",
            formatBytes(cost.memory), formatBytes(static_cast<double>(memoryLimit))));
    const RunObserver::Outlook outlook = spectralOutlook(study, spectralSeconds(cost, cores), {});
    const double seconds = outlook.secondsLeft(1, outlook.passSeconds);
    return {.cells = cost.counts,
            .method = "implicit steps on spectral grids that follow the heat",
            .memory = std::llround(cost.memory),
            .solves = cost.solves,
            .warnings = warningsBeforeRun(drawn, seconds, true),
            .seconds = seconds};
}

} // namespace beamheat
