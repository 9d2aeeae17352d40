#include "store/Summary.h"

#include "store/FitJson.h"
#include "store/Names.h"
#include "store/StressJson.h"
#include "store/SweepJson.h"
#include "text/Errors.h"

#include <fmt/format.h>

#include <cmath>

namespace beamheat {

namespace {

using storejson::Json;

Json energyFields(const Energy &energy, bool steady)
{
    Json fields{{"unit", steady ? "W" : "J"},    {"incident", energy.incident},
                {"reflected", energy.reflected}, {"transmitted", energy.transmitted},
                {"missed", energy.missed},       {"not_heat", energy.notHeat},
                {"absorbed", energy.absorbed},   {"stored", energy.stored},
                {"lost", energy.lost},           {"residual", energy.residual()}};
    if (!energy.lostThrough.empty())
        fields["lost_by_boundary"] = energy.lostThrough;
    if (!energy.absorbedIn.empty())
        fields["absorbed_by_layer"] = energy.absorbedIn;
    return fields;
}

Energy energyOf(const Json &fields)
{
    return {fields.at("incident"),
            fields.at("reflected"),
            fields.at("transmitted"),
            fields.at("missed"),
            fields.at("not_heat"),
            fields.at("absorbed"),
            fields.at("stored"),
            fields.at("lost"),
            fields.value("lost_by_boundary", std::vector<double>()),
            fields.value("absorbed_by_layer", std::vector<double>())};
}

Json cycleFields(double initial, double crest, double trough, double mean)
{
    return {{"crest_K", initial + crest},   {"crest_rise_K", crest},
            {"trough_K", initial + trough}, {"trough_rise_K", trough},
            {"mean_K", initial + mean},     {"mean_rise_K", mean}};
}

/// The figures that only some runs have.
void putSpecialFigures(Json &fields, const Summary &summary)
{
    const HeatResult &result = summary.result;
    const double initial = summary.initialTemperature;
    const std::optional<Trough> accumulation = result.accumulation();
    if (accumulation) {
        Json curve{{"time_s", Json::array()}, {"rise_K", Json::array()}};
        for (const auto &[time, rise] : result.troughs) {
            curve["time_s"].push_back(time);
            curve["rise_K"].push_back(rise);
        }
        fields["accumulation"] = {{"temperature_K", initial + accumulation->rise},
                                  {"rise_K", accumulation->rise},
                                  {"time_s", accumulation->time},
                                  {"curve", curve}};
    }
    if (result.cycle && accumulation) {
        fields["cycle"] = cycleFields(initial, result.peak, accumulation->rise, result.cycle->peak);
        fields["cycle"]["period_s"] = accumulation->time;
        for (std::size_t i = 0; i < summary.probes.size(); ++i)
            fields["probes"][summary.probes[i]]["cycle"] =
                cycleFields(initial, result.probePeaks.at(i).rise, result.probes[i],
                            result.cycle->probes.at(i));
    }
    if (const std::optional<MeltSize> &melt = result.melt)
        fields["melt"] = {{"depth_m", melt->depth},
                          {"width_m", melt->width},
                          {"depth_cell_m", melt->depthCell},
                          {"width_cell_m", melt->widthCell}};
    if (result.runaway)
        fields["runaway"] = storejson::fieldsOf(*result.runaway);
    if (result.stopTime)
        fields["time_to_temperature_s"] =
            std::isfinite(*result.stopTime) ? Json(*result.stopTime) : Json();
}

void readSpecialFigures(const Json &fields, HeatResult &result)
{
    if (fields.contains("accumulation")) {
        const Json &curve = fields.at("accumulation").at("curve");
        for (std::size_t n = 0; n < curve.at("time_s").size(); ++n)
            result.troughs.push_back({curve.at("time_s").at(n), curve.at("rise_K").at(n)});
    }
    if (fields.contains("cycle")) {
        result.cycle = CycleMeans{fields.at("cycle").at("mean_rise_K")};
        for (const Json &probe : fields.at("probes"))
            result.cycle->probes.push_back(probe.at("cycle").at("mean_rise_K"));
    }
    if (fields.contains("melt")) {
        const Json &melt = fields.at("melt");
        result.melt = MeltSize{melt.at("depth_m"), melt.at("width_m"), melt.at("depth_cell_m"),
                               melt.at("width_cell_m")};
    }
    result.runaway = storejson::runawayIn(fields);
    if (fields.contains("time_to_temperature_s"))
        result.stopTime = storejson::optionalAt<double>(fields, "time_to_temperature_s")
                              .value_or(std::numeric_limits<double>::infinity());
}

Summary summaryOf(const Json &fields)
{
    storejson::requireFormat(fields.at("format"), names::summary);
    Summary summary{fields.at("title"), storejson::setupOf(fields), fields.at("solver_version"),
                    fields.at("initial_K"), fields.at("steady")};
    HeatResult &result = summary.result;
    fields.at("cells").get_to(result.cells);
    result.converged = storejson::optionalAt<bool>(fields, "converged");
    result.errorEstimate = storejson::optionalAt<double>(fields, "error_estimate_K");
    result.scale = fields.at("scale_K");
    result.peak = fields.at("peak_rise_K");
    result.peakTime = fields.at("peak_time_s");
    fields.at("peak_position_m").get_to(result.peakPosition);
    result.energy = energyOf(fields.at("energy"));
    result.warnings = storejson::warningsOf(fields);
    for (const auto &probe : fields.at("probes").items()) {
        summary.probes.push_back(probe.key());
        result.probes.push_back(probe.value().at("rise_K"));
        if (probe.value().contains("peak_rise_K"))
            result.probePeaks.push_back(
                {probe.value().at("peak_rise_K"), probe.value().at("peak_time_s")});
    }
    if (result.probePeaks.size() != result.probes.size())
        result.probePeaks.clear();
    for (const Json &beam : fields.at("beams"))
        summary.beamWidths.push_back(beam.at("d4sigma_m"));
    readSpecialFigures(fields, result);
    summary.solveSeconds = fields.at("timing").at("solve_s");
    result.response = storejson::responseIn(fields);
    summary.measurements = storejson::comparisonsIn(fields);
    summary.lens = storejson::lensIn(fields);
    summary.stress = storejson::stressIn(fields);
    if (summary.stress)
        for (const Json &probe : fields.at("probes"))
            summary.stress->probes.push_back(storejson::probeStressOf(probe));
    return summary;
}

} // namespace

bool peaksBeforeEnd(const HeatResult &result)
{
    // Less than this share of the largest change is rounding, on a plateau or in the far field.
    constexpr double visible = 1e-6;
    for (std::size_t i = 0; i < result.probePeaks.size(); ++i)
        if (result.probePeaks[i].rise > result.probes.at(i) + visible * result.scale)
            return true;
    return false;
}

std::string summaryText(const Summary &summary)
{
    const HeatResult &result = summary.result;
    Json fields{{"format", runFormat}, {"status", "done"}, {"title", summary.title}};
    storejson::putSetup(fields, summary.setup);
    fields.update(Json{{"cells", result.cells},
                       {"converged", storejson::orNull(result.converged)},
                       {"error_estimate_K", storejson::orNull(result.errorEstimate)},
                       {"scale_K", result.scale},
                       {"steady", summary.steady},
                       {"initial_K", summary.initialTemperature},
                       {"peak_K", summary.initialTemperature + result.peak},
                       {"peak_rise_K", result.peak},
                       {"peak_time_s", result.peakTime},
                       {"peak_position_m", result.peakPosition},
                       {"solver_version", summary.solverVersion},
                       {"probes", Json::object()},
                       {"energy", energyFields(result.energy, summary.steady)},
                       {"beams", Json::array()},
                       {"timing", {{"solve_s", summary.solveSeconds}}}});
    storejson::putWarnings(fields, result.warnings);
    for (std::size_t i = 0; i < summary.probes.size(); ++i) {
        const double rise = result.probes.at(i);
        Json &probe = fields["probes"][summary.probes[i]];
        probe = {{"temperature_K", summary.initialTemperature + rise}, {"rise_K", rise}};
        if (i < result.probePeaks.size()) {
            const ProbePeak &peak = result.probePeaks[i];
            probe.update(Json{{"peak_K", summary.initialTemperature + peak.rise},
                              {"peak_rise_K", peak.rise},
                              {"peak_time_s", peak.time}});
        }
        if (summary.stress)
            probe.update(storejson::fieldsOf(summary.stress->probes.at(i)));
    }
    putSpecialFigures(fields, summary);
    if (result.response)
        storejson::putResponse(fields, *result.response);
    if (!summary.measurements.empty())
        fields["measurements"] = storejson::fieldsOf(summary.measurements);
    for (const auto &widths : summary.beamWidths)
        fields["beams"].push_back(Json{{"d4sigma_m", widths}});
    if (summary.lens)
        fields["lens"] = storejson::fieldsOf(*summary.lens);
    if (summary.stress)
        fields["stress"] = storejson::fieldsOf(*summary.stress);
    return storejson::dump(fields, 2) + '\n';
}

Summary parseSummary(std::string_view text)
{
    const Json fields = storejson::parse(text);
    if (fields.is_discarded())
        throw InputError(fmt::format("{} is damaged: it is not JSON.", names::summary));
    try {
        return summaryOf(fields);
    } catch (const Json::exception &error) {
        throw InputError(
            fmt::format("{} is damaged: {}.", names::summary, storejson::faultOf(error)));
    }
}

} // namespace beamheat
