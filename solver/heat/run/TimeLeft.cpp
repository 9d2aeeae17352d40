#include "heat/run/TimeLeft.h"

#include <algorithm>

namespace beamheat {
namespace {

constexpr double markSpacing = 0.01; ///< Of a pass.
/// The share of a pass over which its own pace comes to count as much as that of the pass before.
constexpr double tellingShare = 0.1;
/// With no pass before, the expected time gives way to the pace over this share. It may be off by a
/// factor, and so may the first steps' pace, so the two meet in their logarithms.
constexpr double yieldingShare = 0.2;

} // namespace

void TimeLeft::reach(double fractionOfPass, double now)
{
    const double gained = shareBefore(fractionOfPass) - shareBefore(m_now.fraction);
    m_now = {fractionOfPass, now, m_now.work + gained * passWork()};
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
    const double work =
        m_now.work - m_marks.front().work + (1 - shareBefore(m_now.fraction)) * passWork();
    if (m_outlook.passSeconds > 0 && work > 0)
        m_pace = (now - began) / work;
    m_shares = {{0, 0}};
    for (const Mark &mark : std::span(m_marks).subspan(1))
        if (mark.fraction < 1)
            m_shares.push_back({mark.fraction, (mark.time - began) / (now - began)});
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
    const double expected = m_pace.value_or(1) * m_outlook.passSeconds;
    if (!(gained > 0))
        return expected > 0 ? std::optional(m_outlook.secondsLeft(1 - done, expected))
                            : std::nullopt;
    const auto paceSince = [&](const Mark &since, double trust) {
        return (m_now.time - since.time + trust * expected) /
               ((m_now.work - since.work) / passWork() + trust);
    };
    if (m_pace && expected > 0)
        return m_outlook.secondsLeft(1 - done, paceSince(m_marks.front(), tellingShare));
    // A pass begins with its dearest steps, so the pace is that of the later half of what is done.
    const double middle = (m_marks.front().fraction + m_now.fraction) / 2;
    const double pace =
        paceSince(*(std::ranges::upper_bound(m_marks, middle, {}, &Mark::fraction) - 1), 0);
    const double weight = expected > 0 ? std::pow(std::max(1 - gained / yieldingShare, 0.0), 2) : 0;
    const double ofPass = std::pow(expected, weight) * std::pow(pace, 1 - weight);
    return m_outlook.secondsLeft(1 - done, ofPass);
}

} // namespace beamheat
