#include "measured/Waveform.h"
#include "schema/CaseReader.h"
#include "text/Errors.h"
#include "text/Text.h"
#include "text/Wordings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

enum class LogInterpolation { Linear, Step };

/// Gathers pieces in watts, in order, and keeps what lies within `window`.
class WaveformBuilder
{
public:
    explicit WaveformBuilder(Interval window) : m_window(window) {}

    /// Returns whether any of it is kept.
    bool add(Interval span, double first, double last)
    {
        const Interval kept{std::max(span.from, m_window.from), std::min(span.to, m_window.to)};
        if (kept.to <= kept.from)
            return false;
        const auto at = [&](double time) {
            return std::lerp(first, last, (time - span.from) / (span.to - span.from));
        };
        if (waveform.times.empty())
            waveform.times.push_back(kept.from);
        if (kept.from > waveform.times.back())
            append(kept.from, {});
        append(kept.to, {at(kept.from), at(kept.to)});
        return true;
    }

    Waveform waveform;

private:
    void append(double end, Waveform::Piece piece)
    {
        std::vector<Waveform::Piece> &pieces = waveform.pieces;
        if (!pieces.empty() && piece.first == piece.last && pieces.back().first == piece.first &&
            pieces.back().last == piece.first) {
            waveform.times.back() = end;
            return;
        }
        pieces.push_back(piece);
        waveform.times.push_back(end);
    }

    Interval m_window;
};

std::string timeText(double seconds)
{
    return formatQuantity(seconds, Dimension::Time, 9);
}

/// Whether the values are powers or energies; none, with the cause reported, if it cannot be.
std::optional<Dimension> loggedDimension(Section &section)
{
    const std::string unit = *section.text("value_unit");
    const bool isEnergy = isUnitOf(unit, Dimension::Energy);
    if (!isEnergy && !isUnitOf(unit, Dimension::Power))
        section.fail("value_unit", notice("log_unit_unknown", unit));
    else if (isEnergy && !section.has("pulse_duration"))
        section.fail("pulse_duration", notice("pulse_duration_missing",
                                              notice("add_line", "pulse_duration", "\"10 ns\"")));
    else if (!isEnergy && section.has("pulse_duration"))
        section.fail("pulse_duration", notice("pulse_duration_unused"));
    if (!section.isSound())
        return std::nullopt;
    return isEnergy ? Dimension::Energy : Dimension::Power;
}

/// A meter's noise goes a little below zero; light does not.
void raiseToZero(Section &section, std::vector<double> &values)
{
    const auto [least, most] = std::ranges::minmax(values);
    if (least >= 0)
        return;
    if (-least > 0.2 * most)
        throw InputError(
            fmt::format("The values{} go down to {}, which is more than a meter's noise "
                        "about zero. Check the column, and set offset to the reading "
                        "with the beam off.",
                        section.has("offset") ? ", less the offset," : "", least));
    double added = 0;
    double sum = 0;
    for (double &value : values) {
        added -= std::min(value, 0.0);
        sum += value = std::max(value, 0.0);
    }
    section.warn("file", notice("log_below_zero", least, added / sum));
}

/// In SI, on the run's clock.
TimeSeries readLog(Section &section, const TextTable &table, Dimension dimension)
{
    TimeSeries log = readTimedRows(section, table, {*section.text("value_column")},
                                   {.skipsGaps = true, .overRange = section.number("over_range")});
    if (log.gaps.count > 0)
        section.warn("value_column",
                     notice("log_of_other_channel", log.gaps.count, log.gaps.firstLine));
    if (log.overRange.count > 0)
        section.warn("over_range",
                     notice("log_over_range", log.overRange.count, log.overRange.firstLine));
    if (log.times.size() < (dimension == Dimension::Power ? 2U : 1U))
        throw InputError("The column has too few values: a power needs two rows to last any time.");
    compareHeaderUnit(section, table, "value_column", "value_unit", dimension);
    const double offset = *section.number("offset");
    for (double &value : log.columns[0])
        value -= offset;
    raiseToZero(section, log.columns[0]);
    const double scale =
        *section.number("scale") * unitScale(*section.text("value_unit"), dimension);
    for (double &value : log.columns[0])
        value *= scale;
    for (double &time : log.times)
        time += *section.number("time_shift");
    return log;
}

