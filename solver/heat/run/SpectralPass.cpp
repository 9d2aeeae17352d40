#include "heat/run/SpectralPass.h"

#include "heat/run/HistoryThinner.h"
#include "heat/run/Outlook.h"
#include "heat/run/RevolvingPass.h"
#include "heat/run/SpectralModel.h"
#include "heat/run/Warnings.h"
#include "heat/scan/spectral/MeanCourse.h"
#include "heat/scan/spectral/SpectralFrames.h"
#include "heat/scan/spectral/SpectralReader.h"
#include "heat/scan/spectral/WindowPlan.h"
#include "heat/time/LeadInCheck.h"
#include "text/Errors.h"

#include <chrono>
#include <utility>

namespace beamheat {
namespace {

/// The first pulses tell most of the error that the rest will have, at a small part of their cost.
/// So the resolution is raised in small steps until they leave room within the tolerance.
/// Collective.
Resolution afterTrials(const Study &study, Resolution resolution, const Communicator &ranks,
                       int threads, RunObserver &observer)
{
    constexpr int mostTrials = 3;
    constexpr double gain = 1.15;
    constexpr double aimedShare = 0.8; // Of the tolerance.
    constexpr std::int64_t pulses = 2;
    const HeatProblem &problem = study.problem;
    const RunSettings &run = problem.heatCase.run;
    const Instant end{
        std::min(changeoverBefore(problem.histories.front(), pulses).seconds(), run.duration)};
    for (int trial = 0; trial < mostTrials; ++trial, resolution.space *= gain) {
        const SpectralPlan plan(problem, study.timeline, finenessOf(study, resolution));
        SpectralMarch march(problem, plan, ranks, threads);
        SpectralReader reader(problem, plan, march, ranks);
        for (SpectralState state = reader.start(); end - state.now > 0;) {
            if (observer.poll() == RunObserver::Request::Stop)
                throw Cancelled();
            reader.cross(plan.strideAfter(state, end), state);
        }
        if (reader.error() <= aimedShare * run.tolerance * reader.scale())
            break;
    }
    return resolution;
}

/// Goes from window to window of a train, and then to those among the skipped pulses that may hold
/// a peak.
class SpectralPass
{
public:
    SpectralPass(const Study &study, const Resolution &resolution, const SpectralFrames &frames,
                 const Communicator &ranks, int threads, RunObserver &observer)
        : m_study(study), m_problem(study.problem), m_run(m_problem.heatCase.run),
          m_train(m_problem.histories.front()), m_frames(frames), m_ranks(ranks),
          m_observer(observer), m_plan(m_problem, study.timeline, finenessOf(study, resolution)),
          m_windows(m_problem, m_plan), m_march(m_problem, m_plan, ranks, threads),
          m_reader(m_problem, m_plan, m_march, ranks),
          m_history(observer, m_windows.stepsFrom(0, resolution.leadIn) / stepsInRow,
                    m_run.duration),
          m_leadIn(resolution.leadIn), m_longestLeadIn(mostLeadInGrowth * resolution.leadIn),
          m_seconds(spectralSeconds(spectralCost(study, resolution), threads))
    {
    }

    PassOutcome run()
    {
        m_observer.expect(spectralOutlook(m_study, m_seconds, 0));
        showPlannedPulses();
        const double doubt = m_problem.moves && m_mean ? searchSkippedPulses() : 0;
        std::ranges::stable_sort(m_reader.rows, {}, &HistoryRow::time);
        handOnRows();
        m_history.flush();

        PassOutcome outcome{.result = m_reader.result(), .averaging = {m_leadInError + doubt}};
        outcome.result.errorEstimate = error() + m_reader.unseen() + doubt;
        return outcome;
    }

private:
    static constexpr double stepsInRow = 3;
    /// Within a pass. A longer lead-in needs another, which the limit of time may forbid.
    static constexpr std::int64_t mostLeadInGrowth = 16;
    /// Of the tolerance: a skipped crest that may pass its peak by less is not sought.
    static constexpr double slackShare = 0.1;

    double allowed() const { return m_run.tolerance * m_reader.scale(); }

    /// So far, in K.
    double error() const
    {
        return m_reader.error() + m_leadInError +
               m_study.timeline.unresolvedGain * m_reader.scale();
    }

    /// What the other errors leave of the tolerance, in K.
    double roomForLeadIn() const
    {
        // Less would double the lead-in for little gain, and more leave none for later windows.
        constexpr Interval shares{0.1, 0.3};
        const double left = 1 - (m_problem.moves ? slackShare : 0);
        return std::clamp(left * allowed() - m_reader.error(), shares.from * allowed(),
                          shares.to * allowed());
    }

