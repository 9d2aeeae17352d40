#include "heat/accuracy/PeakRecords.h"

namespace beamheat {
namespace {

/// The meshes keep their order of convergence down to this share of the timeline's shortest time.
constexpr double resolvedShare = 0.25;
/// Sooner than that, the error is of first order: up to this many steps between the finest meshes.
constexpr double unresolvedSteps = 2;

} // namespace

PeakRecords::PeakRecords(const HeatProblem &problem, const Timeline &timeline)
    : m_problem(problem), m_timeline(timeline)
{
    // A transient run begins at zero rise; a steady one need never be there.
    const double first = problem.isSettled() ? std::numeric_limits<double>::lowest() : 0;
    m_peaks.assign(problem.heatCase.layers.size() + problem.heatCase.probes.size(),
                   {.rise = {first}, .ceiling = first});
    for (int layer = 0; layer < layers(); ++layer)
        m_peaks[layer].place = {.z = problem.depths[layer], .layer = layer};
}

const PeakRecords::Peak &PeakRecords::ofSample() const
{
    return *std::max_element(
        m_peaks.begin(), m_peaks.begin() + layers(),
        [](const Peak &a, const Peak &b) { return a.rise.value < b.rise.value; });
}

void PeakRecords::offer(int target, const Hierarchy::Estimate &rise, bool isCorrected,
                        const Place &place, Instant time)
{
    Peak &peak = m_peaks[target];
    // A plateau may be met again, and known better.
    if (!(rise.value > peak.rise.value) &&
        !(rise.value == peak.rise.value &&
          std::abs(rise.discrepancy) < std::abs(peak.rise.discrepancy)))
        return;
    peak = {.rise = rise,
            .time = time.seconds(),
            .age = time - lastEdge(m_problem, time),
            .place = place,
            .isCorrected = isCorrected,
            .isExempt =
                m_problem.roughEdges.zoneAt(place.r, place.theta, place.z) == Zone::Singular,
            .ceiling = peak.ceiling};
}

void PeakRecords::raiseCeiling(int target, double rise)
{
    double &ceiling = m_peaks[target].ceiling;
    ceiling = std::max(ceiling, std::min(rise, m_problem.riseBounds.to));
}

void PeakRecords::countIn(ErrorTally &tally) const
{
    for (const Peak &peak : m_peaks)
        if (!peak.isExempt)
            tally.add(peak.rise.discrepancy, peak.rise.step, peak.isCorrected);
}

double PeakRecords::unseen() const
{
    double most = 0;
    for (int target = 0; target < size(); ++target)
        if (const Peak &peak = m_peaks[target]; target < layers() || !peak.isExempt)
            most = std::max(most, peak.ceiling - peak.rise.value);
    return most;
}

PeakRecords::Unresolved PeakRecords::unresolved() const
{
    Unresolved worst;
    for (const Peak &peak : m_peaks) {
        const double age = std::max(peak.age, m_timeline.negligible);
        const double error =
            unresolvedSteps * std::max(std::abs(peak.rise.step), std::abs(peak.rise.discrepancy));
        if (!peak.isExempt && age < resolvedShare * m_timeline.shortest && error > worst.error)
            worst = {error, age};
    }
    return worst;
}

void PeakRecords::save(CheckpointState &state) const
{
    std::vector<double> &values = state["peaks"];
    for (const Peak &peak : m_peaks)
        values.insert(values.end(),
                      {peak.rise.value, peak.rise.discrepancy, peak.rise.step, peak.time, peak.age,
                       peak.place.r, peak.place.theta, peak.place.z, peak.isCorrected ? 1.0 : 0.0,
                       peak.isExempt ? 1.0 : 0.0, peak.ceiling});
}

bool PeakRecords::restore(const CheckpointState &state)
{
    const auto saved = state.find("peaks");
    if (saved == state.end()) {
        const std::vector<double> &peak = state.at("peak");
        for (int layer = 0; layer < layers(); ++layer)
            m_peaks[layer].rise.value = state.at("layer_rises").at(2 * layer + 1);
        const int layer = static_cast<int>(peak.at(5));
        m_peaks.at(layer) = {.rise = {peak.at(0)},
                             .time = peak.at(1),
                             .place = {peak.at(2), peak.at(3), peak.at(4), layer}};
        return false;
    }
    std::size_t next = 0;
    for (Peak &peak : m_peaks) {
        for (double *value : {&peak.rise.value, &peak.rise.discrepancy, &peak.rise.step, &peak.time,
                              &peak.age, &peak.place.r, &peak.place.theta, &peak.place.z})
            *value = saved->second.at(next++);
        peak.isCorrected = saved->second.at(next++) != 0;
        peak.isExempt = saved->second.at(next++) != 0;
        peak.ceiling = saved->second.at(next++);
    }
    return true;
}

} // namespace beamheat
