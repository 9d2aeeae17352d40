#include "heat/peak/SteppedPeaks.h"

#include "model/Lagrange.h"

namespace beamheat {
namespace {

/// A stride is cut only at these shares, so that rounding does not move a row.
constexpr int cutsPerStride = 64;
/// Of the tolerance: a lower crest is left between the rows, and counted in the estimate.
constexpr double strideSlack = 0.2;
/// Of the largest change: how much the correction may grow in a stride, on a mesh that is of use.
constexpr double correctionGrowth = 0.02;

/// The weight of each sample in the polynomial through `count` of them, from `first`.
std::vector<double> sampleWeights(const std::vector<double> &shares, double at, std::size_t first,
                                  std::size_t count)
{
    std::vector<double> weights(shares.size());
    polynomialWeights(std::span(shares).subspan(first, count), at,
                      std::span(weights).subspan(first));
    return weights;
}

} // namespace

SteppedPeaks::SteppedPeaks(const HeatProblem &problem, Monitor &monitor)
    : m_problem(problem), m_monitor(monitor), m_shares{0},
      m_rises{std::vector<double>(monitor.peaks.size())}, m_corrections(monitor.peaks.size())
{
}

std::vector<Summit> SteppedPeaks::sample(double share, Instant time)
{
    std::vector<Summit> summits = m_monitor.summits(time);
    m_time = time;
    m_shares.push_back(share);
    m_rises.push_back(m_monitor.finestRises(summits));
    return summits;
}

/// The polynomial through all the samples, raised by its distance from that without the furthest.
std::vector<std::pair<double, double>>
SteppedPeaks::ceilings(const std::vector<double> &corrections) const
{
    const std::size_t count = m_shares.size();
    std::vector highest(corrections.size(), std::pair(std::numeric_limits<double>::lowest(), 0.0));
    for (int cut = 0; cut <= cutsPerStride; ++cut) {
        const double at = 1.0 * cut / cutsPerStride;
        if (at < m_shares.front())
            continue;
        const bool dropsFirst = 2 * at >= m_shares.front() + 1; // The sample furthest from here.
        const std::vector<double> all = sampleWeights(m_shares, at, 0, count);
        const std::vector<double> fewer =
            count > 2 ? sampleWeights(m_shares, at, dropsFirst ? 1 : 0, count - 1) : all;
        for (std::size_t target = 0; target < highest.size(); ++target) {
            double rise = std::lerp(m_corrections[target], corrections[target], at);
            double change = 0;
            for (std::size_t n = 0; n < count; ++n) {
                rise += all[n] * m_rises[n][target];
                change += (all[n] - fewer[n]) * m_rises[n][target];
            }
            highest[target] = std::max(highest[target], {rise + std::abs(change), at});
        }
    }
    for (auto &[rise, at] : highest)
        rise = std::min(rise, m_monitor.ceiling());
    return highest;
}

std::optional<double> SteppedPeaks::crestShare() const
{
    const double scale = std::max(m_monitor.scale(), std::ranges::max(m_rises.back()));
    // A pass that has missed the tolerance gains nothing from a better crest, or a shorter stride.
    const double allowed =
        std::max(m_problem.heatCase.run.tolerance * scale, m_monitor.rowsError());
    const double slack = strideSlack * allowed;
    const auto highest = ceilings(m_corrections);
    std::optional<double> share;
    double largestBulge = slack;
    for (int target = 0; target < m_monitor.peaks.size(); ++target) {
        const auto [ceiling, at] = highest[target];
        const double correction = m_corrections[target];
        const double read = m_shares.front() == 0
                                ? std::max(m_rises.front()[target], m_rises.back()[target])
                                : m_rises.back()[target];
        const double bulge = read >= m_monitor.ceiling() ? 0 : ceiling - (read + correction);
        if (bulge > largestBulge && ceiling + std::abs(correction) + correctionGrowth * scale >
                                        m_monitor.peaks[target].rise.value) {
            largestBulge = bulge;
            share = at;
        }
    }
    return share || !meetsFront(allowed) ? share : 0.5;
}

/// Whether a melting front has put a kink into a target, which shows at the middle sample.
bool SteppedPeaks::meetsFront(double allowed) const
{
    constexpr double kinkShare = 0.5; // Of the error that is allowed.
    const std::size_t middle = m_shares.size() / 2;
    if (!m_monitor.fronts().hasMelted() || m_shares.size() < 4)
        return false;
    std::vector<double> others = m_shares;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(middle));
    const std::vector<double> weights = sampleWeights(others, m_shares[middle], 0, others.size());
    for (int target = 0; target < m_monitor.peaks.size(); ++target) {
        double kink = m_rises[middle][target];
        for (std::size_t n = 0; n < others.size(); ++n)
            kink -= weights[n] * m_rises[n < middle ? n : n + 1][target];
        const auto isNear = [&](const std::vector<double> &rises) {
            return m_monitor.fronts().isNear(target, rises[target], m_time);
        };
        const auto isLevel = [&](const std::vector<double> &rises) {
            return m_monitor.fronts().isOnPlateau(target, rises[target]);
        };
        if (std::abs(kink) > kinkShare * allowed && std::ranges::any_of(m_rises, isNear) &&
            !std::ranges::all_of(m_rises, isLevel))
            return true;
    }
    return false;
}

