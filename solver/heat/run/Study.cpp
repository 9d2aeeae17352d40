#include "heat/run/Study.h"

#include "heat/time/ReducedModel.h"

namespace beamheat {
namespace {

Approach approachFor(const HeatProblem &problem)
{
    const RunSettings &run = problem.heatCase.run;
    if (run.steady)
        return Approach::Steady;
    if (run.method == Method::Explicit)
        return Approach::Explicit;
    return problem.isLinear() && !problem.moves && !run.isCycle ? Approach::Reduced
                                                                : Approach::Implicit;
}

/// A lead-in with which a first pass should meet the tolerance.
std::int64_t firstLeadIn(const Study &study)
{
    // As measured on silicon, steel and silica, with pulses of 10 kHz to 1 MHz.
    constexpr double errorForChangeover = 1.3;
    constexpr double order = 1.4;
    constexpr double leadInShare = 0.7; // Of the tolerance.
    constexpr double mostHalves = 32;
    const HeatProblem &problem = study.problem;
    const double excess = errorForChangeover * study.heating.changeoverShare /
                          (leadInShare * problem.heatCase.run.tolerance);
    if (!problem.axisymmetric || problem.isSettled())
        return Resolution().leadIn;
    return 2 * std::llround(std::clamp(std::ceil(std::pow(excess, 1 / order)), 1.0, mostHalves));
}

/// Whether each of many pulses takes steps of its own.
bool stepsThroughTrain(const Study &study)
{
    return study.approach == Approach::Implicit && study.problem.hasManyPulses();
}

} // namespace

Study::Study(const Case &heatCase, double youngestPeak, const std::optional<Pool> &knownPool)
    : problem(heatCase), timeline(problem, youngestPeak), pool(knownPool),
      family(problem, timeline.shortest, pool), approach(approachFor(problem)),
      scheme(Scheme::forProblem(problem, family.alignsAngularEdges())), heating(problem)
{
}

bool Study::hasHardEdge() const
{
    return problem.roughEdges.hasSingularAngle() ||
           (problem.roughEdges.hasSingularPatch() && problem.heatCase.run.steady &&
            !problem.axisymmetric);
}

double Study::usualResolution(double tolerance) const
{
    constexpr double forFront = 1.35;    // Which more than doubles the error.
    constexpr double forHeldEdge = 1.25; // A first pass would miss by about two.
    // Where meshes are cheap, aim to meet the usual tolerance at once; where dear, let a small pass
    // tell what is needed. Under a moving beam no pass is small. A train's is dear too, but a thin
    // front needs its cells.
    constexpr double forCheapDisc = 1.25;
    constexpr double forDearDisc = 0.95;
    const bool isDear = stepsThroughTrain(*this) && (!heating.melts || heating.pulsesOutrunHeat);
    const double usual = (problem.axisymmetric ? (isDear ? forDearDisc : forCheapDisc)
                          : problem.moves      ? 0.85
                                               : 0.75) *
                         (heating.melts && problem.axisymmetric ? forFront : 1) *
                         (hasHardEdge() ? forHeldEdge : 1);
    // The extrapolated error is of fourth order, but for what a front scatters.
    const double order = heating.melts && tolerance < usualTolerance ? 2.5 : 4;
    return usual * std::pow(usualTolerance / tolerance, 1 / order);
}

Resolution Study::firstResolution() const
{
    constexpr double leastResolution = 0.5; // Coarser meshes say nothing of each other's error.
    const double tolerance = problem.heatCase.run.tolerance;
    if (problem.heatCase.mesh) {
        // Nothing is extrapolated, so the steps' error is of second order. This is it at
        // resolution 1.
        constexpr double stepError = 3e-3;
        constexpr std::int64_t leadIn = 16; // Of a cycle, which gets no second pass.
        return {1, std::max(leastResolution, std::sqrt(stepError / tolerance)), leadIn};
    }
    // The order is trusted for one decade of tolerance, or for less where finer meshes need more
    // steps too.
    const double furthest = approach == Approach::Reduced ? 1.8 : 1.5;
    const double resolution = std::clamp(usualResolution(tolerance), leastResolution,
                                         furthest * usualResolution(usualTolerance));
    // Under a moving beam the strides shorten by themselves where they must.
    constexpr double forRoughMotion = 0.85;
    const bool isRough = problem.moves && resolution == leastResolution;
    // The meshes' error lies under the beam, and counts for less where the whole sample warms by
    // more. The strides see that by themselves.
    constexpr double usualSpotShare = 0.5;
    constexpr double mostCoarsening = 0.8;
    const double forSpot =
        heating.melts
            ? 1
            : std::clamp(std::cbrt(heating.spotShare() / usualSpotShare), mostCoarsening, 1.0);
    return {std::max(forSpot * resolution, leastResolution),
            isRough ? forRoughMotion * resolution : resolution, firstLeadIn(*this)};
}

std::vector<double> Study::shifts(const Resolution &resolution, int multiple) const
{
    const RunSettings &run = problem.heatCase.run;
    // The basis gets a tenth of the tolerance, and improves as the meshes do, down to the rounding
    // of its projection.
    constexpr double basisShare = 0.1;
    constexpr double basisRounding = 1e-11;
    constexpr int coarsestMultiple = 2;
    const double refinement = std::pow(firstResolution().time / resolution.time, 2);
    return basisShifts(timeline.shortest, run.duration,
                       std::max(basisRounding, basisShare * run.tolerance * refinement),
                       problem.driven, multiple - coarsestMultiple);
}

double Study::stableStep(const Resolution &resolution) const
{
    return stableTimeStep(problem, family.mesh(resolution.space, scheme.multiples.back()).mesh);
}

bool Study::averages(const Resolution &resolution) const
{
    return approach == Approach::Implicit &&
           (problem.heatCase.run.isCycle || !stepPlan(resolution).windows().isEmpty());
}

StepPlan Study::stepPlan(const Resolution &resolution) const
{
    const int finest = scheme.multiples.back();
    const auto [rings, sectors, slices] = family.cells(resolution.space, finest);
    double step = 0;
    if (approach == Approach::Explicit) {
        // A mesh with cells n times as wide takes steps n² times as long, and must be stable too.
        step = problem.heatCase.run.timeStep.value_or(problem.heatCase.run.duration);
        for (const int multiple : scheme.multiples)
            step = std::min(step,
                            stableTimeStep(problem, family.mesh(resolution.space, multiple).mesh) *
                                multiple * multiple / (finest * finest));
    }
    // A fixed mesh has no estimate to count the error of averaging in. A moving pulse may strike a
    // defect between two windows, and a measurement's rows fall anywhere.
    const bool mayAverage = approach == Approach::Implicit && !problem.heatCase.mesh &&
                            problem.heatCase.measurements.empty() &&
                            (!problem.moves || problem.heatCase.defects.empty());
    return {problem,
            timeline,
            resolution.time,
            step,
            finest,
            rings * sectors * slices,
            mayAverage ? PulseWindows(problem, resolution.leadIn, resolution.crestTimes)
                       : PulseWindows()};
}

} // namespace beamheat