    void showPlannedPulses()
    {
        SpectralState state = m_reader.start();
        writeDueFrames(state);
        const std::vector<std::int64_t> &pulses = m_windows.pulses;
        std::int64_t next = 0;
        for (auto pulse = pulses.begin(); pulse != pulses.end(); ++pulse) {
            foresee(next);
            while (m_windows.skips(next, *pulse, m_leadIn)) {
                if (!m_mean)
                    beginMean(state, next);
                if (std::optional<SpectralState> window = leadInto(*pulse)) {
                    state = std::move(*window);
                    break;
                }
            }
            while (pulse + 1 != pulses.end() && !m_windows.skips(*pulse + 1, pulse[1], m_leadIn))
                ++pulse;
            next = *pulse + 1;
            show(state, pulse + 1 == pulses.end() ? Instant{m_run.duration}
                                                  : changeoverBefore(m_train, next));
        }
    }

    void beginMean(const SpectralState &state, std::int64_t pulse)
    {
        m_firstAveraged = pulse;
        m_mean.emplace(m_problem, m_plan, m_march, m_ranks, state, m_reader.ripple(),
                       m_reader.outlines,
                       [this](int steps) { beat(WindowPlan::forMeanStep * steps); });
    }

    /// The state just before a pulse; or nothing if the lead-in was too short, and has grown.
    std::optional<SpectralState> leadInto(std::int64_t pulse)
    {
        const std::int64_t first = std::max(pulse - m_leadIn, m_firstAveraged);
        SpectralState state = m_mean->branchAt(changeoverBefore(m_train, first));
        const double meanRise = m_march.table.rise(std::ranges::max(state.fine().potential)).value;
        const double absorbedBefore = state.coarse().ledger.absorbed;
        if (first > m_firstAveraged) {
            state.twin = state.coarse();
            state.twinAverages = true;
            passUnseen(state, changeoverBefore(m_train, pulse - m_leadIn / 2));
            state.twinAverages = false;
        }
        passUnseen(state, changeoverBefore(m_train, pulse));
        if (state.twin) {
            const Energy &resolved = state.coarse().ledger;
            const double error = m_ranks.max(leadInError(
                m_march.pictureOf(state.coarse()).distanceTo(m_march.pictureOf(*state.twin)),
                meanRise, std::abs(resolved.lost - state.twin->ledger.lost),
                (resolved.absorbed - absorbedBefore) / 2));
            if (error > roomForLeadIn() && m_leadIn < m_longestLeadIn) {
                m_leadIn *= 2;
                return std::nullopt;
            }
            m_leadInError = std::max(m_leadInError, error);
            state.twin.reset();
        }
        m_reader.begin(state, pulse);
        return state;
    }

    void passUnseen(SpectralState &state, Instant end)
    {
        while (end - state.now > 0) {
            Stride stride = m_plan.strideAfter(state, end);
            stride.isReported = false;
            m_march.cross(stride, state);
            beat(WindowPlan::withTwin * m_plan.stepsIn(stride, SpectralPlan::fine));
        }
    }

    void show(SpectralState &state, Instant end)
    {
        while (end - state.now > 0) {
            const Stride stride = m_plan.strideAfter(state, end);
            m_reader.cross(stride, state);
            if (!m_mean || !m_problem.moves) // No later window will come before these.
                handOnRows();
            writeDueFrames(state);
            beat(m_plan.stepsIn(stride, SpectralPlan::fine));
        }
    }

    /// Returns by how much a skipped crest may still pass its target's peak.
    double searchSkippedPulses()
    {
        const std::vector<CrestOutline> &outlines = m_reader.outlines;
        m_mean->branchAt(changeoverBefore(m_train, m_windows.pulses.back()));
        foresee(m_windows.pulses.back() + 1);
        // What is left in doubt counts as an error of averaging, so the next pass may search
        // longer.
        const std::int64_t mostWindows = m_longestLeadIn * std::ssize(outlines);
        const double began = m_done;
        for (std::int64_t windows = 0;; ++windows) {
            const double slack = slackShare * allowed();
            CrestOutline::Doubt worst;
            for (std::size_t target = 0; target < outlines.size(); ++target)
                if (const auto doubt = outlines[target].worstDoubt(m_reader.highest(target), slack);
                    doubt.excess > worst.excess)
                    worst = doubt;
            if (worst.excess <= slack || windows == mostWindows)
                return std::max(worst.excess, slack);
            // A search that has outlasted its plan usually goes on for half as long again.
            const double searched = m_done - began;
            m_expected = std::max(m_expected, m_done + searched / 2);
            if (std::optional<SpectralState> window = leadInto(worst.pulse))
                show(*window, changeoverBefore(m_train, worst.pulse + 1));
        }
    }

