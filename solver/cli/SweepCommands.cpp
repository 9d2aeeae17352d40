#include "cli/SweepCommands.h"

#include "cli/Commands.h"
#include "cli/PointSolver.h"
#include "cli/Report.h"
#include "cli/StopSignal.h"
#include "cli/Streaming.h"
#include "cli/Terminal.h"
#include "model/Errors.h"
#include "model/Text.h"
#include "store/SweepJson.h"
#include "store/SweepTable.h"
#include "sweep/PowerSearch.h"
#include "sweep/SweepGrid.h"

#include <fmt/format.h>

#include <algorithm>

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

    int run()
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
        m_bar.clear();
        return static_cast<int>(
            m_job.ranks.max(m_job.writer ? reportSweep(m_job.writer->state()) : 0));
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
            m_bar.show(fmt::format("solve {}", index + 1), fraction, {});
        else
            m_bar.show(fmt::format("point {} of {}", index + 1, m_plan.points()),
                       1.0 * index / m_plan.points(), m_secondsLeft);
    }

    SolverJob &m_job;
    SweepPlan m_plan;
    std::optional<PowerSearch> m_search;
    SolverSetup m_setup;
    ProgressBar m_bar;
    int m_solved = 0; ///< In this attempt.
    std::optional<double> m_secondsLeft;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point m_lastShown = m_start;
};

int startSweep(const RunOptions &options, const Communicator &ranks,
               const std::function<SweepPlan(const CaseBundle &)> &makePlan)
{
    catchStopSignals();
    SolverJob job{ranks, options.solve};
    readCaseFor(job, options);
    SweepPlan plan;
    refuseAlike(ranks, [&] {
        if (ranks.rank() == 0)
            plan = makePlan(job.loaded.bundle);
    });
    SweepAttempt attempt(job, plan);
    createFolder(job, options);
    return attempt.run();
}

std::string gridReport(const RunState &state)
{
    std::vector<SweepColumn> columns = sweptColumns(*state.run.sweep);
    for (const SweepColumn &column : resultColumns(state))
        if (column.name == "peak_K" || column.name == "peak_rise_K" ||
            column.name == "focal_length_paraxial_m" || column.name == "strehl")
            columns.push_back(column);
    const auto cell = [](const SweepColumn &column, std::string_view text) {
        return fmt::format("{:<{}}  ", text, std::max<std::size_t>(column.label.size(), 12));
    };
    std::string text;
    std::string remarks;
    for (const std::string &warning : lensWarnings(state))
        remarks += "* " + printable(warning) + '\n';
    for (const SweepColumn &column : columns)
        text += cell(column, column.label);
    text += "Status\n";
    for (const auto &[index, point] : state.points) {
        for (const SweepColumn &column : columns) {
            const std::optional<double> value = column.of(point);
            text += cell(column, (value ? formatQuantity(*value, column.dimension, 5) : "-") +
                                     (column.isInDoubt(point) ? " *" : ""));
        }
        text += fmt::format("{}\n", pointStatus(point));
        const std::string place =
            fmt::format("{}", fmt::join(settingsAt(*state.run.sweep, index), ", "));
        if (!point.failure.empty())
            remarks += fmt::format("failed at {}: {}\n", place, point.failure);
        for (const std::string &warning : point.warnings)
            remarks += fmt::format("warning at {}: {}\n", place, warning);
    }
    return text + (remarks.empty() ? "" : '\n' + remarks);
}

std::string safePowerReport(const SafePower &safe, std::size_t solves)
{
    const auto kelvin = [](double value) {
        return formatQuantity(value, Dimension::Temperature, 6);
    };
    std::string text = reportRow(
        "Safe power",
        fmt::format("{}{:.5g} times the case's",
                    safe.power ? formatQuantity(*safe.power, Dimension::Power, 5) + ", " : "",
                    safe.factor));
    for (const std::string &setting : safe.settings)
        text += reportRow("", "--set '" + setting + "'");
    text += reportRow("Limit", fmt::format("{}, in layer.{}", kelvin(safe.limit), safe.layer));
    std::string peak = kelvin(safe.peak);
    if (safe.errorEstimate)
        peak += " ± " + formatQuantity(*safe.errorEstimate, Dimension::TemperatureDifference, 2);
    text += reportRow("Peak at that power",
                      peak + (safe.converged.value_or(true) ? "" : ", SHORT OF THE TOLERANCE"));
    text += reportRow("Solves",
                      fmt::format("{}{}", solves, safe.isLinear ? ": the case is linear" : ""));
    return text + warningsReport(safe.warnings);
}

} // namespace

int reportSweep(const RunState &state)
{
    printResult(titleLines(state.run.title) +
                (state.safePower ? safePowerReport(*state.safePower, state.points.size())
                                 : gridReport(state)));
    if (const int failed = failedPoints(state); failed > 0) {
        printMessage(fmt::format("{} of {} points failed.", failed, state.points.size()));
        return ExitFailure;
    }
    return sweepConverged(state) ? ExitDone : ExitShortOfTolerance;
}

int runSweep(const SweepOptions &options, const Communicator &ranks)
{
    return startSweep(options.run, ranks,
                      [&](const CaseBundle &bundle) { return planSweep(bundle, options.varied); });
}

int findSafePower(const SafePowerOptions &options, const Communicator &ranks)
{
    return startSweep(options.run, ranks,
                      [&](const CaseBundle &) { return SweepPlan{{}, options.limit}; });
}

int resumeSweep(SolverJob &job)
{
    return SweepAttempt(job, job.writer ? *job.writer->state().run.sweep : SweepPlan{}).run();
}

} // namespace beamheat
