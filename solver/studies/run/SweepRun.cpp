#include "studies/run/SweepRun.h"

#include "driver/Streaming.h"
#include "platform/StopSignal.h"
#include "store/SweepJson.h"
#include "studies/plan/PowerSearch.h"
#include "studies/plan/SweepGrid.h"
#include "studies/run/PointSolver.h"
#include "text/Errors.h"

namespace beamheat {
namespace {

/// Rank 0 holds the records, and tells the others which point is next.
class SweepAttempt
{
public:
    /// `plan` is needed on rank 0 alone.
    SweepAttempt(SolverJob &job, SweepPlan plan) : m_job(job), m_plan(std::move(plan))
    {
        refuseAlike(job.ranks, [&] {
            if (job.ranks.rank() == 0 && m_plan.isSearch())
                m_search.emplace(job.loaded, m_plan.limit);
        });
        m_setup = requestedSetup(job.options, job.ranks);
    }

    void run()
    {
        recordOutcome(m_job, [&] {
            RunDescription description = descriptionOf(m_job.loaded.heatCase);
            description.frames = 0;
            description.sweep = m_plan;
            if (m_job.writer)
                m_job.writer->startAttempt(description, m_setup);
            try {
                while (solveNext()) {
                }
            } catch (const Cancelled &) {
                if (m_job.writer)
                    m_job.writer->writePoints();
                throw;
            }
            if (m_job.writer)
                m_job.writer->finishSweep();
        });
    }

private:
    /// On rank 0: fills in `point`'s index and values and gives its settings, or none at the end.
    std::vector<std::string> choose(SweepPoint &point)
    {
        const RunState &state = m_job.writer->state();
        point.index = static_cast<int>(state.points.size());
        if (!m_search) {
            if (point.index >= m_plan.points())
                return {};
            point.values = m_plan.valuesAt(point.index);
            return settingsAt(m_plan, point.index);
        }
        std::vector<SweepPoint> trials;
        trials.reserve(state.points.size());
        for (const auto &[index, trial] : state.points)
            trials.push_back(trial);
        // A trial that ended an earlier attempt may succeed with this one's memory or backend.
        if (m_solved == 0 && !trials.empty() && !trials.back().failure.empty()) {
            trials.pop_back();
            --point.index;
        }
        const std::variant<double, SafePower> next = m_search->next(trials);
        if (const auto *safe = std::get_if<SafePower>(&next)) {
            m_job.writer->record(*safe);
            return {};
        }
        point.values = {std::get<double>(next)};
        return m_search->settingsAt(point.values[0]);
    }

    bool solveNext()
    {
        SweepPoint point;
        std::string order = m_job.writer ? storejson::Json(choose(point)).dump() : "";
        m_job.ranks.broadcast(order);
        const auto settings = storejson::parse(order).get<std::vector<std::string>>();
        if (settings.empty())
            return false;
        if (m_job.ranks.max(stopWasSignalled() ? 1 : 0) > 0)
            throw Cancelled();
        try {
            solvePoint(
                caseWith(m_job.loaded.bundle, settings, &point.warnings), m_job.options,
                m_job.ranks, [&](double fraction) { showProgress(point.index, fraction); }, point);
        } catch (const Cancelled &) {
            throw;
        } catch (const InputError &error) {
            point.failure = error.what();
        } catch (const std::exception &error) {
            point.failure = causeOf(error);
            if (m_job.ranks.size() > 1) { // The others may not have failed: the job must end.
                record(point);
                throw;
            }
        }
        record(point);
        return true;
    }

    void record(const SweepPoint &point)
    {
        ++m_solved;
        if (!m_job.writer)
            return;
        m_job.writer->record(point);
        if (m_search)
            return;
        const double left = m_plan.points() - point.index - 1;
        m_secondsLeft =
            left / m_solved *
            std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start).count();
        m_job.writer->record(ProgressEvent{0, 1 - left / m_plan.points(), m_secondsLeft});
    }

    void showProgress(int index, double fraction)
    {
        const auto now = std::chrono::steady_clock::now();
        if (!m_job.writer || now - m_lastShown < std::chrono::milliseconds(100))
            return;
        m_lastShown = now;
        if (m_search)
            m_job.listener.sweepProgress(index, {}, fraction, {});
        else
            m_job.listener.sweepProgress(index, m_plan.points(), 1.0 * index / m_plan.points(),
                                         m_secondsLeft);
    }

    SolverJob &m_job;
    SweepPlan m_plan;
    std::optional<PowerSearch> m_search;
    SolverSetup m_setup;

    int m_solved = 0; ///< In this attempt.
    std::optional<double> m_secondsLeft;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point m_lastShown = m_start;
};

} // namespace

void solveSweep(SolverJob &job, const RunOptions &options, const SweepPlanner &makePlan)
{
    readCaseFor(job, options);
    SweepPlan plan;
    refuseAlike(job.ranks, [&] {
        if (job.ranks.rank() == 0)
            plan = makePlan(job.loaded.bundle);
    });
    SweepAttempt attempt(job, plan);
    createFolder(job, options);
    attempt.run();
}

void resumeSweep(SolverJob &job)
{
    SweepAttempt(job, job.writer ? *job.writer->state().run.sweep : SweepPlan{}).run();
}

} // namespace beamheat
