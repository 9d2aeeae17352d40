#include "heat/peak/SkippedCrests.h"
#include "heat/peak/SteppedPeaks.h"
#include "heat/run/HistoryThinner.h"
#include "heat/run/Settling.h"
#include "text/Errors.h"

namespace beamheat {
namespace {

/// Of the tolerance. A smaller ripple lets the mean stand for the pulses in the history, and a
/// skipped crest that passes the peak by less needs no window of its own.
constexpr double negligibleRipple = 0.1;

class SteppedPass
{
public:
    explicit SteppedPass(const Pass &pass)
        : m_pass(pass), m_run(pass.study.problem.heatCase.run),
          m_plan(pass.study.stepPlan(pass.resolution)), m_size(m_plan.size(pass.study.heating)),
          m_history(pass.observer, m_size.strides, m_run.duration),
          m_peaks(pass.study.problem, pass.monitor), m_row(pass.firstRow())
    {
        for (int level = 0; level < pass.levels.size(); ++level) {
            auto solution = std::make_unique<SteppedSolution>(
                pass.study.problem, pass.levels.grid(level), pass.backend);
            m_solutions.push_back(solution.get());
            pass.levels.solutions.push_back(std::move(solution));
        }
        if (m_run.isCycle || !m_plan.windows().isEmpty())
            m_check.emplace(pass.study.problem, pass.levels.grid(0), pass.backend, *m_solutions[0],
                            pass.resolution.leadIn);
    }

    HistoryRow run(const ResumePoint *resume)
    {
        if (resume) {
            restore(*resume);
        } else {
            if (m_run.isCycle)
                beginCycle();
            m_history.add(m_row);
            writeDueFrames();
        }
        while (const std::optional<Stride> stride = m_plan.after(m_now, m_suggested)) {
            m_pass.observer.progress(std::lerp(m_settlingShare, 1.0, fractionDone()));
            const RunObserver::Request request = m_pass.observer.poll();
            if (request != RunObserver::Request::Continue && !m_run.isCycle)
                save();
            if (request == RunObserver::Request::Stop)
                throw Cancelled();
            cross(*stride, 0);
            countPlannedStrides();
        }
        m_history.flush();
        if (m_check && m_pass.averaging)
            *m_pass.averaging = finishAveraging();
        return m_row;
    }

private:
    void beginCycle()
    {
        const double settling = m_pass.study.workToSettle(m_pass.resolution);
        m_settlingShare = settling / (settling + m_size.work);
        settleCycle(m_pass, m_solutions, *m_check, m_settlingShare);
        m_row = m_pass.monitor.readRow({}, m_pass.monitor.summits({}));
        m_peaks.passOver();
    }

    double slack() const { return negligibleRipple * m_run.tolerance * m_pass.monitor.scale(); }

    double averagingError() const
    {
        return m_check->error() + (m_hasShownMean ? m_check->ripple() : 0);
    }

    Averaging finishAveraging()
    {
        Monitor &monitor = m_pass.monitor;
        m_skipped.close(monitor.peaks);
        Averaging found{averagingError(), m_skipped.doubtfulTimes(monitor.peaks, slack())};
        if (!m_run.isCycle)
            return found;
        for (SteppedSolution *solution : m_solutions)
            solution->showMeanOver(m_run.duration);
        const Instant within{m_run.duration / 2};
        const HistoryRow means = monitor.readRow(within, monitor.summits(within));
        found.cycle = {means.peak, means.probes};
        return found;
    }

    double fractionDone() const { return std::min(m_done / m_size.work, 1.0); }

    /// Progress is in the work of the plan's strides, which those taken need not be.
    void countPlannedStrides()
    {
        for (auto next = m_plan.after(m_planned); next && next->to - m_now <= 0;
             next = m_plan.after(m_planned)) {
            m_planned = next->to;
            RoughHeating found = m_pass.study.heating;
            found.melts &= m_solutions.back()->mayBeMelting();
            const double work = m_plan.workFor(*next, found);
            m_done += work;
            m_size.work -= m_plan.workFor(*next, m_pass.study.heating) - work;
        }
        // The first strides have the largest errors for their rise, which is still small.
        constexpr double looksInPass = 25;
        constexpr double firstLook = 1;
        if (const double look = std::floor(looksInPass * fractionDone());
            look > std::max(m_lastLook, firstLook)) {
            m_lastLook = look;
            if (m_check && m_pass.averaging)
                m_pass.averaging->error = averagingError();
            if (m_pass.lookAhead)
                m_pass.lookAhead(fractionDone());
        }
    }

