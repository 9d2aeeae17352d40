#pragma once

#include "light/PowerHistory.h"

#include <span>

namespace beamheat {

struct TimeSpan {
    Instant from;
    Instant to;

    double length() const { return to - from; }
};

/// A window of time, and its copies at whole multiples of a few periods before it.
///
/// While a train runs, each pulse finds all the heat that the one before found, and more. So the
/// train's rise at any of these times is at most its rise at the same phase in the window, and one
/// window stands for any number of pulses. A train whose period does not divide a repeat's drifts
/// through the window, which widens by that drift.
class TimeSet
{
public:
    using Sources = std::span<const PowerHistory *const>;

    /// The run, cut wherever a train starts or ends.
    static std::vector<TimeSet> covering(TimeSpan run, Sources sources);

    const TimeSpan &window() const { return m_window; }
    /// A span in which a source's rise is somewhere as high as at any time of the set. That of a
    /// train is no longer than its period. None if the window itself serves.
    std::optional<TimeSpan> spanFor(const PowerHistory &source) const;
    /// Smaller sets that cover this one, chosen to narrow the span of `loosest`. None if it cannot
    /// be cut.
    std::vector<TimeSet> split(const PowerHistory &loosest, Sources sources) const;

private:
    struct Repeat {
        double period = 0;
        double count = 0; ///< Of copies, the window included.
    };

    explicit TimeSet(TimeSpan window) : m_window(window) {}

    bool isWithinTrain(const PowerHistory &source) const;
    /// How far the source's phase goes back, from the window to the earliest copy.
    double drift(const PowerHistory &source, const Repeat &repeat) const;
    /// The period that best repeats the trains which have many pulses in the window.
    std::optional<double> commonPeriod(Sources sources) const;
    TimeSet withWindow(TimeSpan window) const;
    std::vector<TimeSet> splitWindow(const PowerHistory &loosest, Sources sources) const;

    TimeSpan m_window;
    Instant m_end; ///< No train starts or ends between the set's earliest time and this.
    std::vector<Repeat> m_repeats;
};

} // namespace beamheat
