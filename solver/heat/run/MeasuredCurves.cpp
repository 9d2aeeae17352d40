#include "heat/run/MeasuredCurves.h"

#include "heat/peak/ModalSum.h"
#include "heat/time/ReducedSolution.h"
#include "model/Lagrange.h"
#include "text/Wordings.h"

#include <numeric>

namespace beamheat {
namespace {

/// A history's times are rounded, so one at an edge of the power may seem to follow it.
constexpr double rowTimeRounding = 1e-12;

/// A cubic in the root of the time since the last edge, through rows that no edge parts from
/// `time`. Gives the rise and its error, which is `unknown` without rows enough.
std::pair<double, double> riseBetweenRows(const HeatProblem &problem,
                                          const std::vector<HistoryRow> &history, std::size_t probe,
                                          double time, double unknown)
{
    constexpr std::ptrdiff_t points = 4;
    const auto next = std::min(
        std::ranges::lower_bound(history, time * (1 - rowTimeRounding), {}, &HistoryRow::time),
        history.end() - 1);
    if (next->time <= time * (1 + rowTimeRounding))
        return {next->probes[probe], 0};
    const auto edgeOf = [&](double at) {
        return lastSharpEdge(problem, {at * (1 - rowTimeRounding)}).seconds();
    };
    const double edge = edgeOf(time);
    std::vector<const HistoryRow *> rows;
    for (auto row = next - std::min(points, next - history.begin());
         row != history.end() && row - next < points; ++row)
        if (row->time >= edge * (1 - rowTimeRounding) && edgeOf(row->time) <= edge)
            rows.push_back(&*row);
    const auto rootAge = [&](double at) { return std::sqrt(std::max(at - edge, 0.0)); };
    std::ranges::sort(rows, {}, [&](const HistoryRow *row) {
        return std::abs(rootAge(row->time) - rootAge(time));
    });
    std::vector<double> nodes;
    std::vector<double> rises;
    for (const HistoryRow *row : rows) {
        if (std::ssize(nodes) < points && std::ranges::count(nodes, rootAge(row->time)) == 0) {
            nodes.push_back(rootAge(row->time));
            rises.push_back(row->probes[probe]);
        }
    }
    if (nodes.size() < 2)
        return {next->probes[probe], unknown};
    const auto through = [&](std::size_t count) {
        std::vector<double> weights(count);
        polynomialWeights(std::span(nodes).first(count), rootAge(time), weights);
        return std::inner_product(weights.begin(), weights.end(), rises.begin(), 0.0);
    };
    return {through(nodes.size()), std::abs(through(nodes.size()) - through(nodes.size() - 1))};
}

} // namespace

std::vector<ModelledCurve> curvesFromModes(const Pass &pass)
{
    constexpr std::size_t rowsBetweenBeats = 10'000;
    const HeatProblem &problem = pass.study.problem;
    const Timeline &timeline = pass.study.timeline;
    std::vector<ModelledCurve> curves;
    for (const auto &measurement : problem.heatCase.measurements) {
        const Place &place = pass.monitor.probes().at(probeOf(problem.heatCase, *measurement));
        const ModalSum rise(pass.levels, pass.levels.nodesOf(place));
        const auto instantOf = [&](double time) {
            const Instant edge = lastEdge(problem, {time});
            return Instant{time} - edge < timeline.negligible ? edge : Instant{time};
        };
        ModelledCurve &curve = curves.emplace_back();
        for (const double time : measurement->at) {
            if (curve.values.size() % rowsBetweenBeats == 0)
                pass.beat(1);
            curve.values.push_back(time > 0 ? rise.at(instantOf(time)) : 0);
        }
        if (pass.levels.size() == 1)
            continue;
        // Its own, since a probe far from the beam may rise much less than the run's error bar.
        ErrorTally tally;
        for (const double time : timeline.measuredTimes) {
            if (time < measurement->at.front() || time > measurement->at.back())
                continue;
            for (const auto &solution : pass.levels.solutions)
                dynamic_cast<ReducedSolution &>(*solution).seek(instantOf(time));
            const Hierarchy::Estimate read = pass.levels.read({place}).front();
            tally.add(read.discrepancy, read.step, true);
        }
        curve.error = tally.estimate();
    }
    return curves;
}

void addCurvesFromHistory(const Case &heatCase, const std::vector<HistoryRow> &history,
                          HeatResult &result)
{
    const HeatProblem problem(heatCase);
    for (const auto &measurement : heatCase.measurements) {
        const std::size_t probe = probeOf(heatCase, *measurement);
        ModelledCurve curve;
        double worst = 0;
        for (const double time : measurement->at) {
            const auto [rise, error] =
                time > 0 ? riseBetweenRows(problem, history, probe, time, result.scale)
                         : std::pair(0.0, 0.0);
            curve.values.push_back(rise);
            worst = std::max(worst, error);
        }
        if (result.errorEstimate)
            curve.error = *result.errorEstimate + worst;
        if (worst > heatCase.run.tolerance * result.scale)
            result.warnings.add(
                notice("measured_between_steps", worst).about("measurement", result.curves.size()));
        result.curves.push_back(std::move(curve));
    }
}

} // namespace beamheat
