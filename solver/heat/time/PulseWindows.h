#pragma once

#include "heat/physics/HeatProblem.h"

#include <set>

namespace beamheat {

constexpr std::int64_t firstPulsesShown = 3;

/// The middle of the gap before a pulse.
Instant changeoverBefore(const PowerHistory &train, std::int64_t pulse);

/// The share of a period by which the mean power may shine on past that, if the pulse gives up as
/// much of its energy. The two have then given their heat with the same spread in time, too, and
/// what is left of the changeover dies away sooner by one power of its age.
double changeoverOverlap(const PowerHistory &train);

/// The pulses after the first few whose periods, from the middle of one gap to that of the next,
/// are reported. Each frame and each of `times` lies in one.
std::set<std::int64_t> pulsesShown(const HeatProblem &problem, const PowerHistory &train,
                                   std::vector<double> times);

/// The pulses of a long train that time steps resolve. Between these windows the train shines with
/// its mean power. It changes over in the middle of a gap, where the mean has delivered the same
/// energy as the pulses, and at the same mean time. The first few pulses of a window are a
/// "lead-in", in which what is left of the difference dies away.
class PulseWindows
{
public:
    /// An averaged stretch, and the lead-in after it.
    struct Skip {
        Instant from;
        Instant to;
        Instant halfway; ///< Through the lead-in.
        Instant shown;   ///< The lead-in's end.
    };

    PulseWindows() = default; ///< Every pulse is resolved.
    /// There is a window at each frame and at each of `times`. `leadIn` is an even count of pulses.
    PulseWindows(const HeatProblem &problem, std::int64_t leadIn, const std::vector<double> &times);

    /// Puts one skip in place of all, which ends as the last does.
    void joinSkips();

    bool isEmpty() const { return m_skips.empty(); }
    /// Whether each pulse finds all the heat that the one before found, and more. No skipped crest
    /// then passes those of the last whole period.
    bool accumulates() const { return m_accumulates; }
    double period() const { return m_period; }
    /// The skip in which the time just after `now` lies, lead-in included; or null.
    const Skip *skipAfter(Instant now) const;
    /// The first time of any skip that comes after `now`.
    std::optional<Instant> changeAfter(Instant now) const;

private:
    const Skip *firstEndingAfter(Instant now) const; ///< Or null.

    double m_period = 0;
    bool m_accumulates = false;
    std::vector<Skip> m_skips;
};

} // namespace beamheat
