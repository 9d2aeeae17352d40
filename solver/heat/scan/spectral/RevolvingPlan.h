#pragma once

#include "heat/time/StepPlan.h"

#include <functional>

namespace beamheat {

/// Of a stride, which takes `share` of the usual work on the spectral grids.
using StrideValue = std::function<double(const Stride &, double share)>;

/// The strides under one beam that goes round the axis. They may be far longer than a turn, but for
/// "windows" of whole turns, in which they show each passing of the beam.
///
/// Each turn finds all the heat that the one before found, and more. So every peak lies in the last
/// turn or after it, and the last window runs from there to the end.
class RevolvingPlan
{
public:
    /// Whether the modes hold all conduction and cooling, so that a step needs no sweeps.
    static bool isExactFor(const HeatProblem &problem);
    /// The last three are those of Fineness.
    RevolvingPlan(const HeatProblem &problem, const Timeline &timeline, double refinement,
                  double showsTurnsUntil, std::optional<double> lastTurnsShown);

    /// Of the tolerance: what strides may drift by. Both levels share that error.
    double driftShare() const { return m_driftShare; }
    static constexpr double mostStretch = 1.25; ///< Of a stride, rather than leave a sliver.

    bool skipsTurns() const { return m_windows.back().from > m_lit.from; }
    /// The time in which the beam moves by its finest detail.
    double passingTime() const { return m_passing; }
    /// Of a stride, until the error of one has suggested another.
    double firstSpan() const { return m_firstSpan; }

    /// Near 1 where a face takes the heat out before the beam has passed, so that the field is as
    /// sharp as the light; near 0 where it stays.
    double quenchedShare() const;

    /// Of a stride that shows nothing. `suggested` is the longest that the error allows.
    double longestSpan(double now, double suggested) const;
    /// The stride from `now`, which ends at `end` or before. It `isReported` within a window,
    /// if it `showsTurns`.
    Stride strideAfter(Instant now, Instant end, double suggested, bool showsTurns = true) const;
    /// A stride that is read from a longer step ahead takes only this share of the usual work.
    double workShare(const Stride &stride, double suggested) const;
    /// Of `value` for the strides that are left, if `suggested` goes on growing as it usually does.
    double sumOverStrides(Instant now, double suggested, const StrideValue &value) const;

private:
    /// A frame may lie within rounding of where the light comes on or goes off, and stand for that.
    double ontoEdge(double time) const;
    double spanInWindow(double now) const;

    const HeatProblem &m_problem;
    const Beam &m_beam;
    double m_driftShare;
    double m_turn;
    double m_passing;
    double m_firstSpan; ///< After the light has come on, or gone off.
    Interval m_lit;
    std::vector<Interval> m_windows; ///< Rising, and apart.
};

} // namespace beamheat