void SteppedPeaks::goBack()
{
    const std::size_t kept = m_shares.front() == 0 ? 1 : 0;
    m_shares.resize(kept);
    m_rises.resize(kept);
}

std::vector<std::pair<double, double>> SteppedPeaks::close()
{
    std::vector<double> corrections(m_corrections.size());
    for (std::size_t target = 0; target < corrections.size(); ++target)
        corrections[target] = m_monitor.lastRises()[target].value - m_rises.back()[target];
    if (m_shares.front() > 0)
        m_corrections = corrections;
    auto highest = ceilings(corrections);
    m_shares = {0};
    m_rises.erase(m_rises.begin(), m_rises.end() - 1);
    m_corrections = corrections;
    return highest;
}

void SteppedPeaks::passOver()
{
    m_shares.clear();
    m_rises.clear();
}

void SteppedPeaks::save(CheckpointState &state) const
{
    if (m_rises.empty())
        return;
    state["stride_rises"] = m_rises.front();
    state["stride_corrections"] = m_corrections;
}

void SteppedPeaks::restore(const CheckpointState &state)
{
    if (!state.contains("stride_rises"))
        return passOver();
    m_shares = {0};
    m_rises = {state.at("stride_rises")};
    m_corrections = state.at("stride_corrections");
}

/// About a smooth crest the rise is concave, so between two rows it lies under the lines through
/// the pairs on either side. Toward an edge of the power it only rises.
void recallPeaks(const HeatProblem &problem, const std::vector<HistoryRow> &history,
                 Monitor &monitor)
{
    PeakRecords &peaks = monitor.peaks;
    const auto recall = [&](int target, const auto &riseOf) {
        const auto slopeAfter = [&](std::size_t row) {
            return (riseOf(history[row + 1]) - riseOf(history[row])) /
                   (history[row + 1].time - history[row].time);
        };
        for (std::size_t row = 1; row + 2 < history.size(); ++row) {
            const Instant end{history[row + 1].time};
            const double span = end.base - history[row].time;
            const std::optional<Instant> edge = nextEdge(problem, {history[row].time + span / 2});
            const double rising = slopeAfter(row - 1);
            const double falling = slopeAfter(row + 1);
            const double chord = slopeAfter(row);
            if (rising > std::max(chord, 0.0) && falling < std::min(chord, 0.0) &&
                !(edge && *edge - end == 0))
                peaks.raiseCeiling(target, riseOf(history[row]) + rising * span *
                                                                      (chord - falling) /
                                                                      (rising - falling));
        }
    };
    recall(peaks.ofSample().place.layer, [](const HistoryRow &row) { return row.peak; });
    for (std::size_t probe = 0; probe < monitor.probes().size(); ++probe) {
        const int target = peaks.layers() + static_cast<int>(probe);
        for (const HistoryRow &row : history)
            peaks.offer(target, {row.probes.at(probe)}, true, monitor.probes()[probe], {row.time});
        recall(target, [&](const HistoryRow &row) { return row.probes.at(probe); });
    }
}

} // namespace beamheat
