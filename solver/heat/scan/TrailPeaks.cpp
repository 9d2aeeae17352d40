#include "heat/scan/TrailPeaks.h"

#include "heat/accuracy/Summit.h"
#include "model/BeamGeometry.h"

#include <numbers>
#include <utility>

namespace beamheat {

TrailPeaks::TrailPeaks(const HeatProblem &problem, const Timeline &timeline,
                       const SpotScales &scales, std::span<const Place> places)
    : m_problem(problem), m_timeline(timeline), m_scales(scales),
      m_depths(places.first(places.size() - problem.heatCase.probes.size()))
{
    const bool fromBack = problem.heatCase.beams.front().face == Face::Back;
    m_now.resize(problem.heatCase.layers.size());
    for (int n = 0; n < std::ssize(m_depths);
         ++n) { // Each layer's side toward the light comes last.
        const int depth = fromBack ? n : static_cast<int>(m_depths.size()) - 1 - n;
        m_now[m_depths[depth].layer] = {.depth = depth, .z = m_depths[depth].z};
    }
    auto depth = static_cast<int>(m_depths.size());
    for (const Probe &probe : problem.heatCase.probes)
        m_now.push_back({probe.position, depth++, probe.depth});
    for (const TrailSummit &target : m_now)
        m_peaks.push_back({target});
}

double TrailPeaks::scale() const
{
    double largest = 0;
    for (const Peak &peak : m_peaks)
        largest = std::max(largest, peak.summit.rise);
    return largest;
}

double TrailPeaks::hillSize(const Trail &trail) const
{
    const double age = trail.time() - lastEdge(m_problem, trail.time());
    const double radius = m_problem.heatCase.beams.front().radius.x;
    return std::min(radius, m_scales.detailAfter(age));
}

TrailSummit TrailPeaks::underBeam(const Trail &trail, TrailSummit like) const
{
    const Case &heatCase = m_problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    const double time = trail.lastLit()->seconds();
    like.point = poseInSample(beam, heatCase.sample.spin, time).centre;
    if (!m_scales.hasEdge()) {
        like.rise = trail.at(like.point, like.depth);
        return like;
    }
    constexpr double blurShare = 0.1; // Of the hill: nearer the edge than that, the field falls.
    const Point2 before =
        poseInSample(beam, heatCase.sample.spin, time - m_scales.legTime(time, 0, time)).centre;
    return highestUnderSpot(trail, like, like.point, beam.radius.x, blurShare * hillSize(trail),
                            std::atan2(before.y - like.point.y, before.x - like.point.x));
}

TrailSummit TrailPeaks::targetIn(const Trail &trail, std::size_t target, bool looksEverywhere) const
{
    const Case &heatCase = m_problem.heatCase;
    TrailSummit best = m_now[target];
    best.rise = trail.at(best.point, best.depth);
    if (target >= heatCase.layers.size() || !trail.lastLit())
        return best;

    // The summit is where it was, or under the beam; or else somewhere along the path.
    std::vector<TrailSummit> starts{best, underBeam(trail, best)};
    const auto startAt = [&](Point2 point) {
        return TrailSummit{point, best.depth, best.z, trail.at(point, best.depth)};
    };
    constexpr std::size_t mostSurveyed = 64;
    const std::vector<Point2> spots = looksEverywhere ? trail.track() : std::vector<Point2>();
    for (std::size_t n = 0; n < spots.size(); n += spots.size() / mostSurveyed + 1)
        if (const TrailSummit start = startAt(spots[n]); starts.size() == 2)
            starts.push_back(start);
        else if (start.rise > starts.back().rise)
            starts.back() = start;
    std::ranges::sort(starts, std::greater(), &TrailSummit::rise);
    const double size = hillSize(trail);
    for (const TrailSummit &start : starts) {
        const bool isFirst = &start == &starts.front();
        const bool isOnSameHill =
            std::hypot(start.point.x - best.point.x, start.point.y - best.point.y) < size / 2;
        if (!isFirst && (isOnSameHill || start.rise < (1 - rivalShare) * best.rise))
            continue;
        const TrailSummit summit = climbTrail(trail, start, m_depths, size, heatCase.run.tolerance);
        if (summit.rise >= best.rise)
            best = summit;
    }
    return best;
}

void TrailPeaks::read(const Trail &trail)
{
    constexpr double surveysInRun = 400;
    const double time = trail.time().seconds();
    const bool surveys = time - m_lastSurvey >= m_problem.heatCase.run.duration / surveysInRun;
    m_lastSurvey = surveys ? time : m_lastSurvey;
    for (std::size_t target = 0; target < m_now.size(); ++target) {
        m_now[target] = targetIn(trail, target, surveys);
        if (m_now[target].rise > m_peaks[target].summit.rise)
            m_peaks[target] = {m_now[target], time};
    }
}

std::vector<Instant> TrailPeaks::crestsBefore(const Trail &start, Instant end) const
{
    // A target has a crest if it warms just after the start and cools just before the end. The
    // meshes may ring for a moment after an edge.
    constexpr double inset = 0.02;
    constexpr int narrowings = 9; // The crest is then within a hundredth of the span.
    const double age = start.time() - lastEdge(m_problem, end);
    const double span = end - start.time();
    const double first = std::max(0.0, m_timeline.settling() - age);
    std::vector<Instant> crests;
    for (std::size_t target = 0; first < (1 - 4 * inset) * span && target < m_now.size();
         ++target) {
        const auto riseAfter = [&](double delay) {
            Trail later = start;
            later.advanceTo(start.time() + delay);
            return targetIn(later, target, false).rise;
        };
        const double atFirst = first > 0 ? riseAfter(first) : m_now[target].rise;
        const bool isDark = m_problem.histories.front().powerBefore(start.time() + span / 2) == 0;
        const bool onlyCools = isDark && m_problem.heatCase.layers.size() == 1 && target == 0;
        if (onlyCools || !(riseAfter(first + inset * span) > atFirst))
            continue;
        const double atEnd = riseAfter(span);
        if (!(riseAfter((1 - inset) * span) > atEnd))
            continue;
        const double golden = std::numbers::phi - 1;
        Interval range{first, span};
        double inner = std::lerp(range.from, range.to, golden);
        double highest = riseAfter(inner);
        for (int n = 0; n < narrowings; ++n) {
            const double other = range.from + range.to - inner;
            const double rise = riseAfter(other);
            const double worse = rise > highest ? std::exchange(inner, other) : other;
            highest = std::max(highest, rise);
            (worse < inner ? range.from : range.to) = worse;
        }
        if (highest > m_peaks[target].summit.rise)
            crests.push_back(start.time() + inner);
    }
    std::ranges::sort(crests, {}, [&](Instant time) { return time - start.time(); });
    return crests;
}

} // namespace beamheat
