#pragma once

#include "heat/accuracy/Hierarchy.h"
#include "heat/physics/Timeline.h"
#include "model/Results.h"

namespace beamheat {

/// The highest rise so far of each "target": every layer, then every probe.
class PeakRecords
{
public:
    struct Peak {
        Hierarchy::Estimate rise;
        double time = 0;
        double age = 0; ///< The time since the last edge of the power.
        Place place;
        bool isCorrected = true;
        bool isExempt = false; ///< The estimate need not cover it.
        double ceiling = 0;    ///< What the rise may reach between the times that were read.
    };

    PeakRecords(const HeatProblem &problem, const Timeline &timeline);

    int size() const { return static_cast<int>(m_peaks.size()); }
    int layers() const { return static_cast<int>(m_problem.heatCase.layers.size()); }
    const Peak &operator[](int target) const { return m_peaks[target]; }
    const Peak &ofSample() const;

    void offer(int target, const Hierarchy::Estimate &rise, bool isCorrected, const Place &place,
               Instant time);
    void raiseCeiling(int target, double rise);

    /// Adds the discrepancies of the peaks themselves.
    void countIn(ErrorTally &tally) const;
    /// The most by which any target may pass its peak between the times that were read.
    double unseen() const;
    /// Of the peaks that come too soon after an edge for the meshes to resolve.
    struct Unresolved {
        double error = 0;
        double age = 0; ///< Of the one with that error.
    };
    Unresolved unresolved() const;

    void save(CheckpointState &state) const;
    /// False for a checkpoint of version 0.1, which has only the peaks of the sample and layers.
    bool restore(const CheckpointState &state);

private:
    const HeatProblem &m_problem;
    const Timeline &m_timeline;
    std::vector<Peak> m_peaks;
};

} // namespace beamheat
