#include "heat/run/TimeLeft.h"

#include <algorithm>

namespace beamheat {
namespace {

constexpr double markSpacing = 0.01; ///< Of a pass.
/// The share of a pass over which its own pace comes to count as much as that of the pass before.
/// With no pass before, it is that over which the expected time gives way altogether.
constexpr double tellingShare = 0.1;

} // namespace

void TimeLeft::reach(double fractionOfPass, double now)
{
    m_now = {fractionOfPass, now};
    if (fractionOfPass <= 0) // What comes before a pass's own work says nothing of its pace.
        m_marks.clear();
    if (m_marks.empty() || fractionOfPass >= m_marks.back().fraction + markSpacing)
        m_marks.push_back(m_now);
}

void TimeLeft::finishPass(double now)
{
    // A pass that was resumed has been timed only in part.
    if (m_marks.empty() || m_marks.front().fraction > markSpacing || now <= m_marks.front().time)
        return;
    const double began = m_marks.front().time;
    if (m_outlook.passSeconds > 0)
        m_pace = (now - began) / m_outlook.passSeconds;
    m_shares = {{0, 0}};
    for (const auto &[fraction, time] : std::span(m_marks).subspan(1))
        if (fraction < 1)
            m_shares.push_back({fraction, (time - began) / (now - began)});
    m_shares.push_back({1, 1});
}

/// A pass is dear where the one before it was: while something melts, say.
double TimeLeft::shareBefore(double fraction) const
{
    const auto next = std::ranges::upper_bound(m_shares, fraction, {}, &Mark::fraction);
    if (next == m_shares.begin() || next == m_shares.end())
        return fraction;
    const Mark &last = *(next - 1);
    return std::lerp(last.time, next->time,
                     (fraction - last.fraction) / (next->fraction - last.fraction));
}

std::optional<double> TimeLeft::seconds() const
{
    if (m_marks.empty())
        return std::nullopt;
    const double done = shareBefore(m_now.fraction);
    const double gained = done - shareBefore(m_marks.front().fraction);
    const double trust = m_outlook.passSeconds <= 0 ? 0
                         : m_pace                   ? tellingShare
                                                    : std::max(tellingShare - gained, 0.0);
    if (!(gained + trust > 0))
        return std::nullopt;
    const double expected = m_pace.value_or(1) * m_outlook.passSeconds;
    // A pass begins with its dearest steps, so the pace is that of the later half of what is done.
    const double middle = (m_marks.front().fraction + m_now.fraction) / 2;
    const Mark &since = m_pace || trust > 0
                            ? m_marks.front()
                            : *(std::ranges::upper_bound(m_marks, middle, {}, &Mark::fraction) - 1);
    const double ofPass =
        (m_now.time - since.time + trust * expected) / (done - shareBefore(since.fraction) + trust);
    return m_outlook.secondsLeft(1 - done, ofPass);
}

} // namespace beamheat
