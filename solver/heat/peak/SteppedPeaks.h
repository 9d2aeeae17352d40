#pragma once

#include "heat/accuracy/Monitor.h"

namespace beamheat {

/// Follows each layer and probe through the finest mesh's steps within a stride. The power is
/// smooth there, so a polynomial through them shows a crest between two rows. The stride is then
/// taken again in two parts, which puts a row of all the meshes on the crest.
class SteppedPeaks
{
public:
    SteppedPeaks(const HeatProblem &problem, Monitor &monitor);

    /// Collective: reads the finest mesh at `share` of the stride, and returns its summits.
    std::vector<Summit> sample(double share, Instant time);
    /// Once the stride's end is sampled: the share at which it should be cut, for a crest or a
    /// melting front.
    std::optional<double> crestShare() const;
    /// Forgets the stride's samples, to take it again.
    void goBack();
    /// Ends a stride at which the monitor has read its targets. Returns the most that each may
    /// reach within it, and at which share.
    std::vector<std::pair<double, double>> close();
    /// Ends a stride that was not sampled.
    void passOver();

    void save(CheckpointState &state) const;
    void restore(const CheckpointState &state);

private:
    /// The most that each target may reach, and at which share. `corrections` are added to the
    /// samples: those of the stride's start, going over to these at its end.
    std::vector<std::pair<double, double>> ceilings(const std::vector<double> &corrections) const;

    bool meetsFront(double allowed) const;

    const HeatProblem &m_problem;
    Monitor &m_monitor;
    Instant m_time;               ///< Of the last sample.
    std::vector<double> m_shares; ///< The first is zero, unless the start was not sampled.
    std::vector<std::vector<double>> m_rises; ///< [sample][target]
    std::vector<double> m_corrections;        ///< What extrapolation adds at the start.
};

/// For a checkpoint of version 0.1, which did not follow its probes: takes their peaks so far from
/// the history, and raises the ceilings by what may lie between its rows.
void recallPeaks(const HeatProblem &problem, const std::vector<HistoryRow> &history,
                 Monitor &monitor);

} // namespace beamheat
