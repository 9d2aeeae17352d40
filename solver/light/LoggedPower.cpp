#include "light/LoggedPower.h"

namespace beamheat {
namespace {

std::size_t countBefore(const std::vector<double> &times, Instant time)
{
    return std::ranges::partition_point(times, [&](double at) { return time - Instant{at} > 0; }) -
           times.begin();
}

std::optional<Instant> lastBefore(const std::vector<double> &times, Instant time)
{
    const std::size_t count = countBefore(times, time);
    return count == 0 ? std::nullopt : std::optional(Instant{times[count - 1]});
}

double higherEnd(Waveform::Piece piece)
{
    return std::max(piece.first, piece.last);
}

} // namespace

LoggedPower::LoggedPower(std::shared_ptr<const Waveform> waveform) : m_log(std::move(waveform))
{
    const std::vector<Waveform::Piece> &pieces = m_log->pieces;
    const double mean = m_log->mean();
    const auto isSharp = [&](Waveform::Piece change) {
        return std::abs(change.last - change.first) > std::max(mean, higherEnd(change)) / 10;
    };
    Edges edges;
    for (std::size_t knot = 0; knot <= pieces.size(); ++knot) {
        const Waveform::Piece before = knot > 0 ? pieces[knot - 1] : Waveform::Piece{};
        const Waveform::Piece after = knot < pieces.size() ? pieces[knot] : Waveform::Piece{};
        const bool sharp = isSharp(before) || isSharp({before.last, after.first}) || isSharp(after);
        if (sharp)
            edges.sharp.push_back(m_log->times[knot]);
        if (sharp || before.last != after.first)
            edges.all.push_back(m_log->times[knot]);
    }
    m_edges = std::make_shared<const Edges>(std::move(edges));
}

std::size_t LoggedPower::knotsBefore(Instant time) const
{
    const std::vector<double> &times = m_log->times;
    const auto isCount = [&](std::size_t count) {
        return count > 0 && count < times.size() && time - Instant{times[count - 1]} > 0 &&
               time - Instant{times[count]} <= 0;
    };
    if (!isCount(m_lastCount))
        m_lastCount = isCount(m_lastCount + 1) ? m_lastCount + 1 : countBefore(times, time);
    return m_lastCount;
}

double LoggedPower::powerNear(Instant time, double shift) const
{
    const std::size_t count = knotsBefore(time);
    if (count == 0 || count == m_log->times.size())
        return 0;
    const auto [first, last] = m_log->pieces[count - 1];
    const double share =
        (time - Instant{m_log->times[count - 1]} + shift) / m_log->length(count - 1);
    return std::lerp(first, last, std::clamp(share, 0.0, 1.0));
}

/// With x = rate · span, a level power adds span (1 − e⁻ˣ)/x and a unit slope span² (x − 1 +
/// e⁻ˣ)/x².
double LoggedPower::advance(double rate, double value, std::size_t piece, double span) const
{
    const auto [first, last] = m_log->pieces[piece];
    const double x = rate * span;
    double level = 0;
    double slope = 0;
    if (x < 0.01) {
        slope = (1 - x / 3 * (1 - x / 4 * (1 - x / 5 * (1 - x / 6 * (1 - x / 7))))) / 2;
        level = 1 - x * slope;
    } else {
        level = (x > 40 ? 1 : -std::expm1(-x)) / x;
        slope = (1 - level) / x;
    }
    return value * (1 - x * level) +
           span * (first * level + (last - first) * span / m_log->length(piece) * slope);
}

double LoggedPower::responseAtKnot(double rate, std::size_t knot) const
{
    const std::size_t stride = std::max<std::size_t>(16, m_log->pieces.size() / 8192);
    Trail &trail = m_trails[rate];
    if (trail.marks.empty())
        trail.marks.push_back(0);
    const std::size_t mark = std::min(knot / stride, trail.marks.size() - 1);
    if (trail.knot > knot || trail.knot < mark * stride) {
        trail.knot = mark * stride;
        trail.value = trail.marks[mark];
    }
    while (trail.knot < knot) {
        trail.value = advance(rate, trail.value, trail.knot, m_log->length(trail.knot));
        if (++trail.knot == trail.marks.size() * stride)
            trail.marks.push_back(trail.value);
    }
    return trail.value;
}

double LoggedPower::response(double rate, Instant time) const
{
    const std::size_t count = knotsBefore(time);
    if (count == 0)
        return 0;
    const double value = responseAtKnot(rate, count - 1);
    const double since = time - Instant{m_log->times[count - 1]};
    if (count == m_log->times.size())
        return value * std::exp(-rate * since);
    return advance(rate, value, count - 1, std::min(since, m_log->length(count - 1)));
}

std::optional<Instant> LoggedPower::knotAfter(Instant time) const
{
    const auto next = std::ranges::partition_point(
        m_log->times, [&](double at) { return Instant{at} - time <= 0; });
    return next == m_log->times.end() ? std::nullopt : std::optional(Instant{*next});
}

std::optional<Instant> LoggedPower::edgeBefore(Instant time) const
{
    return lastBefore(m_edges->all, time);
}

std::optional<Instant> LoggedPower::sharpEdgeBefore(Instant time) const
{
    return lastBefore(m_edges->sharp, time);
}

double LoggedPower::jumpAt(std::size_t knot) const
{
    return std::abs(m_log->pieces[knot].first - (knot > 0 ? m_log->pieces[knot - 1].last : 0));
}

double LoggedPower::peakWidth() const
{
    const std::vector<Waveform::Piece> &pieces = m_log->pieces;
    const auto isBright = [&](std::size_t n) { return higherEnd(pieces[n]) > 0.5; };
    std::size_t first = std::ranges::max_element(pieces, {}, higherEnd) - pieces.begin();
    std::size_t end = first + 1;
    while (first > 0 && pieces[first].first > 0.5 && isBright(first - 1))
        --first;
    while (end < pieces.size() && pieces[end - 1].last > 0.5 && isBright(end))
        ++end;
    double width = 0;
    for (std::size_t n = first; n < end; ++n) {
        const double lower = std::min(pieces[n].first, pieces[n].last);
        const double higher = higherEnd(pieces[n]);
        width += m_log->length(n) *
                 (lower >= 0.5 || higher == lower ? 1 : (higher - 0.5) / (higher - lower));
    }
    return width;
}

double LoggedPower::shortestChange(double negligible) const
{
    double shortest = std::numeric_limits<double>::infinity();
    for (std::size_t n = 0; n < m_log->pieces.size(); ++n) {
        const auto [first, last] = m_log->pieces[n];
        if (const double change = jumpAt(n) + std::abs(last - first); change > 0)
            shortest =
                std::min(shortest, std::max(m_log->length(n) / 2, negligible / (change * change)));
    }
    return shortest;
}

} // namespace beamheat
