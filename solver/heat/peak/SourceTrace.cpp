#include "heat/peak/SourceTrace.h"

#include <numeric>

namespace beamheat {
namespace {

/// A span with more of a log's edges than this is looked up; with fewer, gone through.
constexpr int mostEdgesWalked = 3;
/// The size of a log's table, in values: 16 MiB with the levels above it.
constexpr std::size_t mostTabulated = std::size_t{1} << 20;

double riseOf(const SourceTrace::Place &place, double power, const std::vector<double> &responses)
{
    double sum = place.direct * power;
#pragma omp simd reduction(+ : sum)
    for (std::size_t n = 0; n < responses.size(); ++n)
        sum += place.weights[n] * responses[n];
    return sum;
}

} // namespace

RiseBound &RiseBound::operator+=(const RiseBound &other)
{
    return *this = {first + other.first, last + other.last, aboveFirst + other.aboveFirst,
                    aboveLast + other.aboveLast};
}

double RiseBound::highest() const
{
    const double sum = aboveFirst + aboveLast;
    const double ridge = sum > 0 ? aboveFirst / sum : 0; // The share at which the lines cross.
    return std::max({first, last, first + (last - first + aboveLast) * ridge});
}

SourceTrace::SourceTrace(PowerHistory history, std::vector<double> rates, std::vector<Place> places,
                         double settling)
    : m_history(std::move(history)), m_rates(std::move(rates)), m_places(std::move(places)),
      m_settling(settling)
{
    if (m_history.isLogged())
        tabulateLog();
}

std::vector<double> SourceTrace::responsesAt(Instant time)
{
    for (const State &state : m_recent)
        if (state.time.base == time.base && state.time.offset == time.offset)
            return state.responses;
    State &state = m_recent[m_nextState++ % m_recent.size()];
    state.time = time;
    state.responses.resize(m_rates.size());
    for (std::size_t n = 0; n < m_rates.size(); ++n)
        state.responses[n] = m_history.response(m_rates[n], time);
    return state.responses;
}

std::vector<double> SourceTrace::modalRises(Instant time, Chosen chosen)
{
    const std::vector<double> responses = responsesAt(time);
    const double power = m_history.powerBefore(time);
    std::vector<double> rises;
    rises.reserve(chosen.size());
    for (const int place : chosen)
        rises.push_back(riseOf(m_places[place], power, responses));
    return rises;
}

std::vector<double> SourceTrace::settlingCaps(Instant from, Instant to, Chosen chosen)
{
    const std::optional<Instant> edge =
        to - from <= m_settling ? m_history.edgeBefore(to) : std::nullopt;
    if (!edge || to - *edge > m_settling ||
        m_history.powerNear(to, *edge - to) >= m_history.powerBefore(*edge))
        return {};
    std::vector<double> caps = modalRises(*edge, chosen);
    std::ranges::transform(
        modalRises(*edge + m_settling, chosen), caps, caps.begin(),
        [](double settled, double atEdge) { return settled > atEdge ? HUGE_VAL : atEdge; });
    return caps;
}

std::vector<double> SourceTrace::risesAt(Instant time, Chosen chosen)
{
    std::vector<double> rises = modalRises(time, chosen);
    const std::vector<double> caps = settlingCaps(time, time, chosen);
    for (std::size_t n = 0; n < caps.size(); ++n)
        rises[n] = std::min(rises[n], caps[n]);
    return rises;
}

/// A response obeys R' = power - rate · R. Under a straight piece of power it is a line plus one
/// exponential, so each term is convex, and lies under its chord, or is concave, and lies under
/// its tangents. A power that bends moves R'' by no more than its own bend times min(span, 1/rate).
std::vector<RiseBound> SourceTrace::boundsOnPiece(Instant from, Instant to, Chosen chosen)
{
    const double span = to - from;
    const std::vector<double> before = responsesAt(from);
    const std::vector<double> after = responsesAt(to);
    const double firstPower = m_history.powerNear(to, -span);
    const double lastPower = m_history.powerBefore(to);
    const double bend = m_history.largestBend(to) * span * span;

    const std::size_t modes = m_places.front().finestWeights.size();
    std::vector<double> aboveFirst(modes);
    std::vector<double> aboveLast(modes);
    for (std::size_t n = 0; n < modes; ++n) {
        const double gain = after[n] - before[n];
        aboveFirst[n] = gain - span * (lastPower - m_rates[n] * after[n]);
        aboveLast[n] = span * (firstPower - m_rates[n] * before[n]) - gain;
    }
    std::vector<RiseBound> bounds;
    bounds.reserve(chosen.size());
    for (const int index : chosen) {
        const Place &place = m_places[index];
        RiseBound bound{riseOf(place, firstPower, before), riseOf(place, lastPower, after)};
        double stray = bend * std::abs(place.direct) / 8;
        for (std::size_t n = 0; n < modes; ++n) {
            const double weight = place.finestWeights[n];
            bound.aboveFirst += std::max(0.0, weight * aboveFirst[n]);
            bound.aboveLast += std::max(0.0, weight * aboveLast[n]);
            if (bend > 0)
                stray += bend * std::abs(weight) * std::min(span, 1 / m_rates[n]);
        }
        bounds.push_back(bound += {stray, stray});
    }
    const std::vector<double> caps = settlingCaps(from, to, chosen);
    for (std::size_t n = 0; n < caps.size(); ++n)
        if (bounds[n].highest() > caps[n])
            bounds[n] = {caps[n], caps[n]};
    return bounds;
}

int SourceTrace::edgesWithin(Instant from, Instant to, int most) const
{
    int count = 0;
    for (auto edge = m_history.edgeAfter(from); count < most && edge && to - *edge > 0;
         edge = m_history.edgeAfter(*edge))
        ++count;
    return count;
}

std::vector<double> SourceTrace::ceilings(Instant from, Instant to, Chosen chosen)
{
    if (m_history.isLogged() && edgesWithin(from, to, mostEdgesWalked + 1) > mostEdgesWalked)
        return tabulatedCeilings(from, to, chosen);
    std::vector<double> highest = risesAt(to, chosen);
    while (to - from > 0) {
        const std::optional<Instant> edge = m_history.edgeAfter(from);
        const Instant end = edge && to - *edge > 0 ? *edge : to;
        const std::vector<RiseBound> bounds = boundsOnPiece(from, end, chosen);
        for (std::size_t n = 0; n < bounds.size(); ++n)
            highest[n] = std::max(highest[n], bounds[n].highest());
        from = end;
    }
    return highest;
}

void SourceTrace::tabulateLog()
{
    const std::vector<double> &times = m_history.log().waveform().times;
    const std::size_t pieces = times.size() - 1;
    const std::size_t places = m_places.size();
    std::vector<int> all(places);
    std::iota(all.begin(), all.end(), 0);
    m_blockPieces = pieces * places / mostTabulated + 1;
    const auto level = [&](std::size_t parts, std::size_t each) {
        return std::vector((parts + each - 1) / each * places,
                           std::numeric_limits<double>::lowest());
    };

    std::vector<double> blocks = level(pieces, m_blockPieces);
    for (std::size_t piece = 0; piece < pieces; ++piece) {
        const std::vector<RiseBound> bounds =
            boundsOnPiece({times[piece]}, {times[piece + 1]}, all);
        double *block = &blocks[piece / m_blockPieces * places];
        for (std::size_t place = 0; place < places; ++place)
            block[place] = std::max(block[place], bounds[place].highest());
    }
    m_blockCeilings.push_back(std::move(blocks));
    while (m_blockCeilings.back().size() > places) {
        const std::vector<double> &below = m_blockCeilings.back();
        blocks = level(below.size() / places, 2);
        for (std::size_t n = 0; n < below.size(); ++n) {
            double &pair = blocks[n / places / 2 * places + n % places];
            pair = std::max(pair, below[n]);
        }
        m_blockCeilings.push_back(std::move(blocks));
    }
}

std::vector<double> SourceTrace::tabulatedCeilings(Instant from, Instant to, Chosen chosen)
{
    const std::vector<double> &times = m_history.log().waveform().times;
    // Before the log nothing is warm.
    std::vector highest(chosen.size(), Instant{times.front()} - from > 0
                                           ? 0
                                           : std::numeric_limits<double>::lowest());
    if (const Instant end{times.back()}; to - end > 0)
        std::ranges::transform(ceilings(end, to, chosen), highest, highest.begin(),
                               [](double a, double b) { return std::max(a, b); });
    const auto blockBefore = [&](const auto &isEarlier) {
        const std::size_t knots =
            std::partition_point(times.begin() + 1, times.end() - 1, isEarlier) - times.begin();
        return (knots - 1) / m_blockPieces;
    };
    std::size_t first = blockBefore([&](double knot) { return Instant{knot} - from <= 0; });
    std::size_t end = blockBefore([&](double knot) { return to - Instant{knot} > 0; }) + 1;
    for (auto level = m_blockCeilings.begin(); first < end; ++level, first /= 2, end /= 2) {
        const auto take = [&](std::size_t block) {
            for (std::size_t n = 0; n < chosen.size(); ++n)
                highest[n] = std::max(highest[n], (*level)[block * m_places.size() + chosen[n]]);
        };
        if (first % 2 == 1)
            take(first++);
        if (end % 2 == 1)
            take(--end);
    }
    return highest;
}

} // namespace beamheat
