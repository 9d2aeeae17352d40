#pragma once

#include "heat/accuracy/GridError.h"
#include "heat/accuracy/PeakRecords.h"
#include "heat/accuracy/RunObserver.h"
#include "heat/run/Pass.h"
#include "heat/run/Refinement.h"

namespace beamheat {

/// Where the refinement stands at the start of a pass.
struct Progress {
    int pass = 0;
    Resolution resolution;
    std::optional<PassRecord> before;
    double youngestPeak = std::numeric_limits<double>::infinity(); ///< That of Timeline.
    std::optional<double> duration; ///< Of a run that stops at a temperature.
    bool wallsMatter = false;       ///< As an earlier pass has found.
    bool needsVolumes = false;      ///< An earlier pass went beyond what spectral grids can take.
    std::optional<Pool> pool;
    /// If meshes have missed and spectral grids take over: what their next pass would have taken.
    double secondsOnMeshes = 0;
    bool followsLostPass = false;
    /// The trials have shown that finer grids do not mend a top hat's error. It is not saved.
    bool edgeStalls = false;
    /// A rise that a revolving beam is sure to reach, or zero. It is not saved.
    double warmScale = 0;
    double memoryLimit = 0; ///< For a pass that is to replace this one, bytes. It is not saved.

    /// By the error of a pass before, so that it needs no trials and seldom misses.
    bool isAimed() const { return before || followsLostPass; }

    CheckpointState saved() const
    {
        CheckpointState state{{"pass", {1.0 * pass, resolution.space, resolution.time}}};
        if (before)
            state["pass_before"] = {before->resolution.space, before->resolution.time,
                                    before->error};
        state["lead_in"] = {static_cast<double>(resolution.leadIn)};
        state["crest_times"] = resolution.crestTimes;
        state["axes"] = {resolution.axes.begin(), resolution.axes.end()};
        state["latent"] = {resolution.latent};
        if (duration)
            state["duration"] = {*duration};
        if (pool)
            state["pool"] = {pool->width, pool->depth, pool->z};
        if (wallsMatter)
            state["walls_matter"] = {1};
        if (needsVolumes)
            state["needs_volumes"] = {1};
        if (followsLostPass)
            state["follows_lost_pass"] = {1};
        if (secondsOnMeshes > 0)
            state["seconds_on_meshes"] = {secondsOnMeshes};
        if (std::isfinite(youngestPeak))
            state["youngest_peak"] = {youngestPeak};
        return state;
    }

    static Progress restored(const CheckpointState &state)
    {
        const std::vector<double> &pass = state.at("pass");
        Progress progress{static_cast<int>(pass.at(0)), {pass.at(1), pass.at(2)}};
        if (const auto found = state.find("pass_before"); found != state.end())
            progress.before = {{found->second.at(0), found->second.at(1)}, found->second.at(2)};
        if (const auto found = state.find("youngest_peak"); found != state.end())
            progress.youngestPeak = found->second.at(0);
        if (const auto found = state.find("lead_in"); found != state.end()) {
            progress.resolution.leadIn = std::llround(found->second.at(0));
            progress.resolution.crestTimes = state.at("crest_times");
        }
        if (const auto found = state.find("axes"); found != state.end())
            progress.resolution.axes = {found->second.at(0), found->second.at(1),
                                        found->second.at(2)};
        if (const auto found = state.find("latent"); found != state.end())
            progress.resolution.latent = found->second.at(0);
        if (const auto found = state.find("duration"); found != state.end())
            progress.duration = found->second.at(0);
        if (const auto found = state.find("pool"); found != state.end())
            progress.pool = {found->second.at(0), found->second.at(1), found->second.at(2)};
        if (const auto found = state.find("seconds_on_meshes"); found != state.end())
            progress.secondsOnMeshes = found->second.at(0);
        progress.wallsMatter = state.contains("walls_matter");
        progress.needsVolumes = state.contains("needs_volumes");
        progress.followsLostPass = state.contains("follows_lost_pass");
        return progress;
    }
};

struct PassOutcome {
    HeatResult result;
    PassRecord record;
    double figuresError = 0;
    Interval rises;    ///< Over all layers.
    double unseen = 0; ///< By how much a peak may be passed between the times that were read.
    PeakRecords::Unresolved unresolved;
    Averaging averaging;
    std::optional<Pool> pool;
    bool wallsMatter = false;            ///< So that a CentredSpot does not stand for the sample.
    GridError ofGrids;                   ///< Of a spectral pass, over what the tolerance allows.
    std::array<double, 3> axesReached{}; ///< Those of a Resolution, as an AxisRefiner left them.
    double edgeDoubt = 0;        ///< What a top hat's edge adds to its error: see EdgeDoubt.
    bool isEdgeInDoubt = false;  ///< That is far more than finer grids could mend.
    bool edgeStalls = false;     ///< As its Progress came to have it.
    double besideEdge = 0;       ///< The error of its frames beside a top hat's edge.
    double besideFront = 0;      ///< The same beside a melting front.
    double ofFrontRows = 0;      ///< That of its rows while one passes the peak or a probe.
    double ofForgottenPools = 0; ///< MeltReader's `forgotten`.
};

/// What rounding adds to a pass's error, as a share of the largest change.
double roundingError(const Study &study, const Progress &progress, const Backend &backend);

/// Raises a result's estimate to the `error` of an exempt zone, unless that would make it miss the
/// tolerance, or miss it by more. Returns whether the zone is counted in.
bool countsIn(const Study &study, double error, HeatResult &result);

/// Once an outcome has its whole error estimate: says whether it converged, and fills in its record
/// but for the time.
void judgePass(const Study &study, const Progress &progress, const Backend &backend,
               PassOutcome &outcome);

/// Solves a pass by the study's approach, and judges it against the tolerance. Collective.
/// `given` is the user's case, of which the study's may be the linearisation.
PassOutcome runPass(const Case &given, const Study &study, Progress progress, Backend &backend,
                    const Communicator &ranks, RunObserver &observer, const ResumePoint *resume);

} // namespace beamheat
