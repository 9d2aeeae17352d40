#include "heat/peak/SteppedPeaks.h"
#include "heat/run/Pass.h"
#include "heat/time/SteppedSolution.h"
#include "text/Errors.h"

namespace beamheat {
namespace {

/// Keeps the history of a very long run to the highest and lowest row of each short interval.
class HistoryThinner
{
public:
    HistoryThinner(RunObserver &observer, double interval)
        : m_observer(observer), m_interval(interval)
    {
    }

    void add(const HistoryRow &row)
    {
        if (m_interval == 0)
            return m_observer.historyRow(row);
        if (!m_kept.empty() && row.time - m_opened > m_interval)
            flush();
        m_opened = m_kept.empty() ? row.time : m_opened;
        m_kept.push_back(row);
        // The highest, the lowest and the latest stay.
        const auto [lowest, highest] = std::ranges::minmax_element(m_kept, {}, &HistoryRow::peak);
        for (auto other = m_kept.begin(); other + 1 != m_kept.end(); ++other) {
            if (other != lowest && other != highest) {
                m_kept.erase(other);
                break;
            }
        }
    }

    void flush()
    {
        for (const HistoryRow &row : m_kept)
            m_observer.historyRow(row);
        m_kept.clear();
    }

private:
    RunObserver &m_observer;
    double m_interval;
    double m_opened = 0;
    std::vector<HistoryRow> m_kept;
};

class SteppedPass
{
public:
    explicit SteppedPass(const Pass &pass)
        : m_pass(pass), m_run(pass.study.problem.heatCase.run),
          m_plan(pass.study.stepPlan(pass.resolution)), m_strides(m_plan.size().strides),
          m_history(pass.observer, m_strides > 20000 ? m_run.duration / 5000 : 0),
          m_peaks(pass.study.problem, pass.monitor), m_row(pass.firstRow())
    {
        for (int level = 0; level < pass.levels.size(); ++level) {
            auto solution = std::make_unique<SteppedSolution>(
                pass.study.problem, pass.levels.grid(level), pass.backend);
            m_solutions.push_back(solution.get());
            pass.levels.solutions.push_back(std::move(solution));
        }
    }

    HistoryRow run(const ResumePoint *resume)
    {
        if (resume) {
            restore(*resume);
        } else {
            m_history.add(m_row);
            writeDueFrames();
        }
        while (const std::optional<Stride> stride = m_plan.after(m_now)) {
            m_pass.observer.progress(std::min(m_done / m_strides, 1.0));
            const RunObserver::Request request = m_pass.observer.poll();
            if (request != RunObserver::Request::Continue)
                save();
            if (request == RunObserver::Request::Stop)
                throw Cancelled();
            cross(*stride, 0);
            ++m_done;
        }
        m_history.flush();
        return m_row;
    }

private:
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
        if (m_plan.isSearched(stride))
            return search(stride, cuts);
        for (int level = 0; level < m_pass.levels.size(); ++level)
            m_solutions[level]->advance(stride, stepsOf(level, stride));
        m_now = stride.to;
        m_peaks.passOver();
        if (stride.isReported)
            report(stride, m_pass.monitor.summits(m_now));
    }

    /// The finest mesh goes first. If it meets a crest, the stride is cut there.
    void search(const Stride &stride, int cuts)
    {
        // Each cut leaves a crest at least four times lower between the rows.
        constexpr int mostCuts = 5;
        const int last = m_pass.levels.size() - 1;
        SteppedSolution &finest = *m_solutions[last];
        finest.mark();
        finest.advance(stride, stepsOf(last, stride), [&](double share) {
            m_peaks.sample(share, stride.from + share * stride.span);
        });
        const std::vector<Summit> summits = m_peaks.sample(1, stride.to);
        const std::optional<double> crest = cuts < mostCuts ? m_peaks.crestShare() : std::nullopt;
        if (const auto parts = crest ? m_plan.cut(stride, *crest) : std::nullopt) {
            finest.goBack();
            m_peaks.goBack();
            for (const Stride &part : *parts)
                cross(part, cuts + 1);
            return;
        }
        for (int level = 0; level < last; ++level)
            m_solutions[level]->advance(stride, stepsOf(level, stride));
        m_now = stride.to;
        if (stride.isReported)
            report(stride, summits);
        else
            m_pass.monitor.readPeaks(m_now, summits);
        m_peaks.close();
    }

    void report(const Stride &stride, const std::vector<Summit> &summits)
    {
        Monitor &monitor = m_pass.monitor;
        const std::optional<HistoryRow> row = stride.lands
                                                  ? monitor.readRow(m_now, summits)
                                                  : monitor.readOptionalRow(m_now, summits);
        if (!row)
            return;
        m_row = *row;
        m_history.add(m_row);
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
    }

    const Pass &m_pass;
    const RunSettings &m_run;
    StepPlan m_plan;
    double m_strides;
    HistoryThinner m_history;
    SteppedPeaks m_peaks;
    std::vector<SteppedSolution *> m_solutions;
    Instant m_now;
    double m_done = 0;
    int m_frames = 0;
    HistoryRow m_row; ///< The last one read.
};

} // namespace

HistoryRow runSteppedPass(const Pass &pass, const ResumePoint *resume)
{
    return SteppedPass(pass).run(resume);
}

} // namespace beamheat
