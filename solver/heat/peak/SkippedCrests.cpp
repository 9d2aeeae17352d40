#include "heat/peak/SkippedCrests.h"

namespace beamheat {

void SkippedCrests::addMean(const std::vector<Ceiling> &ceilings, std::vector<double> rises,
                            double start, double end)
{
    m_stretch = {m_stretch.empty() ? start : m_stretch.front(), end};
    for (const auto &[rise, time] : ceilings)
        m_means.insert(m_means.end(), {rise, time});
    m_atEnd = std::move(rises);
    m_crests.assign(ceilings.size(), std::numeric_limits<double>::lowest());
}

void SkippedCrests::addPulse(const std::vector<Ceiling> &ceilings)
{
    for (std::size_t target = 0; !m_stretch.empty() && target < ceilings.size(); ++target)
        m_crests[target] = std::max(m_crests[target], ceilings[target].rise);
}

void SkippedCrests::close(PeakRecords &peaks)
{
    if (m_stretch.empty())
        return;
    const std::size_t targets = m_crests.size();
    std::vector<double> ripples(targets);
    std::ranges::transform(m_crests, m_atEnd, ripples.begin(), std::minus());
    if (m_ripples.empty())
        m_ripples = ripples;
    m_highest.resize(2 * targets, std::numeric_limits<double>::lowest());
    for (std::size_t n = 0; n < m_means.size() / 2; ++n) {
        const std::size_t target = n % targets;
        const double time = m_means[2 * n + 1];
        const double share = (time - m_stretch[0]) / (m_stretch[1] - m_stretch[0]);
        const double crest = m_means[2 * n] + std::lerp(m_ripples[target], ripples[target], share);
        peaks.raiseCeiling(static_cast<int>(target), crest);
        if (crest > m_highest[2 * target]) {
            m_highest[2 * target] = crest;
            m_highest[2 * target + 1] = time;
        }
    }
    m_ripples = ripples;
    m_stretch.clear();
    m_means.clear();
}

std::vector<double> SkippedCrests::doubtfulTimes(const PeakRecords &peaks, double slack) const
{
    std::vector<double> times;
    for (std::size_t n = 0; n < m_highest.size(); n += 2)
        if (m_highest[n] > peaks[static_cast<int>(n / 2)].rise.value + slack)
            times.push_back(m_highest[n + 1]);
    return times;
}

void SkippedCrests::save(CheckpointState &state) const
{
    state.insert({{"skipped_stretch", m_stretch},
                  {"skipped_means", m_means},
                  {"skipped_at_end", m_atEnd},
                  {"skipped_crests", m_crests},
                  {"skipped_ripples", m_ripples},
                  {"skipped_highest", m_highest}});
}

void SkippedCrests::restore(const CheckpointState &state)
{
    m_stretch = state.at("skipped_stretch");
    m_means = state.at("skipped_means");
    m_atEnd = state.at("skipped_at_end");
    m_crests = state.at("skipped_crests");
    m_ripples = state.at("skipped_ripples");
    m_highest = state.at("skipped_highest");
}

} // namespace beamheat
