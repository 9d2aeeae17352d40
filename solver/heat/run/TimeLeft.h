#pragma once

#include "heat/accuracy/RunObserver.h"

namespace beamheat {

/// The time that a run still needs, from what the solver expects and from its pace so far. Times
/// are in seconds, on any one clock.
class TimeLeft
{
public:
    void expect(const RunObserver::Outlook &outlook) { m_outlook = outlook; }
    void startPass() { m_marks.clear(); }
    void finishPass(double now);
    void reach(double fractionOfPass, double now);

    /// As of the last `reach`; nothing if there is neither an expectation nor a pace.
    std::optional<double> seconds() const;

private:
    struct Mark {
        double fraction = 0;
        double time = 0;
        double work = 0; ///< The time that was expected up to it.
    };

    /// The share of a pass's time that lies before this fraction of it.
    double shareBefore(double fraction) const;

    /// With no expectation, any will do to count the work in.
    double passWork() const { return m_outlook.passSeconds > 0 ? m_outlook.passSeconds : 1; }

    RunObserver::Outlook m_outlook;
    Mark m_now;
    std::vector<Mark> m_marks;    ///< Of this pass.
    std::vector<Mark> m_shares;   ///< Of the last whole one, with its times from 0 to 1.
    std::optional<double> m_pace; ///< Its time, over what was expected of it.
};

} // namespace beamheat
