#include "heat/peak/TimeSet.h"

namespace beamheat {
namespace {

/// What a few operations on a time may leave of its last digits.
constexpr double timeRounding = 16 * std::numeric_limits<double>::epsilon();
/// With fewer periods than this in a window, it is as quick to go through its pulses.
constexpr double leastRepeats = 4;
/// A longer common period has too many pulses in it to be gone through.
constexpr int longestCommonPeriod = 1'000'000;

/// A pulse's times are counted from its start, and must stay so: it may be as short as rounding.
Instant earlier(Instant time, double span, TimeSet::Sources sources)
{
    const double base = time.base - span;
    for (const PowerHistory *source : sources) {
        if (source->period() == 0)
            continue;
        const double pulse = std::round((base - source->start()) / source->period());
        const double start = source->pulseStart(std::llround(std::max(pulse, 0.0))).base;
        if (std::abs(start - base) <= timeRounding * time.seconds())
            return {start, time.offset};
    }
    return {base, time.offset};
}

} // namespace

std::vector<TimeSet> TimeSet::covering(TimeSpan run, Sources sources)
{
    std::vector<Instant> cuts{run.from, run.to};
    for (const PowerHistory *source : sources) {
        if (source->period() == 0)
            continue;
        for (const Instant cut :
             {Instant{source->start()}, source->edgeBefore(run.to).value_or(run.to)})
            if (cut - run.from > 0 && run.to - cut > 0)
                cuts.push_back(cut);
    }
    std::ranges::sort(cuts, {}, &Instant::seconds);
    std::vector<TimeSet> sets;
    for (std::size_t n = 1; n < cuts.size(); ++n)
        if (cuts[n] - cuts[n - 1] > 0)
            sets.emplace_back(TimeSet({cuts[n - 1], cuts[n]})).m_end = cuts[n];
    return sets;
}

bool TimeSet::isWithinTrain(const PowerHistory &source) const
{
    return source.period() > 0 && m_end - Instant{source.start()} > 0 &&
           source.edgeAfter(m_window.from).has_value();
}

double TimeSet::drift(const PowerHistory &source, const Repeat &repeat) const
{
    const double step =
        isWithinTrain(source) ? std::remainder(repeat.period, source.period()) : repeat.period;
    return std::abs(step) <= timeRounding * repeat.period ? 0 : (repeat.count - 1) * step;
}

std::optional<TimeSpan> TimeSet::spanFor(const PowerHistory &source) const
{
    TimeSpan span = m_window;
    bool moved = false;
    for (const Repeat &repeat : m_repeats) {
        const double back = drift(source, repeat);
        Instant &end = back > 0 ? span.from : span.to;
        end = end + -back;
        moved |= back != 0;
    }
    if (!isWithinTrain(source))
        return moved ? std::optional(span) : std::nullopt;
    // The train may have ended by then, but its last period is above all before it.
    const bool passesEnd = span.to - m_end > 0;
    if (passesEnd)
        span.to = m_end;
    if (passesEnd || span.length() > source.period())
        return TimeSpan{span.to + -source.period(), span.to};
    return moved ? std::optional(span) : std::nullopt;
}

/// A multiple m of the slowest period leaves m pulses of that train to be gone through, and as many
/// again for each whole period that another train drifts over the window.
std::optional<double> TimeSet::commonPeriod(Sources sources) const
{
    std::vector<double> periods;
    for (const PowerHistory *source : sources)
        if (isWithinTrain(*source) && m_window.length() >= leastRepeats * source->period())
            periods.push_back(source->period());
    if (periods.empty())
        return std::nullopt;
    const double slowest = std::ranges::max(periods);
    const double pulses = m_window.length() / slowest;
    double best = slowest;
    double leastCost = std::numeric_limits<double>::infinity();
    for (int m = 1; m < leastCost && m <= pulses / 2 && m <= longestCommonPeriod; ++m) {
        double cost = m;
        for (const double period : periods)
            if (const double step = std::abs(std::remainder(m * slowest, period));
                step > timeRounding * m * slowest)
                cost += pulses * step / period;
        if (cost < leastCost) {
            leastCost = cost;
            best = m * slowest;
        }
    }
    return best;
}

TimeSet TimeSet::withWindow(TimeSpan window) const
{
    TimeSet set = *this;
    set.m_window = window;
    return set;
}

std::vector<TimeSet> TimeSet::splitWindow(const PowerHistory &loosest, Sources sources) const
{
    const auto [from, to] = m_window;
    if (const auto period = isWithinTrain(loosest) ? commonPeriod(sources) : std::nullopt) {
        const double count = std::floor(m_window.length() / *period);
        std::vector parts{withWindow({earlier(to, *period, sources), to})};
        parts[0].m_repeats.push_back({*period, count});
        if (const Instant left = earlier(to, count * *period, sources); left - from > 0)
            parts.push_back(withWindow({from, left}));
        return parts;
    }
    // At the first edge past the middle; or else at the only two before it; or at the middle.
    const auto edgeAfter = [&](std::optional<Instant> time) {
        time = time ? loosest.edgeAfter(*time) : time;
        return time && m_window.to - *time > 0 ? time : std::nullopt;
    };
    const Instant middle = from + m_window.length() / 2;
    std::optional<Instant> cut = edgeAfter(middle);
    if (!cut && !edgeAfter(edgeAfter(edgeAfter(from))))
        cut = edgeAfter(from);
    const Instant at = cut.value_or(middle);
    if (!(at - from > 0 && to - at > 0))
        return {};
    return {withWindow({at, to}), withWindow({from, at})};
}

std::vector<TimeSet> TimeSet::split(const PowerHistory &loosest, Sources sources) const
{
    const auto widening = [&](const Repeat &repeat) { return std::abs(drift(loosest, repeat)); };
    const auto widest = std::ranges::max_element(m_repeats, {}, widening);
    if (widest == m_repeats.end() || widening(*widest) <= m_window.length())
        return splitWindow(loosest, sources);

    const double later = std::ceil(widest->count / 2);
    const double back = later * widest->period;
    std::vector parts{*this, withWindow({earlier(m_window.from, back, sources),
                                         earlier(m_window.to, back, sources)})};
    const auto index = widest - m_repeats.begin();
    parts[0].m_repeats[index].count = later;
    parts[1].m_repeats[index].count -= later;
    return parts;
}

} // namespace beamheat
