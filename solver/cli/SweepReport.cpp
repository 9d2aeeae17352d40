#include "cli/SweepReport.h"

#include "cli/CurveReport.h"
#include "cli/Options.h"
#include "cli/Report.h"
#include "cli/Terminal.h"
#include "store/StressWords.h"
#include "store/SweepTable.h"
#include "studies/plan/SweepGrid.h"
#include "text/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace beamheat {

namespace {

std::string gridReport(const RunState &state)
{
    std::vector<SweepColumn> columns = sweptColumns(*state.run.sweep);
    for (const SweepColumn &column : resultColumns(state))
        if (column.name == "peak_K" || column.name == "peak_rise_K" ||
            column.name == "focal_length_paraxial_m" || column.name == "strehl" ||
            column.name == "max_tensile_Pa" || column.name == "fracture_margin")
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
    text +=
        reportRow("Limit", safe.limitedBy == SafePower::Limit::Runaway ? "thermal runaway"
                           : safe.limitedBy == SafePower::Limit::Fracture
                               ? fmt::format("fracture, in layer.{}", safe.layer)
                               : fmt::format("{}, in layer.{}", kelvin(safe.limit), safe.layer));
    std::string peak = kelvin(safe.peak);
    if (safe.errorEstimate)
        peak += " ± " + formatQuantity(*safe.errorEstimate, Dimension::TemperatureDifference, 2);
    text += reportRow("Peak at that power",
                      peak + (safe.converged.value_or(true) ? "" : ", SHORT OF THE TOLERANCE"));
    if (!safe.stress)
        text += reportRow("Fracture", "not considered, and may come far sooner: add [stress]");
    else if (const std::optional<int> weakest = safe.stress->weakestLayer())
        text += reportRow("Fracture margin", marginText(safe.stress->layers[*weakest]));
    text += reportRow("Solves",
                      fmt::format("{}{}", solves, safe.isLinear ? ": the case is linear" : ""));
    return text + warningsReport(safe.warnings);
}

} // namespace

int reportSweep(const RunState &state)
{
    printResult(titleLines(state.run.title) +
                (state.fit         ? fitReport(*state.fit)
                 : state.safePower ? safePowerReport(*state.safePower, state.points.size())
                                   : gridReport(state)));
    if (const int failed = failedPoints(state); failed > 0) {
        printMessage(fmt::format("{} of {} points failed.", failed, state.points.size()));
        return ExitFailure;
    }
    return sweepConverged(state) ? ExitDone : ExitShortOfTolerance;
}

} // namespace beamheat
