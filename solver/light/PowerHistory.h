#pragma once

#include "light/LoggedPower.h"
#include "model/Case.h"

namespace beamheat {

/// When a source is on, at unit amplitude: one watt, one joule a pulse, or a log's highest.
/// An "edge" is a time at which the power, or its formula, changes.
class PowerHistory
{
public:
    PowerHistory() = default; ///< On from the start.
    explicit PowerHistory(const Beam &beam);
    bool operator==(const PowerHistory &) const = default;

    /// Of a Gaussian pulse's times, over its length squared: that is four widths at half height.
    static constexpr double gaussianVariance = 1 / (128 * std::numbers::ln2);

    static double amplitude(const Beam &beam);

    /// The power just before `time`.
    double powerBefore(Instant time) const;
    /// The power `shift` after `time`, by the formula that holds just before `time`.
    double powerNear(Instant time, double shift) const;
    /// The mean power over a `span` about `middle` that has no edge in it.
    double meanPower(Instant middle, double span) const;
    /// A bound on the size of the power's second derivative, by the formula just before `time`.
    double largestBend(Instant time) const;
    /// ∫ power(s) exp(-rate (time - s)) ds up to `time`: the energy when `rate` is zero.
    double response(double rate, Instant time) const;

    std::optional<Instant> edgeAfter(Instant time) const;
    /// Of a log, only where the power jumps or turns sharply.
    std::optional<Instant> edgeBefore(Instant time) const;
    /// Leaves out a log's small jumps too.
    std::optional<Instant> sharpEdgeBefore(Instant time) const;

    bool isLogged() const { return m_log.has_value(); }
    const LoggedPower &log() const { return *m_log; }

    bool isPulsed() const { return m_length > 0; }
    bool isGaussian() const { return m_width > 0; }
    double pulseLength() const { return m_length; }
    double period() const { return m_count > 1 ? 1 / m_rate : 0; } ///< Zero unless a train.
    double start() const { return m_start; }
    double end(double duration) const; ///< When it goes dark for good, or `duration`.
    Instant pulseStart(std::int64_t pulse) const;
    std::int64_t pulsesBegun(Instant time) const; ///< Strictly before `time`.
    /// Whether `time` is one period after the start of a pulse of a train.
    bool endsPeriod(Instant time) const;

private:
    double pulseResponse(double rate, double phase) const;
    double gaussianPower(double phase) const;
    /// The time since the pulse or beam that is on just before `time` began.
    std::optional<double> phaseAt(Instant time) const;

    double m_start = 0;
    std::optional<double> m_stop;
    double m_length = 0; ///< Of a pulse; zero when continuous.
    double m_width = 0;  ///< The standard deviation of a Gaussian pulse.
    double m_rate = 0;
    std::int64_t m_count = 0;
    std::optional<LoggedPower> m_log;
};

} // namespace beamheat
