#include "cli/CurveReport.h"

#include "cli/Report.h"
#include "text/Text.h"
#include "text/Units.h"

#include <fmt/format.h>

namespace beamheat {

std::string responseRows(const Summary &summary)
{
    const FrequencyResponse &response = summary.result.response.value();
    const auto kelvin = [](double value, int digits) {
        return formatQuantity(value, Dimension::TemperatureDifference, digits);
    };
    const std::optional<double> error = summary.result.errorEstimate;
    std::string rows = reportRow("Largest amplitude", kelvin(summary.result.peak, 5) +
                                                          (error ? " ± " + kelvin(*error, 2) : ""));
    for (std::size_t probe = 0; probe < summary.probes.size(); ++probe) {
        rows += printable(summary.probes[probe]) + ", amplitude and phase\n";
        for (std::size_t n = 0; n < response.frequencies.size(); ++n) {
            const ProbeWave &wave = response.probes[probe][n];
            rows += reportRow(
                "  " + formatQuantity(response.frequencies[n], Dimension::Frequency),
                wave.error ? fmt::format("{:<26} {:.3f} ± {:.2g}°",
                                         kelvin(wave.amplitude, 5) + " ± " + kelvin(*wave.error, 2),
                                         wave.phase, wave.phaseError().value())
                           : fmt::format("{:<14} {:.3f}°", kelvin(wave.amplitude, 5), wave.phase));
        }
    }
    return rows;
}

std::string comparisonRows(const std::vector<Comparison> &comparisons)
{
    std::string rows;
    for (std::size_t n = 0; n < comparisons.size(); ++n) {
        const Comparison &curve = comparisons[n];
        rows +=
            reportRow(fmt::format("measurement.{}", n),
                      fmt::format("{} at {}: the residual is {:.4g} {} rms", nameOf(curve.quantity),
                                  curve.probe, curve.residualRms, curve.unit));
        if (curve.modelErrorMatters())
            rows += reportRow("", fmt::format("of which up to {:.2g} {} may be the solver's error",
                                              *curve.modelError, curve.unit));
        if (curve.scale)
            rows += reportRow("", fmt::format("fitted scale {:.5g} {}/K, offset {:.5g} {}",
                                              *curve.scale, curve.unit.empty() ? "1" : curve.unit,
                                              curve.offset.value_or(0), curve.unit));
        else if (curve.offset)
            rows += reportRow("", fmt::format("over a baseline of {:.7g} K", *curve.offset));
    }
    return rows;
}

std::string fitReport(const FitResult &fit)
{
    std::string text = fit.converged ? "Fitted, with one standard deviation\n" : "NOT CONVERGED\n";
    for (const FittedKey &key : fit.keys)
        text += fmt::format("  {:<40} {}\n", printable(key.key), fittedText(key));
    if (fit.keys.size() > 1) {
        text += "Correlations\n";
        for (std::size_t key = 0; key < fit.keys.size(); ++key) {
            text += fmt::format("  {:<40}", printable(fit.keys[key].key));
            for (const std::optional<double> &correlation : fit.correlation[key])
                text += correlation ? fmt::format("{:7.3f}", *correlation) : "      -";
            text += '\n';
        }
    }
    return text + comparisonRows(fit.curves) + reportRow("Solves", std::to_string(fit.solves)) +
           warningsReport(fit.warnings);
}

} // namespace beamheat
