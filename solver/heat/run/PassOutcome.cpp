#include "heat/run/PassOutcome.h"

#include "heat/linear/StageSolver.h"
#include "heat/mesh/AngularModes.h"
#include "heat/run/LeadInTrial.h"
#include "heat/run/Linearisation.h"
#include "heat/run/MeasuredCurves.h"
#include "heat/run/NextPass.h"
#include "heat/run/Outlook.h"
#include "heat/run/Pass.h"
#include "heat/run/Warnings.h"
#include "heat/run/WavePass.h"

#include "text/Wordings.h"
#include <chrono>
#include <limits>

namespace beamheat {
namespace {

/// Numbers that change whenever the meshes do.
std::vector<double> fingerprint(const Hierarchy &levels)
{
    std::vector<double> print;
    for (int level = 0; level < levels.size(); ++level) {
        const Mesh &mesh = levels.grid(level).mesh;
        print.insert(print.end(),
                     {1.0 * mesh.rings(), 1.0 * mesh.sectors, 1.0 * mesh.slices(),
                      mesh.radialFaces[mesh.rings() / 2], mesh.axialFaces[mesh.slices() / 2]});
        if (!mesh.hasEqualSectors())
            print.push_back(mesh.angularFace(mesh.sectors / 2));
    }
    return print;
}

/// Whether a checkpoint holds fields that fit these meshes. Otherwise its pass begins again.
bool continuesOn(const ResumePoint *resume, const std::vector<double> &meshes)
{
    return resume && resume->state.contains("clock") &&
           std::ranges::equal(resume->state.at("meshes"), meshes, [](double a, double b) {
               return std::abs(a - b) <= 1e-9 * std::abs(b);
           });
}

/// The error that meets the tolerance, in K. A sample that only melts has no change to take a share
/// of, and rounding leaves its estimate just above zero. So a nonlinear run may be off by the last
/// digit of its absolute temperature.
double allowedError(const HeatProblem &problem, double scale)
{
    const Case &heatCase = problem.heatCase;
    const double lastDigit =
        std::numeric_limits<double>::epsilon() * heatCase.sample.initialTemperature;
    return std::max(heatCase.run.tolerance * scale, problem.varies ? lastDigit : 0);
}

/// What the pass's estimate would be if it ended now, over its scale.
double errorSoFar(const HeatProblem &problem, const Monitor &monitor)
{
    // While a peak still rises, its ceiling is well above it and will be overtaken.
    constexpr double mostForPeaks = 1.25;
    constexpr double pastShare = 0.5; // Of the peak, to which the sample has cooled again.
    const double ofMeshes = monitor.errorSoFar();
    const PeakRecords::Peak &peak = monitor.peaks.ofSample();
    const bool isPast = monitor.lastRises()[peak.place.layer].value < pastShare * peak.rise.value;
    const double ofFigures = isPast ? monitor.figuresError() - monitor.peaks.unseen() : 0;
    return std::max(
               {ofMeshes, ofFigures, std::min(monitor.figuresError(), mostForPeaks * ofMeshes)}) /
               monitor.scale() +
           StageSolver::shareLeft(problem);
}

/// What a checkpoint must hold besides the pass's own state.
CheckpointState stateOf(const Study &study, const Progress &progress, const Hierarchy &levels)
{
    CheckpointState state = progress.saved();
    state["meshes"] = fingerprint(levels);
    if (study.averages(progress.resolution)) // Fields with every pulse in them are of no use then.
        state["meshes"].push_back(static_cast<double>(progress.resolution.leadIn));
    return state;
}

} // namespace

/// Rounding differs from mesh to mesh, so most of it is in the estimate already.
double roundingError(const Study &study, const Progress &progress, const Backend &backend)
{
    return backend.epsilon() * (30 + std::sqrt(study.cost(progress.resolution).solves));
}

bool countsIn(const Study &study, double error, HeatResult &result)
{
    if (!(error <= std::max(allowedError(study.problem, result.scale), *result.errorEstimate)))
        return false;
    result.errorEstimate = std::max(*result.errorEstimate, error);
    return true;
}

void judgePass(const Study &study, const Progress &progress, const Backend &backend,
               PassOutcome &outcome)
{
    HeatResult &result = outcome.result;
    const double allowed = allowedError(study.problem, result.scale);
    result.converged = *result.errorEstimate <= allowed;
    outcome.record.resolution = progress.resolution;
    outcome.record.error = *result.errorEstimate / std::max(result.scale, 1e-300);
    const bool stalled = progress.before && outcome.record.error > 0.9 * progress.before->error;
    result.limitedByRounding =
        !*result.converged && backend.precision() == Precision::Single &&
        (roundingError(study, progress, backend) * result.scale > allowed / 2 || stalled);
}

PassOutcome runPass(const Case &given, const Study &study, Progress progress, Backend &backend,
                    const Communicator &ranks, RunObserver &observer, const ResumePoint *resume)
{
    auto began = std::chrono::steady_clock::now();
    Hierarchy levels(study.problem, study.family, ranks, progress.resolution.space,
                     backend.hostThreads());
    Monitor monitor(study.problem, study.timeline, levels, observer);
    CheckpointState state = stateOf(study, progress, levels);
    const bool continues = continuesOn(resume, state["meshes"]);
    if (resume && resume->state.contains("clock") && !continues)
        observer.noticed(notice("checkpoint_of_other_method"));
    // An older checkpoint would not match the history and frames that this pass supersedes.
    if (!continues && (progress.pass > 0 || resume))
        observer.checkpoint(state, {});
    observer.passStarted(progress.pass, levels.finestGrid().mesh, continues);

    const auto cores = static_cast<int>(ranks.sum(backend.hostThreads()));
    const bool triesLeadIn = !continues && !progress.before && !given.mesh &&
                             !study.problem.moves && study.averages(progress.resolution);
    if (triesLeadIn) {
        progress.resolution.leadIn = leadInOnTrial(
            {study, progress.resolution, backend, observer, levels, monitor, state}, cores);
        state = stateOf(study, progress, levels);
        began = std::chrono::steady_clock::now(); // The pace of later passes is of this one alone.
    }
    const PassCost cost = study.cost(progress.resolution);
    const double seconds = cost.secondsOn(cores);
    observer.expect(outlookBefore(study, seconds, progress.before));
    Averaging averaging;
    const auto lookAhead = [&](double fraction) {
        const double ofMeshes = errorSoFar(study.problem, monitor);
        if (const double ofLeadIn = averaging.error / monitor.scale();
            !triesLeadIn && ofMeshes + ofLeadIn > given.run.tolerance && 2 * ofLeadIn > ofMeshes)
            return observer.expect(outlookToPass(study, seconds, progress.resolution,
                                                 withLongerLeadIn(study, progress.resolution)));
        const PassRecord soFar{.resolution = progress.resolution,
                               .error = ofMeshes + averaging.error / monitor.scale(),
                               .melted = !levels.corrects(),
                               .hadFronts = monitor.fronts().hasMelted()};
        observer.expect(
            outlookWithin(study, seconds, soFar, progress.before, fraction, monitor.pool()));
    };
    HeatingEnd heating;
    const Pass pass{study, progress.resolution, backend,   observer, levels, monitor,
                    state, &averaging,          lookAhead, &heating};
    const auto secondsSoFar = [&] {
        return ranks.max(
            std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    };
    if (given.run.hasFrequencies()) {
        PassOutcome outcome = runWavePass(given, pass, progress);
        outcome.record.seconds = secondsSoFar();
        return outcome;
    }
    const HistoryRow last = study.approach == Approach::Steady ? runSteadyPass(pass)
                            : study.approach == Approach::Reduced
                                ? runReducedPass(pass)
                                : runSteppedPass(pass, continues ? resume : nullptr);
    PassOutcome outcome{.result = monitor.result(last),
                        .figuresError = monitor.figuresError(),
                        .unseen = monitor.peaks.unseen(),
                        .unresolved = monitor.peaks.unresolved(),
                        .averaging = averaging,
                        .pool = monitor.pool()};
    HeatResult &result = outcome.result;
    result.warnings = materialWarnings(given, monitor.layerRises());
    for (const Interval range : monitor.layerRises())
        outcome.rises = {std::min(outcome.rises.from, range.from),
                         std::max(outcome.rises.to, range.to)};
    if (study.approach == Approach::Reduced)
        result.curves = curvesFromModes(pass);
    result.cycle = averaging.cycle;
    result.runaway = heating.runaway;
    if (std::optional<Runaway> &runaway = result.runaway) {
        runaway->power = runaway->powerShare * result.energy.incident;
        result.warnings.add(notice("runaway", runaway->powerShare, runaway->power));
    }
    if (!result.errorEstimate) {
        if (averaging.error > allowedError(study.problem, result.scale))
            result.warnings.add(notice("cycle_unsettled", averaging.error));
        return outcome;
    }
    outcome.figuresError += averaging.error + heating.error;

    *result.errorEstimate +=
        roundingError(study, progress, backend) * result.scale + averaging.error + heating.error;
    if (study.approach == Approach::Reduced &&
        AngularModes::suit(study.problem, levels.finestGrid().mesh))
        *result.errorEstimate += AngularModes::negligible(study.problem) * result.scale;
    if (study.approach == Approach::Implicit)
        *result.errorEstimate += StageSolver::shareLeft(study.problem) * result.scale;
    if (HeatProblem(given).varies && !study.problem.varies)
        *result.errorEstimate +=
            std::min(linearisationError(given, outcome.rises), 1.0) * result.scale;
    if (!countsIn(study, monitor.sharpError(), result)) {
        if (study.problem.roughEdges.hasSharpZones())
            result.warnings.add(sharpEdgeWarning(study.problem, monitor.sharpError()));
        if (monitor.fronts().hasMelted())
            result.warnings.add(notice("melt_front_exempt", monitor.sharpError()));
    }
    if (!countsIn(study, monitor.frontRowsError(), result))
        result.warnings.add(notice("melt_rows_exempt", monitor.frontRowsError()));
    judgePass(study, progress, backend, outcome);
    PassRecord &record = outcome.record;
    record.seconds = secondsSoFar();
    if (continues) // Only part of the pass was timed.
        record.seconds = std::max(record.seconds, cost.seconds / ranks.size());
    record.melted = !levels.corrects();
    record.hadFronts = monitor.fronts().hasMelted();
    return outcome;
}

} // namespace beamheat
