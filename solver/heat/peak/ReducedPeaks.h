#pragma once

#include "heat/accuracy/Monitor.h"
#include "heat/peak/CrestSearch.h"
#include "heat/time/ReducedSolution.h"

namespace beamheat {

/// Finds when each layer and probe of a reduced pass is hottest. A few places are watched over all
/// time; from each one's crest the field is climbed in space, and a new summit is watched in turn.
/// All calls are collective.
class ReducedPeaks
{
public:
    /// A time at which the monitor should read a row.
    struct Finding {
        Instant time;
        std::optional<Summit> summit; ///< On the finest mesh, where the target is a layer.
    };

    ReducedPeaks(const HeatProblem &problem, const Timeline &timeline, Hierarchy &levels,
                 std::vector<ReducedSolution *> solutions, Monitor &monitor);

    void seek(Instant time);
    /// Hears of the layers' summits in a row of the history.
    void watchAll(const std::vector<Summit> &summits);
    /// After the history's rows: what passes the monitor's peaks. It raises their ceilings.
    std::vector<Finding> search(const std::function<void()> &heartbeat);

private:
    struct Watch {
        int target = 0;
        Place place;
    };

    /// Adds a place in a layer, unless one is watched within `cells` of it.
    void watch(const Place &place, double cells);
    void watchBeams();
    std::vector<SourceTrace> trace(std::span<const Watch> watches) const;
    CrestTask taskFor(std::span<const Watch> watches, const std::vector<double> &known) const;

    const HeatProblem &m_problem;
    const Timeline &m_timeline;
    Hierarchy &m_levels;
    std::vector<ReducedSolution *> m_solutions;
    Monitor &m_monitor;
    std::vector<Watch> m_watches;
};

} // namespace beamheat