void addPulses(const TimeSeries &log, double duration, WaveformBuilder &builder)
{
    for (std::size_t n = 0; n < log.times.size(); ++n) {
        Interval span{log.times[n], log.times[n] + duration};
        if (duration < 1e-13 * std::abs(span.from))
            throw InputError(fmt::format("At {} a pulse so short is lost in rounding. Give a "
                                         "pulse_duration of {} or more, or use time_shift.",
                                         timeText(span.from), timeText(1e-13 * log.times.back())));
        if (n + 1 < log.times.size() && span.to > log.times[n + 1]) {
            if (span.to - log.times[n + 1] > 1e-6 * duration)
                throw InputError(fmt::format("The pulses at {} and {} overlap. Give a shorter "
                                             "pulse_duration.",
                                             timeText(span.from), timeText(log.times[n + 1])));
            span.to = log.times[n + 1];
        }
        const double power = log.columns[0][n] / (span.to - span.from);
        builder.waveform.pulses += builder.add(span, power, power) ? 1 : 0;
    }
}

void addPowers(const TimeSeries &log, LogInterpolation interpolation, WaveformBuilder &builder)
{
    const std::vector<double> &powers = log.columns[0];
    for (std::size_t n = 1; n < log.times.size(); ++n)
        builder.add({log.times[n - 1], log.times[n]}, powers[n - 1],
                    powers[interpolation == LogInterpolation::Step ? n - 1 : n]);
}

/// Divides by the highest power, and returns it.
double normalise(Waveform &waveform)
{
    double highest = 0;
    for (const Waveform::Piece &piece : waveform.pieces)
        highest = std::max({highest, piece.first, piece.last});
    if (const double most = findField("beam", "power")->range.most; highest > most)
        throw InputError(fmt::format("The power goes above {}. Check the column and its unit.",
                                     formatQuantity(most, Dimension::Power)));
    for (Waveform::Piece &piece : waveform.pieces)
        if (highest > 0)
            piece = {piece.first / highest, piece.last / highest};
    return highest;
}

} // namespace

bool readWaveform(Section &section, const RunSettings &run, InputFiles &files, Beam &beam)
{
    const std::optional<Dimension> dimension =
        section.isSound() ? loggedDimension(section) : std::nullopt;
    if (!dimension)
        return false;
    readNamedFile(section, files, [&](const std::string &bytes) {
        const TimeSeries log = readLog(section, TextTable(bytes), *dimension);
        if (!section.isSound())
            return;
        const double never = std::numeric_limits<double>::infinity();
        WaveformBuilder builder({beam.start, std::min(beam.stop.value_or(never),
                                                      run.duration > 0 ? run.duration : never)});
        if (dimension == Dimension::Energy)
            addPulses(log, *section.number("pulse_duration"), builder);
        else
            addPowers(log, section.choice<LogInterpolation>("interpolation"), builder);
        if (builder.waveform.pieces.empty())
            throw InputError(fmt::format(
                "The log runs from {} to {}, so none of it falls in the run while the beam is on. "
                "Check {}, or move it with time_shift.",
                timeText(log.times.front()), timeText(log.times.back()),
                section.has("interval") ? "interval" : "time_unit"));
        if (log.times.front() < 0 && !section.has("time_shift"))
            section.warn("time_shift", notice("log_before_zero", log.times.front()));
        beam.power = normalise(builder.waveform);
        beam.waveform = std::make_shared<const Waveform>(std::move(builder.waveform));
    });
    return section.isSound();
}

} // namespace beamheat
