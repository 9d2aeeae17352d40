#include "heat/run/TrainPass.h"

#include "heat/run/AxisRefiner.h"
#include "heat/run/HistoryThinner.h"
#include "heat/run/LostPass.h"
#include "heat/run/SpectralModel.h"
#include "heat/scan/spectral/LeadIns.h"
#include "heat/scan/spectral/WindowPlan.h"
#include "text/Errors.h"

#include <utility>

namespace beamheat {
namespace {

/// Goes from window to window of a train, and then to those among the skipped pulses that may hold
/// a peak.
class TrainPass
{
public:
    TrainPass(const Study &study, const Progress &progress, const SpectralFrames &frames,
              const Communicator &ranks, int threads, RunObserver &observer)
        : m_study(study), m_progress(progress), m_problem(study.problem),
          m_run(m_problem.heatCase.run), m_train(m_problem.histories.front()), m_frames(frames),
          m_observer(observer), m_plan(m_problem, study.timeline, finenessOf(study, progress)),
          m_windows(m_problem, m_plan), m_march(m_problem, m_plan, ranks, threads),
          m_reader(m_march), m_refiner(m_plan, m_problem),
          m_history(observer, m_windows.steps(progress.resolution.leadIn) / stepsInRow,
                    m_run.duration),
          m_firstLeadIn(progress.resolution.leadIn),
          m_cost(spectralCost(study, progress.resolution)),
          m_seconds(spectralSeconds(m_cost, threads)),
          m_planned(m_windows.usualSeconds(m_firstLeadIn) + secondsForFramesLeft())
    {
    }

    PassOutcome run()
    {
        m_observer.expect(spectralOutlook(m_study, m_seconds, {}));
        m_march.beginThinning();
        showPlannedPulses();
        const double doubt = m_plan.seeksCrests() && m_hasSkipped ? searchSkippedPulses() : 0;
        m_reader->end();
        std::ranges::stable_sort(m_reader->rows, {}, &HistoryRow::time);
        handOnRows();
        m_history.flush();

        PassOutcome outcome = outcomeOf(*m_reader);
        outcome.axesReached = m_plan.fineness().axes;
        outcome.averaging.error = doubt;
        if (m_leadIns && m_leadIns->hasStalled())
            outcome.ofGrids.total += m_leadIns->error() / allowed();
        else if (m_leadIns)
            outcome.averaging.error += m_leadIns->error();
        outcome.result.errorEstimate = error() + m_reader->unseen() + doubt;
        return outcome;
    }

private:
    static constexpr double stepsInRow = 3;
    /// Of the tolerance: a skipped crest that may pass its peak by less is not sought.
    static constexpr double slackShare = 0.1;

    std::int64_t leadIn() const { return m_leadIns ? m_leadIns->length() : m_firstLeadIn; }

    /// In K. Where a top hat's edge leaves more than the tolerance, the rest need only be small
    /// against that.
    double allowed() const
    {
        constexpr double ofDoubt = 0.5;
        // A later pass follows one whose doubt did not come.
        const bool isInDoubt = !m_progress.before && m_reader->willEdgeBeInDoubt();
        return std::max(m_run.tolerance * m_reader->scale(),
                        isInDoubt ? ofDoubt * m_reader->foreseenEdgeDoubt() : 0);
    }

    /// So far, in K.
    double error() const
    {
        return m_reader->error() +
               (m_leadIns ? m_leadIns->error() + m_leadIns->mean().sharedError() : 0) +
               m_study.timeline.unresolvedGain * m_reader->scale();
    }

    /// That of the lead-ins, the mean and the search, in K.
    double errorOfSkips() const
    {
        return error() - m_reader->error() + (m_plan.seeksCrests() ? slackShare * allowed() : 0);
    }

    /// What the other errors leave of the tolerance, in K.
    double roomForLeadIn() const
    {
        // Less would double the lead-in for little gain, and more leave none for later windows.
        constexpr Interval shares{0.1, 0.3};
        const double left = 1 - (m_plan.seeksCrests() ? slackShare : 0);
        // It will count against the rise that is still to come. Closed forms have put that up to a
        // third too high.
        constexpr double surelyOfRough = 0.75;
        return std::clamp(left - m_reader->error() / allowed(), shares.from, shares.to) *
               std::max(allowed(), m_run.tolerance * foreseenScale(surelyOfRough));
    }

