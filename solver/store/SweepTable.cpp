#include "store/SweepTable.h"

#include "schema/Fields.h"
#include "store/FitJson.h"
#include "store/History.h"
#include "store/SweepJson.h"
#include "text/Wordings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace beamheat {
namespace {

using Figure = std::optional<double>;

Figure entryOf(const std::vector<double> &values, std::size_t index)
{
    return index < values.size() ? Figure(values[index]) : std::nullopt;
}

bool anyLens(const RunState &state, bool (*test)(const LensFigures &))
{
    return std::ranges::any_of(state.points, [&](const auto &entry) {
        return entry.second.lens && test(*entry.second.lens);
    });
}

void addLensColumns(std::vector<SweepColumn> &columns, const RunState &state)
{
    using enum Dimension;
    const auto add = [&](const char *name, const char *label, Dimension dimension,
                         Figure LensFigures::*figure) -> SweepColumn & {
        const auto of = [figure](const SweepPoint &point) {
            return point.lens ? *point.lens.*figure : std::nullopt;
        };
        return columns.emplace_back(SweepColumn{name, label, dimension, of, true});
    };
    add("path_centre_m", "Path at the centre", Length, &LensFigures::pathCentre);
    add("focal_length_paraxial_m", "Paraxial f", Length, &LensFigures::paraxialFocalLength);
    add("focal_length_weighted_m", "Beam-weighted f", Length, &LensFigures::weightedFocalLength);
    if (!anyLens(state, [](const LensFigures &lens) { return lens.wavelength.has_value(); }))
        return;
    add("strehl", "Strehl ratio", Number, &LensFigures::strehl).followsMessage = true;
    add("mode_overlap", "Mode overlap", Number, &LensFigures::modeOverlap).followsMessage = true;
}

/// Those of stress, and of the lens that it completes.
std::vector<SweepColumn> laterColumns(const RunState &state)
{
    using enum Dimension;
    using Stress = const StressResult &;
    std::vector<SweepColumn> columns;
    const auto add = [&](const std::string &name, const std::string &label, Dimension dimension,
                         const std::function<Figure(Stress)> &figure) {
        columns.push_back({name, label, dimension, [figure](const SweepPoint &point) {
                               return point.stress ? figure(*point.stress) : std::nullopt;
                           }});
    };
    add("max_tensile_Pa", "Largest tension", Pressure,
        [](Stress stress) { return stress.mostTensile().tension.value; });
    add("max_von_mises_Pa", "Von Mises stress", Pressure, &StressResult::highestVonMises);
    add("stress_error_estimate_Pa", "Stress error", Pressure, &StressResult::errorEstimate);
    add("fracture_margin", "Fracture margin", Number, &StressResult::margin);
    add("bulge_m", "Bulge", Length, &StressResult::bulge);
    for (std::size_t n = 0; n < state.run.probes.size(); ++n)
        add("probe_" + state.run.probes[n] + "_tension_Pa", "Tension at " + state.run.probes[n],
            Pressure, [n](Stress stress) {
                return n < stress.probes.size() ? Figure(principalRange(stress.probes[n].stress).to)
                                                : std::nullopt;
            });
    const auto addOfLens = [&](const char *name, const char *label, Dimension dimension,
                               Figure LensFigures::*figure) {
        const auto of = [figure](const SweepPoint &point) {
            return point.lens ? *point.lens.*figure : std::nullopt;
        };
        columns.push_back({name, label, dimension, of, true});
    };
    addOfLens("focus_shift_m", "Focus shift", Length, &LensFigures::focusShift);
    addOfLens("depolarisation", "Depolarisation loss", Fraction, &LensFigures::depolarisation);
    const auto dioptres = [](const SweepPoint &point) {
        return point.stress && point.lens && point.lens->weightedFocalLength
                   ? Figure(1 / *point.lens->weightedFocalLength)
                   : std::nullopt;
    };
    columns.push_back({"focal_power_weighted_dpt", "Dioptres", InverseLength, dioptres, true});
    return columns;
}

} // namespace

bool SweepColumn::isInDoubt(const SweepPoint &point) const
{
    return isOfLens && point.lens && !point.lens->warnings.empty();
}

int SweepPlan::points() const
{
    int count = 1;
    for (const SweepAxis &axis : axes)
        count *= static_cast<int>(axis.values.size());
    return count;
}

std::vector<double> SweepPlan::valuesAt(int point) const
{
    std::vector<double> values(axes.size());
    for (std::size_t axis = axes.size(); axis-- > 0;) {
        const auto count = static_cast<int>(axes[axis].values.size());
        values[axis] = axes[axis].values[point % count];
        point /= count;
    }
    return values;
}

std::vector<SweepColumn> sweptColumns(const SweepPlan &plan)
{
    std::vector<SweepColumn> columns;
    const auto add = [&](const std::string &key, Dimension dimension) {
        const std::string unit(siUnit(dimension));
        columns.push_back({unit.empty() ? key : key + '_' + unit, key, dimension,
                           [axis = columns.size()](const SweepPoint &point) {
                               return entryOf(point.values, axis);
                           }});
    };
    for (const SweepAxis &axis : plan.axes) {
        const Field *field = fieldAt(axis.key);
        add(axis.key, field ? field->dimension : Dimension::Number);
    }
    if (plan.isSearch())
        add("factor", Dimension::Number);
    return columns;
}

