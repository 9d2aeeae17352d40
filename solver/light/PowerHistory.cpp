#include "light/PowerHistory.h"

#include <numbers>

namespace beamheat {
namespace {

constexpr std::int64_t endlessPulses = std::int64_t{1} << 62;

/// exp(x²) erfc(x), by its asymptotic series where the factors would overflow.
double scaledErfc(double x)
{
    if (x < 25)
        return std::exp(x * x) * std::erfc(x);
    const double y = 1 / (2 * x * x);
    return (1 - y * (1 - 3 * y * (1 - 5 * y * (1 - 7 * y)))) * std::numbers::inv_sqrtpi / x;
}

/// ∫ exp(-rate s) ds from 0 to span.
double decayIntegral(double rate, double span)
{
    return rate * span < 1e-100 ? span : -std::expm1(-rate * span) / rate;
}

} // namespace

PowerHistory::PowerHistory(const Beam &beam) : m_start(beam.start), m_stop(beam.stop)
{
    if (beam.waveform) {
        m_log.emplace(beam.waveform);
        m_start = beam.waveform->times.front();
        m_stop = beam.waveform->times.back();
    }
    if (!beam.pulse)
        return;
    const Pulse &pulse = *beam.pulse;
    const bool gaussian = pulse.shape == PulseShape::Gaussian;
    m_length = gaussian ? 4 * pulse.duration : pulse.duration;
    m_width = gaussian ? pulse.duration / std::sqrt(8 * std::numbers::ln2) : 0;
    m_rate = pulse.rate;
    m_count = pulse.count.value_or(endlessPulses);
    if (m_stop)
        m_count = pulsesBegun({*m_stop});
    // A stop between pulses is no edge.
    if (m_stop && m_count > 0 && Instant{*m_stop} - (pulseStart(m_count - 1) + m_length) >= 0)
        m_stop.reset();
}

double PowerHistory::amplitude(const Beam &beam)
{
    return beam.pulse ? beam.pulse->energy : beam.power;
}

Instant PowerHistory::pulseStart(std::int64_t pulse) const
{
    return {pulse == 0 ? m_start : m_start + static_cast<double>(pulse) / m_rate};
}

std::int64_t PowerHistory::pulsesBegun(Instant time) const
{
    const double guess = std::floor((time.seconds() - m_start) * m_rate) - 1;
    auto begun = static_cast<std::int64_t>(std::clamp(guess, 0.0, static_cast<double>(m_count)));
    while (begun < m_count && time - pulseStart(begun) > 0)
        ++begun;
    return begun;
}

bool PowerHistory::endsPeriod(Instant time) const
{
    const std::int64_t begun = period() > 0 ? pulsesBegun(time) : 0;
    return begun > 0 && time - pulseStart(begun) == 0;
}

double PowerHistory::end(double duration) const
{
    const double lastPulseEnd = isPulsed() && m_count > 0 && m_count < endlessPulses
                                    ? pulseStart(m_count - 1).base + m_length
                                    : duration;
    return std::min({duration, m_stop.value_or(duration), lastPulseEnd});
}

std::optional<double> PowerHistory::phaseAt(Instant time) const
{
    if (time - Instant{m_start} <= 0 || (m_stop && time - Instant{*m_stop} > 0))
        return std::nullopt;
    if (!isPulsed())
        return time - Instant{m_start};
    const Instant began = pulseStart(pulsesBegun(time) - 1);
    if (time - (began + m_length) > 0)
        return std::nullopt;
    return std::min(time - began, m_length);
}

double PowerHistory::gaussianPower(double phase) const
{
    const double x = (phase - m_length / 2) / (std::numbers::sqrt2 * m_width);
    const double kept = std::erf(m_length / 2 / (std::numbers::sqrt2 * m_width));
    return std::exp(-x * x) / (std::sqrt(2 * std::numbers::pi) * m_width * kept);
}

double PowerHistory::powerBefore(Instant time) const
{
    return powerNear(time, 0);
}

double PowerHistory::powerNear(Instant time, double shift) const
{
    if (m_log)
        return m_log->powerNear(time, shift);
    const std::optional<double> phase = phaseAt(time);
    if (!phase)
        return 0;
    if (isGaussian())
        return gaussianPower(*phase + shift);
    return isPulsed() ? 1 / m_length : 1;
}

double PowerHistory::meanPower(Instant middle, double span) const
{
    const std::optional<double> phase = phaseAt(middle);
    if (!phase || !isGaussian() || span < 1e-6 * m_width)
        return powerBefore(middle);
    return (pulseResponse(0, *phase + span / 2) - pulseResponse(0, *phase - span / 2)) / span;
}

double PowerHistory::largestBend(Instant time) const
{
    return isGaussian() && phaseAt(time) ? gaussianPower(m_length / 2) / (m_width * m_width) : 0;
}

double PowerHistory::pulseResponse(double rate, double phase) const
{
    if (!isGaussian())
        return decayIntegral(rate, phase) / m_length;
    const auto primitive = [&](double at) {
        const double x = (rate * m_width - (at - m_length / 2) / m_width) / std::numbers::sqrt2;
        return gaussianPower(at) * scaledErfc(x) * std::exp(-rate * (phase - at));
    };
    return m_width * std::sqrt(std::numbers::pi / 2) * (primitive(phase) - primitive(0));
}

double PowerHistory::response(double rate, Instant time) const
{
    if (m_log)
        return m_log->response(rate, time);
    if (time - Instant{m_start} <= 0)
        return 0;
    double decayed = 1;
    if (const double since = m_stop ? time - Instant{*m_stop} : 0; since > 0) {
        decayed = std::exp(-rate * since);
        time = {*m_stop};
    }
    if (!isPulsed())
        return decayed * decayIntegral(rate, time - Instant{m_start});

    const std::int64_t earlier = pulsesBegun(time) - 1;
    if (earlier < 0)
        return 0;
    const Instant began = pulseStart(earlier);
    const double sinceEnd = time - (began + m_length);
    const double whole = pulseResponse(rate, m_length);
    double sum =
        sinceEnd >= 0 ? whole * std::exp(-rate * sinceEnd) : pulseResponse(rate, time - began);
    if (earlier > 0) { // A geometric sum.
        const double period = 1 / m_rate;
        sum += whole * std::exp(-rate * std::max(0.0, period + sinceEnd)) *
               decayIntegral(rate, static_cast<double>(earlier) * period) /
               decayIntegral(rate, period);
    }
    return decayed * sum;
}

std::optional<Instant> PowerHistory::edgeAfter(Instant time) const
{
    if (m_log)
        return m_log->knotAfter(time);
    if (Instant{m_start} - time > 0)
        return Instant{m_start};
    std::optional<Instant> next;
    if (isPulsed()) {
        const std::int64_t begun = pulsesBegun(time);
        for (std::int64_t pulse = std::max<std::int64_t>(begun - 1, 0);
             !next && pulse < std::min(m_count, begun + 2); ++pulse)
            for (const Instant edge : {pulseStart(pulse), pulseStart(pulse) + m_length})
                if (!next && edge - time > 0)
                    next = edge;
    }
    if (m_stop && (!next || *next - Instant{*m_stop} > 0))
        next = Instant{*m_stop};
    return next && *next - time > 0 ? next : std::nullopt;
}

std::optional<Instant> PowerHistory::sharpEdgeBefore(Instant time) const
{
    return m_log ? m_log->sharpEdgeBefore(time) : edgeBefore(time);
}

std::optional<Instant> PowerHistory::edgeBefore(Instant time) const
{
    if (m_log)
        return m_log->edgeBefore(time);
    if (time - Instant{m_start} <= 0)
        return std::nullopt;
    if (m_stop && time - Instant{*m_stop} > 0)
        return Instant{*m_stop};
    if (!isPulsed())
        return Instant{m_start};
    const Instant began = pulseStart(pulsesBegun(time) - 1);
    return time - (began + m_length) > 0 ? began + m_length : began;
}

} // namespace beamheat