    void showPlannedPulses()
    {
        SpectralState state = m_reader->start();
        foresee(0);
        writeDueFrames(state);
        const std::vector<std::int64_t> &pulses = m_windows.pulses;
        const auto endOf = [&](std::int64_t last) {
            return last == pulses.back() ? Instant{m_run.duration}
                                         : changeoverBefore(m_train, last + 1);
        };
        for (std::int64_t next = 0; next <= pulses.back();) {
            const std::int64_t first = *std::ranges::lower_bound(pulses, next);
            std::int64_t last = m_windows.lastOfWindow(first, leadIn());
            // A patch serves only until its own end, so from one there is no going on in pulses.
            while (state.isInWindowPatch || m_windows.skips(next, first, leadIn())) {
                if (!m_leadIns)
                    m_leadIns.emplace(m_march, *m_reader, m_windows, state, next, m_firstLeadIn,
                                      [this](double seconds) { beat(seconds); });
                if (std::optional<SpectralState> window =
                        openWindow(first, endOf(first), endOf(last))) {
                    state = std::move(*window);
                    break;
                }
                last = m_windows.lastOfWindow(first, leadIn());
            }
            for (auto pulse = std::ranges::lower_bound(pulses, first);
                 pulse != pulses.end() && *pulse <= last; ++pulse) {
                show(state, endOf(*pulse), endOf(last));
                foresee(*pulse + 1);
            }
            next = last + 1;
        }
    }

    /// A window that opens with `pulse`, is shown until `time`, and can go on until `end`. Nothing
    /// if its lead-in was too short or its grids too coarse, which have then grown.
    std::optional<SpectralState> openWindow(std::int64_t pulse, Instant time, Instant end)
    {
        std::optional<SpectralState> state = m_leadIns->into(pulse, end, roomForLeadIn());
        if (!state)
            return std::nullopt;
        m_hasSkipped = true;
        const SpectralReader before = *m_reader;
        m_reader->begin(*state, pulse);
        constexpr std::size_t mostHeld = 2; // A period seldom has more frames.
        std::vector<SpectralState> atFrames;
        while (time - state->now > 0 && atFrames.size() < mostHeld) {
            const Stride stride = cross(*state, end);
            if (m_refiner.mends(*m_reader, foreseenScale(), errorOfSkips(), state->now)) {
                m_reader.emplace(before);
                return std::nullopt;
            }
            if (frameAfter(m_run, stride.from) - state->now <= 0)
                atFrames.push_back(*state);
            goOn(stride, *state);
        }
        for (const SpectralState &atFrame : atFrames)
            handOn(atFrame);
        handOn(*state);
        return state;
    }

    /// Until `time` has passed, in strides that need land only on `end`.
    void show(SpectralState &state, Instant time, Instant end)
    {
        while (time - state.now > 0) {
            const Stride stride = cross(state, end);
            handOn(state);
            goOn(stride, state);
        }
        m_march.endPulse();
    }

    Stride cross(SpectralState &state, Instant end)
    {
        const Stride stride = m_plan.strideAfter(state, end);
        m_reader->cross(stride, state);
        m_reader->requireForeseen();
        return stride;
    }

    /// After a stride that stands.
    void goOn(const Stride &stride, SpectralState &state)
    {
        if (m_refiner.look(*m_reader, foreseenScale(), error() - m_reader->error(), state.now))
            state.horizon = -1;
        beat(m_march.secondsFor(stride, state));
    }

    void handOn(const SpectralState &state)
    {
        if (!m_hasSkipped || !m_plan.seeksCrests()) // No later window will come before these.
            handOnRows();
        writeDueFrames(state);
    }

    /// Returns by how much a skipped crest may still pass its target's peak.
    double searchSkippedPulses()
    {
        const std::vector<CrestOutline> &outlines = m_reader->outlines;
        m_leadIns->mean().reach(changeoverBefore(m_train, m_windows.pulses.back()));
        foresee(m_windows.pulses.back() + 1);
        // Each pulse of a revolving train finds all the heat that the one before found.
        const RevolvingMean *mean = m_windows.revolvingMean.get();
        const CrestOutline *rising =
            mean && m_problem.riseBounds.from >= 0 && !m_plan.fineness().dims ? &outlines.front()
                                                                              : nullptr;
        const double doubt =
            search(0, outlines.size(), [&](std::size_t target, double slack, bool) {
                return outlines[target].worstDoubt(m_reader->highest(target), slack, rising);
            });
        if (!mean || !mean->earlierTurns)
            return doubt;
        const auto ofTurns = [&](std::size_t target, double slack, bool isLast) {
            return mean->earlierTurns->doubtOf(outlines[target], outlines.front(),
                                               m_reader->highest(target), m_reader->scale(), slack,
                                               isLast);
        };
        return std::max(doubt, search(1, 1 + m_problem.heatCase.probes.size(), ofTurns));
    }

    /// Shows the pulses that are in doubt for these targets. `doubtOf` is also told the slack, and
    /// whether no more will be shown.
    double search(std::size_t first, std::size_t end,
                  const std::function<CrestOutline::Doubt(std::size_t, double, bool)> &doubtOf)
    {
        // What is left in doubt counts as an error of averaging, so the next pass may search
        // longer.
        const std::int64_t mostWindows =
            LeadIns::mostGrowth * m_firstLeadIn * std::ssize(m_reader->outlines);
        const double began = m_done;
        for (std::int64_t windows = 0;; ++windows) {
            const double slack = slackShare * allowed();
            CrestOutline::Doubt worst;
            for (std::size_t target = first; target < end; ++target)
                if (const auto doubt = doubtOf(target, slack, windows == mostWindows);
                    doubt.excess > worst.excess)
                    worst = doubt;
            if (worst.excess <= slack || windows == mostWindows)
                return std::max(worst.excess, slack);
            // A search that has outlasted its plan usually goes on for half as long again.
            const double searched = m_done - began;
            m_expected = std::max(m_expected, m_done + searched / 2);
            const Instant last = changeoverBefore(m_train, worst.pulse + worst.count);
            if (std::optional<SpectralState> window = openWindow(worst.pulse, last, last))
                show(*window, last, last);
        }
    }

