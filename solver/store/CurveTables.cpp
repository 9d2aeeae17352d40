#include "store/CurveTables.h"

#include "store/History.h"

#include <fmt/format.h>

namespace beamheat {

std::string responseCsv(const Summary &summary)
{
    const FrequencyResponse &response = summary.result.response.value();
    const auto cell = [](std::optional<double> value) {
        return value ? fmt::format(",{}", *value) : ",";
    };
    std::string text = "frequency_Hz,largest_amplitude_K";
    for (const std::string &probe : summary.probes)
        for (const char *figure :
             {"amplitude_K", "phase_deg", "amplitude_error_K", "phase_error_deg"})
            text += ',' + csvText(probe + '_' + figure);
    for (std::size_t n = 0; n < response.frequencies.size(); ++n) {
        text += fmt::format("\n{},{}", response.frequencies[n], response.largest.at(n));
        for (const std::vector<ProbeWave> &waves : response.probes)
            text += cell(waves[n].amplitude) + cell(waves[n].phase) + cell(waves[n].error) +
                    cell(waves[n].phaseError());
    }
    return text + '\n';
}

std::string comparisonCsv(const Comparison &comparison, const std::vector<FittedKey> &keys)
{
    const std::string unit = comparison.unit.empty() ? "" : '_' + comparison.unit;
    std::string text = comparison.isOverFrequency ? "frequency_Hz" : "time_s";
    for (const char *column : {"measured", "model", "residual"})
        text += ',' + csvText(column + unit);
    for (std::size_t key = 0; key < comparison.sensitivities.size(); ++key)
        text += ',' + csvText("sensitivity_" + keys.at(key).key + unit);
    const std::vector<double> residuals = comparison.residuals();
    for (std::size_t n = 0; n < comparison.at.size(); ++n) {
        text += fmt::format("\n{},{},{},{}", comparison.at[n], comparison.measured[n],
                            comparison.model[n], residuals[n]);
        for (const std::vector<double> &sensitivity : comparison.sensitivities)
            text += fmt::format(",{}", sensitivity[n]);
    }
    return text + '\n';
}

} // namespace beamheat