    std::int64_t stepsOf(int level, const Stride &stride) const
    {
        const std::int64_t multiple = m_pass.levels.multiple(level);
        const std::int64_t finest = m_pass.levels.multiple(m_pass.levels.size() - 1);
        return m_pass.study.approach == Approach::Explicit
                   ? m_plan.explicitSteps(stride.span) * multiple * multiple / (finest * finest)
                   : multiple;
    }

    void cross(const Stride &stride, int cuts)
    {
        const PulseWindows::Skip *skip = m_plan.windows().skipAfter(m_now);
        if (skip && m_now - skip->from == 0) {
            m_skipped.close(m_pass.monitor.peaks);
            m_showsMean = m_pass.study.problem.moves ||
                          (m_check->ripple() >= 0 && m_check->ripple() <= slack());
            m_hasShownMean |= m_showsMean;
        }
        const bool isShown = !skip || m_showsMean;
        // The mean power comes on as √t, which no polynomial follows, before any skipped crest.
        const bool boundsSkipped =
            stride.averages && !stride.followsEdge && !m_plan.windows().accumulates();
        if (m_plan.isSearched(stride) && (isShown || boundsSkipped))
            return search(stride, cuts, isShown);
        advanceFinest(stride, {});
        advanceOthers(stride);
        m_peaks.passOver();
        if (stride.isReported && isShown)
            report(stride, m_pass.monitor.summits(m_now));
    }

    void advanceFinest(const Stride &stride, const std::function<void(double)> &afterQuarter)
    {
        SteppedSolution &finest = *m_solutions.back();
        finest.advance(stride, stepsOf(m_pass.levels.size() - 1, stride), afterQuarter);
        const double scale = m_pass.monitor.scale();
        m_suggested =
            m_plan.spanForError(stride, finest.roughness(scale > 0 ? scale : finest.largestRise()));
    }

    void advanceOthers(const Stride &stride)
    {
        for (int level = 0; level + 1 < m_pass.levels.size(); ++level)
            m_solutions[level]->advance(stride, stepsOf(level, stride));
        const PulseWindows::Skip *skip = m_plan.windows().skipAfter(m_now);
        m_now = stride.to;
        if (!skip)
            return;
        m_check->followIn(*skip, stride, stepsOf(0, stride));
        if (m_now - skip->shown == 0)
            m_shownSince = m_now;
    }

    /// The finest mesh goes first. If it meets a crest that `isShown`, the stride is cut there.
    void search(const Stride &stride, int cuts, bool isShown)
    {
        // Each cut leaves a crest at least four times lower between the rows.
        constexpr int mostCuts = 5;
        Monitor &monitor = m_pass.monitor;
        m_solutions.back()->mark();
        advanceFinest(stride, [&](double share) {
            m_peaks.sample(share, stride.from + share * stride.span);
        });
        const std::vector<Summit> summits = m_peaks.sample(1, stride.to);
        const std::optional<double> crest =
            isShown && cuts < mostCuts ? m_peaks.crestShare() : std::nullopt;
        if (const auto parts = crest ? m_plan.cut(stride, *crest) : std::nullopt) {
            m_solutions.back()->goBack();
            m_peaks.goBack();
            for (const Stride &part : *parts)
                cross(part, cuts + 1);
            return;
        }
        advanceOthers(stride);
        if (!isShown)
            monitor.look(summits);
        else if (stride.isReported)
            report(stride, summits);
        else
            monitor.readPeaks(m_now, summits);
        bound(stride, isShown);
    }

    /// Hands on what each target may reach within a stride that was searched.
    void bound(const Stride &stride, bool isShown)
    {
        Monitor &monitor = m_pass.monitor;
        std::vector<SkippedCrests::Ceiling> ceilings;
        for (const auto &[rise, share] : m_peaks.close())
            ceilings.push_back({rise, (stride.from + share * stride.span).seconds()});
        if (!isShown) {
            std::vector<double> rises(ceilings.size());
            std::ranges::transform(monitor.lastRises(), rises.begin(), &Hierarchy::Estimate::value);
            return m_skipped.addMean(ceilings, rises, stride.from.seconds(), m_now.seconds());
        }
        for (int target = 0; target < monitor.peaks.size(); ++target)
            monitor.peaks.raiseCeiling(target, ceilings[target].rise);
        if (stride.from - m_shownSince < m_plan.windows().period())
            m_skipped.addPulse(ceilings);
    }

