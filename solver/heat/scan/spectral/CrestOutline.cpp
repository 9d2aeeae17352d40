#include "heat/scan/spectral/CrestOutline.h"

namespace beamheat {
namespace {

CrestOutline::Doubt greaterOf(CrestOutline::Doubt a, CrestOutline::Doubt b)
{
    return b.excess > a.excess ? b : a;
}

} // namespace

CrestOutline::CrestOutline(const PowerHistory &train, const SpectralPlan &plan, bool hasEdge)
    : m_train(train), m_plan(plan), m_hasEdge(hasEdge)
{
}

void CrestOutline::addGuide(double time, double rise)
{
    m_guide.push_back({time, rise});
}

void CrestOutline::addCrest(std::int64_t pulse, double rise)
{
    m_crests[pulse] = std::max(m_crests[pulse], rise);
}

double CrestOutline::crestDelay() const
{
    return (m_train.isGaussian() ? Timeline::gaussianCrest : 1) * m_train.pulseLength();
}

double CrestOutline::guideAt(std::int64_t pulse) const
{
    const double time = m_train.pulseStart(pulse).seconds() + crestDelay();
    const auto next = std::ranges::upper_bound(m_guide, time, {}, &Sample::time);
    if (next == m_guide.begin() || next == m_guide.end())
        return next == m_guide.begin() ? next->rise : m_guide.back().rise;
    const Sample &last = *(next - 1);
    return std::lerp(last.rise, next->rise, (time - last.time) / (next->time - last.time));
}

double CrestOutline::lowestGuide(std::int64_t first, std::int64_t last) const
{
    const Interval times{m_train.pulseStart(first).seconds(), m_train.pulseStart(last).seconds()};
    double lowest = std::min(guideAt(first), guideAt(last));
    for (auto sample = std::ranges::upper_bound(m_guide, times.from, {}, &Sample::time);
         sample != m_guide.end() && sample->time < times.to; ++sample)
        lowest = std::min(lowest, sample->rise);
    return lowest;
}

double CrestOutline::crestFrom(std::int64_t pulse) const
{
    const auto crest = m_crests.lower_bound(pulse);
    return crest == m_crests.end() || std::next(crest) == m_crests.end() ? HUGE_VAL : crest->second;
}

/// The count of pulses, either side of this one, over which the crests are near enough a parabola.
std::int64_t CrestOutline::flankOf(std::int64_t pulse) const
{
    constexpr double flankRadii = 0.3;
    constexpr double shareOfAge = 0.3; // Under a beam at rest.
    const double start = m_train.pulseStart(pulse).seconds();
    const double time =
        m_plan.problem().moves ? m_plan.timeToPass(start, flankRadii) : shareOfAge * start;
    return std::max<std::int64_t>(std::llround(time / m_train.period()), 1);
}

/// The offset of the crests from the guide passes from that of `first` to that of `last`. On a
/// hill of the guide that lies far from both, it may be as much as anywhere.
CrestOutline::Doubt CrestOutline::doubtBetween(Crest first, Crest last, double highest,
                                               double slack, double mostOffset,
                                               const CrestOutline *rising) const
{
    constexpr std::int64_t flanksInHill = 3;
    const std::int64_t from = first->first;
    const std::int64_t to = last->first;
    const Interval offsets{first->second - guideAt(from), last->second - guideAt(to)};
    Doubt worst;
    const auto begin =
        std::ranges::upper_bound(m_guide, m_train.pulseStart(from).seconds(), {}, &Sample::time);
    for (auto sample = begin; to > from + 1 && sample != m_guide.end() &&
                              sample->time < m_train.pulseStart(to).seconds();
         ++sample) {
        // Of the two that crest beside it, the higher.
        const double periods = (sample->time - crestDelay() - m_train.start()) / m_train.period();
        const auto near = [&](double whole) {
            return std::clamp<std::int64_t>(std::llround(whole), from + 1, to - 1);
        };
        const std::int64_t pulse =
            std::ranges::max(near(std::floor(periods)), near(std::ceil(periods)), {},
                             [&](std::int64_t other) { return guideAt(other); });
        const double guide = guideAt(pulse);
        const double share = static_cast<double>(pulse - from) / static_cast<double>(to - from);
        // The highest parabola that stays between the two.
        double offset = std::lerp(offsets.from, offsets.to, share) +
                        std::abs(offsets.to - offsets.from) * share * (1 - share);
        if (const std::int64_t foot = flanksInHill * flankOf(pulse);
            pulse - foot > from && pulse + foot < to &&
            guide - slack > std::max(guideAt(pulse - foot), guideAt(pulse + foot)))
            offset = std::max(offset, mostOffset);
        const double most = std::min(guide + offset, rising ? rising->crestFrom(pulse) : HUGE_VAL);
        worst = greaterOf(worst, {pulse, most - highest});
    }
    return worst;
}

/// The guide does not place the top of a hill well enough. A crest that is higher than its
/// neighbours needs them near, unless the guide is level there, and then their parabola's top.
CrestOutline::Doubt CrestOutline::doubtAround(Crest crest, double highest, double slack) const
{
    constexpr double nearSlacks = 100; // A crest that is further down is on no hill that matters.
    const auto [pulse, rise] = *crest;
    const auto before = crest == m_crests.begin() ? crest : std::prev(crest);
    const auto after = std::next(crest) == m_crests.end() ? crest : std::next(crest);
    if (rise < std::max({before->second, after->second, highest - nearSlacks * slack}))
        return {};
    const std::int64_t flank = flankOf(pulse);
    Doubt worst;
    bool isFlanked = before != crest && after != crest;
    for (const std::int64_t neighbour : {before->first, after->first}) {
        if (std::abs(neighbour - pulse) < 2 * flank)
            continue;
        isFlanked = false;
        const std::int64_t other = neighbour > pulse ? pulse + flank : pulse - flank;
        worst =
            greaterOf(worst, {other, rise + std::abs(guideAt(other) - guideAt(pulse)) - highest});
    }
    if (!isFlanked)
        return worst;
    const auto left = static_cast<double>(pulse - before->first);
    const auto right = static_cast<double>(after->first - pulse);
    const double climb = (rise - before->second) / left;
    const double fall = (rise - after->second) / right;
    if (m_hasEdge) { // The crests may climb on until they drop at once, on either side.
        const Doubt later{(pulse + after->first) / 2, rise + climb * (right - 1) - highest};
        const Doubt earlier{(before->first + pulse) / 2, rise + fall * (left - 1) - highest};
        return greaterOf(right > 1 ? later : Doubt{}, left > 1 ? earlier : Doubt{});
    }
    const double bend = (climb + fall) / (left + right);
    const double slope = climb - bend * left;
    const double shift = bend > 0 ? std::round(slope / (2 * bend)) : 0;
    const std::int64_t top = pulse + std::llround(shift);
    return m_crests.contains(top) ? Doubt{}
                                  : Doubt{top, rise + shift * (slope - bend * shift) - highest};
}

CrestOutline::Doubt CrestOutline::worstDoubt(double highest, double slack,
                                             const CrestOutline *rising) const
{
    if (m_guide.empty())
        return {};
    double mostOffset = -HUGE_VAL;
    for (const auto &[pulse, rise] : m_crests)
        if (m_train.pulseStart(pulse).seconds() >= m_guide.front().time)
            mostOffset = std::max(mostOffset, rise - guideAt(pulse));
    Doubt worst;
    for (auto crest = m_crests.begin(); crest != m_crests.end(); ++crest) {
        worst = greaterOf(worst, doubtAround(crest, highest, slack));
        if (const auto next = std::next(crest); next != m_crests.end())
            worst = greaterOf(worst, doubtBetween(crest, next, highest, slack, mostOffset, rising));
    }
    return worst;
}

} // namespace beamheat
