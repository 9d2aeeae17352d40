#pragma once

#include "heat/physics/Timeline.h"
#include "heat/scan/TrailSummit.h"

namespace beamheat {

/// Follows each layer's summit and each probe along a trail, and keeps their highest over all time.
/// As in PeakRecords, these are the "targets", layers first.
class TrailPeaks
{
public:
    struct Peak {
        TrailSummit summit;
        double time = 0;
    };

    /// `places` are the response's: the layers' depths, then one for each probe.
    TrailPeaks(const HeatProblem &problem, const Timeline &timeline, const SpotScales &scales,
               std::span<const Place> places);

    const std::vector<TrailSummit> &targets() const { return m_now; } ///< As last read.
    const std::vector<Peak> &peaks() const { return m_peaks; }
    double scale() const;

    /// Reads the targets of a trail that is later than the last.
    void read(const Trail &trail);
    /// The times of the crests that may be a target's highest, between a trail that was read and
    /// the next edge of the power or earlier.
    std::vector<Instant> crestsBefore(const Trail &start, Instant end) const;

private:
    /// Of the finest hill in a trail that has been lit.
    double hillSize(const Trail &trail) const;
    /// Where to climb from under the last of the light, at the depth of `like`.
    TrailSummit underBeam(const Trail &trail, TrailSummit like) const;
    TrailSummit targetIn(const Trail &trail, std::size_t target, bool looksEverywhere) const;

    const HeatProblem &m_problem;
    const Timeline &m_timeline;
    const SpotScales &m_scales;
    std::span<const Place> m_depths;
    std::vector<TrailSummit> m_now;
    std::vector<Peak> m_peaks;
    double m_lastSurvey = 0;
};

} // namespace beamheat