    void report(const Stride &stride, const std::vector<Summit> &summits)
    {
        Monitor &monitor = m_pass.monitor;
        const bool isLast = Instant{m_run.duration} - m_now <= 0;
        const std::optional<HistoryRow> row = isLast ? monitor.readRow(m_now, summits)
                                              : stride.lands
                                                  ? monitor.readRowOffFront(m_now, summits)
                                                  : monitor.readOptionalRow(m_now, summits);
        if (row) {
            m_row = *row;
            m_history.add(m_row);
        }
        writeDueFrames();
    }

    void writeDueFrames()
    {
        for (; m_frames < std::ssize(m_run.frameTimes) &&
               Instant{m_run.frameTimes[m_frames]} - m_now <= 0;
             ++m_frames) {
            m_history.flush();
            m_pass.monitor.writeFrame(m_frames, m_run.frameTimes[m_frames]);
        }
    }

    static std::string ledgerKey(std::size_t level) { return "ledger_" + std::to_string(level); }

    void save()
    {
        m_history.flush();
        CheckpointState state = m_pass.runState;
        state["clock"] = {m_now.base, m_now.offset, m_done, 1.0 * m_frames};
        m_pass.monitor.save(state);
        m_peaks.save(state);
        std::vector<CheckpointField> fields;
        for (std::size_t level = 0; level < m_solutions.size(); ++level) {
            state[ledgerKey(level)] = m_solutions[level]->savedLedger();
            fields.push_back(m_solutions[level]->savedField());
        }
        state["strides"] = {m_suggested, m_planned.base, m_planned.offset};
        state["work"] = {m_size.work};
        if (m_check) {
            state["windows"] = {m_shownSince.base, m_shownSince.offset, m_showsMean ? 1.0 : 0.0,
                                m_hasShownMean ? 1.0 : 0.0};
            m_check->save(state, fields);
            m_skipped.save(state);
        }
        m_pass.observer.checkpoint(state, fields);
    }

    void restore(const ResumePoint &resume)
    {
        const std::vector<double> &clock = resume.state.at("clock");
        m_now = {clock.at(0), clock.at(1)};
        m_done = clock.at(2);
        m_frames = static_cast<int>(clock.at(3));
        if (!m_pass.monitor.restore(resume.state))
            recallPeaks(m_pass.study.problem, resume.history, m_pass.monitor);
        m_peaks.restore(resume.state);
        for (std::size_t level = 0; level < m_solutions.size(); ++level)
            m_solutions[level]->restore(resume, static_cast<int>(level),
                                        resume.state.at(ledgerKey(level)));
        m_planned = m_now;
        if (const auto strides = resume.state.find("strides"); strides != resume.state.end()) {
            m_suggested = strides->second.at(0);
            m_planned = {strides->second.at(1), strides->second.at(2)};
        }
        if (const auto work = resume.state.find("work"); work != resume.state.end())
            m_size.work = work->second.at(0);
        if (!m_check)
            return;
        const std::vector<double> &windows = resume.state.at("windows");
        m_shownSince = {windows.at(0), windows.at(1)};
        m_showsMean = windows.at(2) != 0;
        m_hasShownMean = windows.at(3) != 0;
        m_check->restore(resume, m_pass.levels.size());
        m_skipped.restore(resume.state);
    }

    const Pass &m_pass;
    const RunSettings &m_run;
    StepPlan m_plan;
    StepPlan::Size m_size;
    HistoryThinner m_history;
    SteppedPeaks m_peaks;
    std::vector<SteppedSolution *> m_solutions;
    Instant m_now;
    double m_settlingShare = 0;
    double m_suggested = 0; ///< For the next stride.
    Instant m_planned;      ///< The end of the last stride of the plan that is done.
    double m_done = 0;
    double m_lastLook = 0;
    int m_frames = 0;
    HistoryRow m_row; ///< The last one read.

    std::optional<LeadInCheck> m_check; ///< Where trains are averaged.
    SkippedCrests m_skipped;
    Instant m_shownSince;     ///< The end of the last lead-in.
    bool m_showsMean = false; ///< In this skip.
    bool m_hasShownMean = false;
};

} // namespace

HistoryRow runSteppedPass(const Pass &pass, const ResumePoint *resume)
{
    return SteppedPass(pass).run(resume);
}

} // namespace beamheat
