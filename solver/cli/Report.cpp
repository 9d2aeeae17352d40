#include "cli/Report.h"

#include "cli/CurveReport.h"
#include "light/LightFigures.h"
#include "optics/LensTables.h"
#include "store/StressWords.h"
#include "text/Text.h"
#include "text/Units.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace beamheat {

namespace {

std::string meshText(const std::array<int, 3> &cells)
{
    return cellsText(cells) + " cells in r, θ and z";
}

/// Enough for five digits of the largest change, and for the first digit of the error.
int decimalsFor(const HeatResult &result)
{
    if (!(result.scale > 0))
        return 2;
    const double error = result.errorEstimate.value_or(result.scale);
    const double step = std::clamp(error, 1e-9 * result.scale, 1e-4 * result.scale);
    return std::clamp(static_cast<int>(std::ceil(-std::log10(step))), 0, 12);
}

std::string temperatureText(const Summary &summary, double rise, bool withError)
{
    const int decimals = decimalsFor(summary.result);
    const double kelvin = summary.initialTemperature + rise;
    std::string text = fmt::format("{:.{}f}", kelvin, decimals);
    const std::optional<double> error = summary.result.errorEstimate;
    if (withError && error && std::isfinite(*error)) {
        const double step = std::pow(10.0, -decimals);
        text += fmt::format(" ± {:.{}f}", std::ceil(*error / step) * step, decimals);
    }
    return text +
           fmt::format(" K  ({:.{}f} °C, rise {})", kelvin - 273.15, decimals,
                       formatQuantity(rise, Dimension::TemperatureDifference,
                                      std::min(digitsKnown(rise, std::pow(10.0, -decimals)), 5)));
}

std::string placeRow(const Summary &summary, const std::array<double, 3> &position, double time)
{
    return reportRow(
        "", "at " + placeText(position, summary.steady ? std::nullopt : std::optional(time)));
}

/// The peak, and the figures that pulses or a temperature to stop at add to it.
std::string headlineRows(const Summary &summary)
{
    const HeatResult &result = summary.result;
    const auto timeText = [](double time) { return formatQuantity(time, Dimension::Time, 6); };
    std::string rows =
        reportRow(result.cycle ? "Crest" : "Peak", temperatureText(summary, result.peak, true)) +
        placeRow(summary, result.peakPosition, result.peakTime);
    if (const std::optional<Trough> trough = result.accumulation()) {
        const std::string built =
            reportRow(result.cycle ? "Trough" : "Accumulation",
                      temperatureText(summary, trough->rise, true)) +
            reportRow("", "just before the next pulse" +
                              (result.cycle ? "" : ", at t = " + timeText(trough->time)));
        rows = result.leadsWithAccumulation()
                   ? built + rows +
                         reportRow("", "doubtful: the pulses are too short for Fourier's law")
                   : rows + built;
    }
    if (result.runaway)
        rows += reportRow("RUNAWAY", "the sample stays cool only up to " +
                                         formatQuantity(result.runaway->power, Dimension::Power));
    if (result.cycle)
        rows += reportRow("Mean of the cycle", temperatureText(summary, result.cycle->peak, true));
    if (const std::optional<MeltSize> &melt = result.melt) {
        const auto length = [](double value, int digits) {
            return formatQuantity(value, Dimension::Length, digits);
        };
        rows += reportRow("Melt", fmt::format("{} deep and {} wide at most", length(melt->depth, 3),
                                              length(melt->width, 3)));
        if (melt->depthCell > 0 || melt->widthCell > 0)
            rows +=
                reportRow("", fmt::format("to about a cell: {} and {}", length(melt->depthCell, 1),
                                          length(melt->widthCell, 1)));
    }
    if (result.stopTime)
        rows +=
            reportRow("Time to temperature",
                      std::isfinite(*result.stopTime) ? timeText(*result.stopTime) : "not reached");
    return rows;
}

std::string accuracyText(const HeatResult &result)
{
    if (!result.converged)
        return "not estimated: the case fixes the mesh";
    const char *verdict = *result.converged ? "within the tolerance" : "SHORT OF THE TOLERANCE";
    if (!result.errorEstimate || !std::isfinite(*result.errorEstimate))
        return fmt::format("{}, and the error is not known", verdict);
    if (!(result.scale > 0) || result.response)
        return verdict;
    return fmt::format("{}: the error is estimated at {:.2g} % of the largest change", verdict,
                       100 * *result.errorEstimate / result.scale);
}

std::string temperatureRows(const Summary &summary)
{
    const HeatResult &result = summary.result;
    std::string text = headlineRows(summary);
    text += reportRow("Accuracy", accuracyText(result));
    if (!summary.probes.empty())
        text += summary.steady ? "Probes\n" : "Probes, at the end\n";
    for (std::size_t i = 0; i < summary.probes.size(); ++i)
        text +=
            reportRow("  " + summary.probes[i], temperatureText(summary, result.probes[i], false));
    if (peaksBeforeEnd(result)) {
        text += "Probes, at their peaks\n";
        for (std::size_t i = 0; i < summary.probes.size(); ++i) {
            const auto [rise, time] = result.probePeaks[i];
            text += reportRow("  " + summary.probes[i],
                              temperatureText(summary, rise, false) +
                                  " at t = " + formatQuantity(time, Dimension::Time, 6));
        }
    }
    return text;
}

std::string stressRows(const Summary &summary)
{
    const StressResult &stress = *summary.stress;
    std::string rows;
    for (std::size_t n = 0; n < stress.layers.size(); ++n) {
        const LayerStress &layer = stress.layers[n];
        rows += stress.layers.size() > 1 ? fmt::format("Stress in layer.{}\n", n) : "Stress\n";
        rows +=
            reportRow("  fracture margin", marginText(layer)) +
            reportRow("  largest tension", stressText(layer.tension.value, layer.errorEstimate)) +
            placeRow(summary, layer.tension.position, layer.tension.time) +
            reportRow("  von Mises", stressText(layer.vonMises.value, layer.errorEstimate));
    }
    for (const std::string &note : stress.notes)
        rows += reportRow("", note);
    if (stress.converged == false)
        rows += reportRow("", "SHORT OF THE TOLERANCE");
    if (stress.bulge)
        rows += reportRow("Bulge", formatQuantity(*stress.bulge, Dimension::Length, 3));
    if (!stress.probes.empty())
        rows += "Probes, principal stresses\n";
    for (std::size_t n = 0; n < stress.probes.size(); ++n) {
        const auto [lowest, highest] = principalRange(stress.probes[n].stress);
        rows +=
            reportRow("  " + summary.probes[n], stressText(lowest, stress.errorEstimate) + " to " +
                                                    stressText(highest, stress.errorEstimate));
    }
    return rows;
}

std::string lensRows(const LensFigures &lens)
{
    if (!lens.paraxialFocalLength)
        return {};
    std::string rows =
        reportRow("Thermal lens",
                  fmt::format("paraxial f = {}{}{}",
                              focalLengthText(lens.paraxialFocalLength, lens.paraxialPowerError),
                              lens.mode == LensMode::Reflection   ? ", in reflection"
                              : lens.mode == LensMode::DoublePass ? ", in a double pass"
                                                                  : "",
                              lens.partsCentre || lens.layersLeftOut.empty()
                                  ? ""
                                  : ", without the layers that have no dn/dT"));
    if (!lens.partsCentre)
        rows +=
            reportRow("", "of dn/dT alone: [stress] adds expansion and the photoelastic effect");
    if (lens.focusShift)
        rows += reportRow("Focus shift", formatQuantity(*lens.focusShift, Dimension::Length, 3));
    for (const std::string &warning : lens.warnings)
        rows += reportRow("", warning);
    return rows;
}

std::string ledgerRows(const Energy &energy, bool steady)
{
    const auto amount = [&](double value) {
        return formatQuantity(value, steady ? Dimension::Power : Dimension::Energy, 5);
    };
    std::string rows = steady ? "Power\n" : "Energy\n";
    rows += reportRow("  incident", amount(energy.incident));
    const std::array<std::pair<const char *, double>, 4> unabsorbed{
        {{"  missed the sample", energy.missed},
         {"  reflected", energy.reflected},
         {"  transmitted", energy.transmitted},
         {"  not made heat", energy.notHeat}}};
    for (const auto &[label, value] : unabsorbed) {
        if (!(std::abs(value) > 1e-12 * energy.incident))
            continue;
        const double percent = 100 * value / energy.incident;
        const int digits = percent > 99.9 ? 8 : 4; // Good optics differ from 100 % by ppm.
        rows += reportRow(label, fmt::format("{}  ({:.{}g} %)", amount(value), percent, digits));
    }
    rows += reportRow("  absorbed as heat", amount(energy.absorbed));
    for (std::size_t n = 0; n < energy.absorbedIn.size(); ++n)
        if (energy.absorbedIn[n] > 0)
            rows += reportRow(fmt::format("    layer.{}", n), amount(energy.absorbedIn[n]));
    if (!steady)
        rows += reportRow("  stored", amount(energy.stored));
    rows += reportRow("  lost at the faces", amount(energy.lost));
    for (std::size_t n = 0; energy.lostThrough.size() > 1 && n < energy.lostThrough.size(); ++n)
        rows += reportRow(fmt::format("    boundary.{}", n), amount(energy.lostThrough[n]));
    return rows +
           reportRow("  residual", fmt::format("{:.1e} {}", energy.residual(), steady ? "W" : "J"));
}

std::string countText(int count, const char *noun)
{
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string setupText(const SolverSetup &setup)
{
    std::string text = setup.backend == "cpu" ? "the CPU, " + countText(setup.threads, "thread")
                                              : "OpenCL, " + setup.device;
    if (setup.ranks > 1)
        text += " on each of " + countText(setup.ranks, "rank");
    return text + ", " + setup.precision + " precision";
}

} // namespace

std::string reportRow(std::string_view label, std::string_view text)
{
    return fmt::format("{:<20} {}\n", printable(label), printable(text));
}

std::string titleLines(const std::string &title)
{
    return title.empty() ? "" : printable(title) + "\n\n";
}

std::string cellsText(const std::array<int, 3> &cells)
{
    return fmt::format("{} x {} x {}", cells[0], cells[1], cells[2]);
}

std::string resultReport(const Summary &summary)
{
    const HeatResult &result = summary.result;
    std::string text = titleLines(summary.title);
    text += result.response ? responseRows(summary) + reportRow("Accuracy", accuracyText(result))
                            : temperatureRows(summary);
    text += comparisonRows(summary.measurements);
    if (summary.stress)
        text += stressRows(summary);
    if (summary.lens)
        text += lensRows(*summary.lens);
    if (!result.response)
        text += ledgerRows(result.energy, summary.steady);
    text += reportRow("Mesh", meshText(result.cells));
    return text +
           reportRow("Solved", fmt::format("in {} on {}", formatDuration(summary.solveSeconds),
                                           setupText(summary.setup)));
}

std::string planReport(const Case &heatCase, const RunPlan &plan, std::int64_t memoryLimit)
{
    std::string text = titleLines(heatCase.title);
    for (std::size_t i = 0; i < heatCase.beams.size(); ++i) {
        text += fmt::format("beam.{}\n", i);
        const Beam &beam = heatCase.beams[i];
        for (const auto &figures : {describeBeam(beam), describeLight(heatCase, beam)})
            for (const LabelledFigure &figure : figures)
                text += reportRow("  " + figure.label, figure.text);
        for (const int layer : layersAlong(heatCase, beam))
            for (const LabelledFigure &figure : describeLayerUnder(heatCase, beam, layer))
                text +=
                    reportRow(fmt::format("  layer.{}", layer), figure.label + ' ' + figure.text);
    }
    const bool refined = !heatCase.mesh;
    text +=
        reportRow("Mesh", meshText(plan.cells) +
                              (refined ? ", then finer until within the tolerance" : ", fixed"));
    text += reportRow("Method", plan.method);
    text += reportRow("Time", "about " + formatDuration(plan.seconds));
    return text + reportRow("Memory",
                            fmt::format("{}{}, of {} at hand", formatBytes(plan.memory),
                                        refined ? " on that mesh" : "", formatBytes(memoryLimit)));
}

std::string warningsReport(const std::vector<std::string> &warnings)
{
    std::string text;
    for (const std::string &warning : warnings)
        text += "warning: " + printable(warning) + '\n';
    return text;
}

} // namespace beamheat