    void handOnRows()
    {
        for (const HistoryRow &row : std::exchange(m_reader->rows, {}))
            m_history.add(row);
    }

    void writeDueFrames(const SpectralState &state)
    {
        for (; m_framesWritten < std::ssize(m_run.frameTimes) &&
               Instant{m_run.frameTimes[m_framesWritten]} - state.now <= 0;
             ++m_framesWritten) {
            m_history.flush();
            m_frames.write(m_march, state, m_framesWritten, m_run.frameTimes[m_framesWritten],
                           m_observer);
            beat(m_cost.secondsForFrame);
        }
    }

    double secondsForFramesLeft() const
    {
        return m_cost.secondsForFrame *
               static_cast<double>(std::ssize(m_run.frameTimes) - m_framesWritten);
    }

    /// Counts the work that is left before pulse `next`, with the lead-in as it now is.
    void foresee(std::int64_t next)
    {
        m_expected = m_done + m_windows.secondsFrom(next, leadIn()) + secondsForFramesLeft();
    }

    /// The first windows' errors count against a rise that may be still to come. This is how far
    /// the pass has shown that rise.
    double told() const
    {
        constexpr double tellingFraction = 0.25;
        return std::min(m_fraction / tellingFraction, 1.0);
    }

    /// From a `share` of what closed forms give for the spot, and the warming of the whole sample.
    double foreseenScale(double share = 1) const
    {
        const RoughHeating &rough = m_study.heating;
        const double ofSpot =
            std::lerp(std::max(share * rough.rise, m_reader->scale()), m_reader->scale(), told());
        return std::max(ofSpot + std::max(rough.meanRise - m_reader->meanRise(), 0.0),
                        m_progress.warmScale);
    }

    void beat(double seconds)
    {
        // What is left of the progress is spread over the work that is left, however that changes.
        constexpr double leastLeft = 0.02;     // Of the work that is done.
        constexpr double leastFraction = 1e-9; // Of the progress that is left, against rounding.
        const double left = std::max(m_expected - m_done, seconds + leastLeft * m_done);
        const double ofPass = left / std::max(1 - m_fraction, leastFraction);
        const double whole = m_done + left;
        m_done += seconds;
        m_fraction += (1 - m_fraction) * std::min(seconds / left, 1.0);
        // A top hat's doubt is seldom mended by another pass.
        const double perKelvin = m_reader->willEdgeBeInDoubt() || m_progress.edgeStalls
                                     ? 0
                                     : std::sqrt(told()) / (m_run.tolerance * foreseenScale());
        const SpectralStanding now{.fraction = m_fraction,
                                   .errorShare =
                                       perKelvin * (error() - m_reader->edgeDoubt()) +
                                       (m_hasSkipped && m_plan.seeksCrests() ? slackShare : 0),
                                   .passingShare = perKelvin * m_reader->passingError(),
                                   .wholeShare = whole / ofPass,
                                   .hasPool = m_plan.fineness().pool.has_value(),
                                   .isAimed = m_progress.isAimed()};
        giveUpIfLost(m_study, m_progress, now,
                     m_reader->gridError().times(m_reader->scale() / foreseenScale()),
                     m_plan.fineness().axes);
        m_observer.expect(spectralOutlook(m_study, m_seconds * ofPass / m_planned, now));
        m_observer.progress(m_fraction);
        if (m_observer.poll() == RunObserver::Request::Stop)
            throw Cancelled();
    }

    const Study &m_study;
    const Progress &m_progress;
    const HeatProblem &m_problem;
    const RunSettings &m_run;
    const PowerHistory &m_train;
    const SpectralFrames &m_frames;
    RunObserver &m_observer;
    SpectralPlan m_plan;
    WindowPlan m_windows;
    SpectralMarch m_march;
    std::optional<SpectralReader> m_reader; ///< Always there. It may be set back to a copy.
    AxisRefiner m_refiner;
    HistoryThinner m_history;
    int m_framesWritten = 0;

    std::int64_t m_firstLeadIn;
    std::optional<LeadIns> m_leadIns; ///< From the first skip that is tried on.
    bool m_hasSkipped = false;

    SpectralCost m_cost;
    double m_seconds; ///< That the pass should take.
    double m_planned; ///< These three are as WindowPlan counts work.
    double m_done = 0;
    double m_expected = 0;
    double m_fraction = 0;
};

} // namespace

PassOutcome runTrainPass(const Study &study, const Progress &progress, const SpectralFrames &frames,
                         const Communicator &ranks, int threads, RunObserver &observer)
{
    return TrainPass(study, progress, frames, ranks, threads, observer).run();
}

} // namespace beamheat