    void handOnRows()
    {
        for (const HistoryRow &row : std::exchange(m_reader.rows, {}))
            m_history.add(row);
    }

    void writeDueFrames(const SpectralState &state)
    {
        for (; m_framesWritten < std::ssize(m_run.frameTimes) &&
               Instant{m_run.frameTimes[m_framesWritten]} - state.now <= 0;
             ++m_framesWritten) {
            m_history.flush();
            m_frames.write(m_march.pictureOf(state.fine()), m_framesWritten,
                           m_run.frameTimes[m_framesWritten], m_observer);
        }
    }

    /// Counts the work that is left before pulse `next`, with the lead-in as it now is.
    void foresee(std::int64_t next)
    {
        m_expected =
            m_done + m_windows.stepsFrom(next, m_leadIn) + m_windows.stepsToSearch(m_leadIn);
    }

    void beat(double steps)
    {
        m_done += steps;
        m_fraction = std::clamp(m_done / m_expected, m_fraction, 1.0);
        // Progress stands still while it is ahead of the work.
        const double overrun = std::max(m_fraction * m_expected / m_done - 1, 0.0);
        m_observer.expect(spectralOutlook(m_study, m_seconds, error() / allowed(), overrun));
        m_observer.progress(m_fraction);
        if (m_observer.poll() == RunObserver::Request::Stop)
            throw Cancelled();
    }

    const Study &m_study;
    const HeatProblem &m_problem;
    const RunSettings &m_run;
    const PowerHistory &m_train;
    const SpectralFrames &m_frames;
    const Communicator &m_ranks;
    RunObserver &m_observer;
    SpectralPlan m_plan;
    WindowPlan m_windows;
    SpectralMarch m_march;
    SpectralReader m_reader;
    HistoryThinner m_history;
    int m_framesWritten = 0;

    std::optional<MeanCourse> m_mean; ///< From the first skip on.
    std::int64_t m_firstAveraged = 0;
    std::int64_t m_leadIn;
    std::int64_t m_longestLeadIn;
    double m_leadInError = 0;

    double m_seconds;  ///< That the pass should take.
    double m_done = 0; ///< These two are in the steps of WindowPlan.
    double m_expected = 0;
    double m_fraction = 0;
};

} // namespace

std::optional<PassOutcome> runSpectralPass(const Study &study, const Progress &progress,
                                           Backend &backend, const Communicator &ranks,
                                           RunObserver &observer)
{
    const auto began = std::chrono::steady_clock::now();
    const Case &heatCase = study.problem.heatCase;
    const SpectralFrames frames(study.problem, study.timeline.shortest, ranks);
    const Mesh &mesh = frames.mesh();
    observer.checkpoint(progress.saved(), {}); // An older one would not match what follows.
    observer.passStarted(progress.pass, mesh, false);
    const int threads = backend.hostThreads();
    Progress tried = progress;
    PassOutcome outcome;
    try {
        const bool isTrain = study.problem.histories.front().isPulsed();
        if (!progress.before)
            tried.resolution = (isTrain ? afterTrials : afterRevolvingTrials)(
                study, progress.resolution, ranks, threads, observer);
        if (!isTrain && !progress.before && !isQuickerThanVolumes(study, tried.resolution))
            return std::nullopt;
        outcome =
            isTrain ? SpectralPass(study, tried.resolution, frames, ranks, threads, observer).run()
                    : runRevolvingPass(study, tried.resolution, frames, ranks, threads, observer);
    } catch (const BeyondSpectralGrids &) {
        return std::nullopt;
    }
    HeatResult &result = outcome.result;
    if (result.peak >= study.problem.riseToMelt)
        return std::nullopt;
    result.cells = {mesh.rings(), mesh.sectors, mesh.slices()};
    outcome.rises = {0, result.peak};
    result.warnings.add(materialWarnings(heatCase, {outcome.rises}));
    outcome.figuresError = *result.errorEstimate;
    judgePass(study, tried, backend, outcome);
    result.limitedByRounding = false; // It is in double precision on any backend.
    outcome.record.seconds =
        ranks.max(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    return outcome;
}

} // namespace beamheat