std::vector<SweepColumn> resultColumns(const RunState &state)
{
    using enum Dimension;
    using Point = const SweepPoint &;
    std::vector<SweepColumn> columns{
        {"peak_K", "Peak", Temperature, [](Point point) { return point.peak; }},
        {"peak_rise_K", "Peak rise", TemperatureDifference,
         [](Point point) { return point.peak - point.initialTemperature; }},
        {"error_estimate_K", "Error estimate", TemperatureDifference,
         [](Point point) { return point.errorEstimate; }},
        {"mean_K", "Mean", Temperature, [](Point point) { return point.mean; }}};
    for (std::size_t n = 0; n < state.run.probes.size(); ++n)
        columns.push_back({"probe_" + state.run.probes[n] + "_K", "Probe " + state.run.probes[n],
                           Temperature, [n](Point point) { return entryOf(point.probes, n); }});
    columns.push_back({state.run.steady ? "absorbed_W" : "absorbed_J", "Absorbed",
                       state.run.steady ? Power : Energy,
                       [](Point point) { return point.absorbed; }});
    if (std::ranges::any_of(state.points,
                            [](const auto &entry) { return entry.second.lens.has_value(); }))
        addLensColumns(columns, state);
    const auto addIfAny = [&](const SweepColumn &column) {
        if (std::ranges::any_of(state.points, [&](const auto &entry) {
                return column.of(entry.second).has_value();
            }))
            columns.emplace_back(column).comesLast = true;
    };
    addIfAny({"accumulation_K", "Accumulation", Temperature,
              [](Point point) { return point.accumulation; }});
    addIfAny({"time_to_temperature_s", "Time to temperature", Time,
              [](Point point) { return point.stopTime; }});
    for (const SweepColumn &column : laterColumns(state))
        addIfAny(column);
    for (SweepColumn &column : columns)
        column.of = [of = column.of](Point point) {
            return point.failure.empty() ? of(point) : std::nullopt;
        };
    return columns;
}

Warnings lensWarnings(const RunState &state)
{
    std::map<std::string, std::pair<Notice, std::size_t>> counted; // By sentence.
    for (const auto &[index, point] : state.points)
        if (point.lens)
            for (const Notice &warning : point.lens->warnings.notices())
                ++counted.try_emplace(sentenceOf(warning), warning, 0).first->second.second;
    Warnings warnings;
    for (const auto &[sentence, entry] : counted) {
        const auto &[warning, count] = entry;
        warnings.add(count == state.points.size()
                         ? warning
                         : notice("at_some_points", count, state.points.size(), warning));
    }
    return warnings;
}

const char *pointStatus(const SweepPoint &point)
{
    if (!point.failure.empty())
        return "failed";
    return point.converged.value_or(true) ? "done" : "short of tolerance";
}

int failedPoints(const RunState &state)
{
    return static_cast<int>(std::ranges::count_if(
        state.points, [](const auto &entry) { return !entry.second.failure.empty(); }));
}

bool sweepConverged(const RunState &state)
{
    if (state.fit)
        return state.fit->converged;
    if (state.safePower)
        return state.safePower->converged.value_or(true);
    return std::ranges::all_of(
        state.points, [](const auto &entry) { return entry.second.converged.value_or(true); });
}

std::string sweepCsv(const RunState &state)
{
    std::vector<SweepColumn> columns = sweptColumns(state.run.sweep.value());
    std::ranges::move(resultColumns(state), std::back_inserter(columns));
    const bool hasLensWarnings =
        anyLens(state, [](const LensFigures &lens) { return !lens.warnings.empty(); });
    std::string text;
    const auto addLine = [&](const auto &cellOf, const std::string &status,
                             const std::string &ofLens) {
        for (const SweepColumn &column : columns)
            text += column.followsMessage || column.comesLast ? "" : cellOf(column) + ',';
        text += status;
        for (const SweepColumn &column : columns)
            text += column.followsMessage ? ',' + cellOf(column) : "";
        text += hasLensWarnings ? ',' + csvText(ofLens) : "";
        for (const SweepColumn &column : columns)
            text += column.comesLast ? ',' + cellOf(column) : "";
        text += '\n';
    };
    addLine([](const SweepColumn &column) { return csvText(column.name); }, "status,message",
            "lens_warnings");
    for (const auto &entry : state.points) {
        const SweepPoint &point = entry.second;
        const std::string message =
            fmt::format("{}{}", point.failure, fmt::join(point.warnings, " "));
        addLine(
            [&](const SweepColumn &column) {
                const Figure figure = column.of(point);
                return figure ? fmt::format("{}", *figure) : "";
            },
            fmt::format("{},{}", pointStatus(point), csvText(message)),
            point.lens ? fmt::format("{}", fmt::join(point.lens->warnings, " ")) : "");
    }
    return text;
}

std::string sweepSummaryText(const RunState &state)
{
    using storejson::Json;
    Json fields{{"format", runFormat},
                {"status", "done"},
                {"title", state.run.title},
                {"solver_version", BEAMHEAT_VERSION},
                {"steady", state.run.steady},
                {"probes", state.run.probes},
                {"sweep", storejson::fieldsOf(state.run.sweep.value())}};
    storejson::putSetup(fields, state.setup);
    if (state.safePower)
        fields["safe_power"] = storejson::fieldsOf(*state.safePower);
    if (state.fit) {
        fields["fit"] = storejson::fieldsOf(*state.fit);
        fields["converged"] = state.fit->converged;
        storejson::putWarnings(fields, state.fit->warnings);
    }
    Json &points = fields["points"] = Json::array();
    for (const auto &[index, point] : state.points)
        points.push_back(storejson::fieldsOf(point));
    return storejson::dump(fields, 2) + '\n';
}

} // namespace beamheat
