#pragma once

#include "heat/physics/HeatProblem.h"

namespace beamheat {

/// The times that a transient run reports, and so must resolve.
struct Timeline {
    /// `youngestPeak` is how soon after an edge an earlier pass found a peak.
    explicit Timeline(const HeatProblem &problem,
                      double youngestPeak = std::numeric_limits<double>::infinity());

    /// The shortest time from an edge of the power history to a report.
    double shortest = 0;
    /// The share of its length at which a Gaussian pulse heats a face most.
    static constexpr double gaussianCrest = 0.58;
    /// An age that was meant to be some time may come out a little under it.
    static constexpr double ageRounding = 0.99;
    /// Whether a row may stand at this `age` after an edge.
    bool resolves(double age) const { return age >= ageRounding * shortest; }
    /// For this long after the power jumps, interpolation and the basis may ring by a few
    /// thousandths. No point has a crest of its own so soon, but for `unresolvedGain`.
    double settling() const { return shortest / 2; }
    /// The history's times when any time can be had at will. They hold the frames and the end.
    /// A long pulse train gets the trough and peak of sampled pulses, and no times between.
    std::vector<Instant> rows;
    /// The measurements' times within the run, or a sample of them: steps land on these.
    std::vector<double> measuredTimes;
    /// No time shorter than this need be resolved: the rise that it adds is under the tolerance.
    double negligible = 0;
    /// The share of the largest change that a point beside a source may still gain after the
    /// light has stopped, in a time too short to resolve.
    double unresolvedGain = 0;

private:
    void resolveCrests(const HeatProblem &problem, std::size_t beam);
    void resolveMeasurements(const HeatProblem &problem);
};

/// The last edge of any source before `time`, or the start.
Instant lastEdge(const HeatProblem &problem, Instant time);

/// The same, but for the small jumps of a log, after which steps need not start small again.
Instant lastSharpEdge(const HeatProblem &problem, Instant time);

/// The first edge of any source after `time`.
std::optional<Instant> nextEdge(const HeatProblem &problem, Instant time);
/// The first frame after `now`, or else the end of the run.
Instant frameAfter(const RunSettings &run, Instant now);

} // namespace beamheat
