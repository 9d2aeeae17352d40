#pragma once

#include "heat/accuracy/MeltFronts.h"
#include "heat/accuracy/MeltGauge.h"
#include "heat/accuracy/MushyZone.h"
#include "heat/accuracy/PeakRecords.h"
#include "heat/accuracy/RunObserver.h"
#include "heat/accuracy/Summit.h"

namespace beamheat {

/// Reads the history and frames of a pass from its meshes, and keeps the record of its extremes
/// and errors. All reading is collective, and is of solutions that stand at the time given.
class Monitor
{
public:
    Monitor(const HeatProblem &problem, const Timeline &timeline, Hierarchy &levels,
            RunObserver &observer);

    PeakRecords peaks;

    const std::vector<Place> &probes() const { return m_probes; }
    /// The finest mesh's highest point in each layer.
    std::vector<Summit> summits(Instant time);
    /// Each target of `peaks`, on the finest mesh alone.
    std::vector<double> finestRises(const std::vector<Summit> &summits);

    /// Reads each target for `lastRises` alone.
    void look(const std::vector<Summit> &summits) { readTargets(summits, {}); }
    /// Offers each target to `peaks`, and counts nothing in the error estimate.
    void readPeaks(Instant time, const std::vector<Summit> &summits);
    HistoryRow readRow(Instant time, const std::vector<Summit> &summits);
    /// The same for a row that nobody asked for. When the last of a melt freezes, the peak falls
    /// almost at once, and no mesh can say what it is at an instant within the fall: such a row is
    /// left out, though never two running.
    std::optional<HistoryRow> readOptionalRow(Instant time, const std::vector<Summit> &summits);
    /// The same for any row but the last. Where a melting front that passes the peak or a probe
    /// puts that beyond the tolerance, the row is left out; or, if the history would then have a
    /// long gap, it counts in `frontRowsError` alone.
    std::optional<HistoryRow> readRowOffFront(Instant time, const std::vector<Summit> &summits);
    const MeltFronts &fronts() const { return m_fronts; }
    /// Each target, as last read.
    const std::vector<Hierarchy::Estimate> &lastRises() const { return m_last; }

    void writeFrame(int index, double time);

    /// Ends with `last`; `converged` is left for the caller.
    HeatResult result(const HistoryRow &last) const;
    std::optional<Pool> pool() const; ///< The greatest so far.
    /// What no point has passed so far, by the physics alone.
    double ceiling() const { return std::min(m_problem.riseBounds.to, m_mush.ceiling()); }
    /// The largest change so far.
    double scale() const;
    /// The estimate for the rows' probes, peak and mean, and for the peaks that have been read.
    double rowsError() const;
    /// That for the rows and the frames.
    double errorSoFar() const { return estimateOf(m_all); }
    /// `rowsError`, with all that is not known of the peaks over time.
    double figuresError() const;
    /// The estimate for frames in the Sharp zone, which the result's leaves out.
    /// The error there is of first order, which makes it three steps, and is worst between the
    /// coarser meshes' nodes.
    double sharpError() const { return std::max(m_sharp.estimate(), 6 * m_sharp.step); }
    double frontRowsError() const { return m_frontRowsError; }
    const std::vector<Interval> &layerRises() const { return m_layerRises; }

    void save(CheckpointState &state) const;
    /// Returns what `PeakRecords::restore` does.
    bool restore(const CheckpointState &state);

private:
    double bounded(double rise) const;
    bool isExempt(const Place &place) const;
    void noteRise(int layer, double rise);
    /// Fills `m_last`, and returns the estimates of `others`.
    std::vector<Hierarchy::Estimate> readTargets(const std::vector<Summit> &summits,
                                                 const std::vector<Place> &others);
    void offerTargets(Instant time, const std::vector<Summit> &summits);
    double thinMeltError() const;
    double estimateOf(const ErrorTally &tally) const;
    /// Counts what a probe with that rise may be off by, on an edge that the mesh does not resolve.
    void countEdge(const Place &probe, double rise, Instant time);
    void noteTrough(Instant time, double peak);

    const HeatProblem &m_problem;
    const Timeline &m_timeline;
    Hierarchy &m_levels;
    RunObserver &m_observer;
    std::vector<Place> m_probes;
    std::vector<Stencil> m_probeStencils; ///< On the finest mesh.
    std::vector<Hierarchy::Estimate> m_last;
    std::vector<Interval> m_layerRises;
    std::vector<Trough> m_troughs;
    MeltFronts m_fronts;
    MushyZone m_mush;
    double m_lastRowTime = 0;
    double m_frontRowsError = 0;
    MeltGauge m_melt;
    Instant m_lastMeasured;
    bool m_hasFeltFront = false; ///< The finest mesh has.
    bool m_skippedRow = false;
    ErrorTally m_figures;
    ErrorTally m_all;
    ErrorTally m_sharp;
};

} // namespace beamheat
