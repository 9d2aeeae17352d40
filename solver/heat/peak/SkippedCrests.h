#pragma once

#include "heat/accuracy/PeakRecords.h"

namespace beamheat {

/// Bounds the crests of the pulses that time steps skip. Each stands above the mean by a ripple,
/// which is measured in the windows on either side and changes slowly between them.
class SkippedCrests
{
public:
    /// The most that a target of PeakRecords may reach in a stride, and when.
    struct Ceiling {
        double rise = 0;
        double time = 0;
    };

    /// For each stride of an averaged stretch; `rises` are the targets at its `end`.
    void addMean(const std::vector<Ceiling> &ceilings, std::vector<double> rises, double start,
                 double end);
    /// For each stride of the first period that is shown after it.
    void addPulse(const std::vector<Ceiling> &ceilings);
    /// At the end of that period: raises the ceilings of `peaks`.
    void close(PeakRecords &peaks);

    /// Where a skipped crest may pass its target's peak by more than `slack`.
    std::vector<double> doubtfulTimes(const PeakRecords &peaks, double slack) const;

    void save(CheckpointState &state) const;
    void restore(const CheckpointState &state);

private:
    std::vector<double> m_stretch; ///< Its start and end; empty once it is closed.
    std::vector<double> m_means;   ///< [stride][target][rise, time]
    std::vector<double> m_atEnd;   ///< The rest are of each target.
    std::vector<double> m_crests;
    std::vector<double> m_ripples; ///< In the window before.
    std::vector<double> m_highest; ///< [target][rise, time], of all stretches.
};

} // namespace beamheat
