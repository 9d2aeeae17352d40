#include "heat/run/LinearTrial.h"

#include "compute/Devices.h"
#include "heat/run/Linearisation.h"
#include "heat/run/SilentObserver.h"
#include "heat/run/WavePass.h"
#include "parallel/Communicator.h"

namespace beamheat {

std::optional<PassOutcome> quickTrial(const Case &heatCase)
{
    constexpr double quickSeconds = 1;
    const Study study(heatCase);
    const PassCost cost = study.cost(study.firstResolution());
    if (!cost.isPossible || cost.seconds > quickSeconds)
        return std::nullopt;
    SilentObserver observer;
    return runPass(heatCase, study, {.resolution = study.firstResolution()}, *makeCpuBackend(1),
                   Communicator(), observer, nullptr);
}

std::optional<Case> linearised(const Case &heatCase)
{
    if (heatCase.run.hasFrequencies())
        return waveModelOf(heatCase);
    const HeatProblem problem(heatCase);
    if (!problem.varies || problem.radiates || problem.absorptionVaries || problem.moves ||
        problem.isSettled() || heatCase.mesh || heatCase.run.method == Method::Explicit)
        return std::nullopt;
    const double allowed = heatCase.run.tolerance / 2;
    // The closed forms know neither walls nor a cooled lit face, but seldom overshoot tenfold.
    constexpr double sureShare = 0.1;
    if (linearisationError(heatCase, {0, sureShare * RoughHeating(problem).rise}) > allowed)
        return std::nullopt;
    Case rough = withConstantProperties(heatCase);
    rough.run.tolerance = previewTolerance;
    rough.run.frameTimes.clear();
    rough.probes.clear();
    rough.measurements.clear();
    const std::optional<PassOutcome> trial = quickTrial(rough);
    if (!trial)
        return std::nullopt;
    const PassOutcome &outcome = *trial;
    const double margin = 1.02 + 2 * outcome.record.error;
    if (linearisationError(heatCase, {margin * outcome.rises.from, margin * outcome.rises.to}) >
        allowed)
        return std::nullopt;
    return withConstantProperties(heatCase);
}

} // namespace beamheat
