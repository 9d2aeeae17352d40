#pragma once

#include "heat/time/SteppedSolution.h"

namespace beamheat {

/// The error after a lead-in, in K, from its `distance` to a twin that kept to the mean power for
/// the first half. In that half the twin `missed` some of the energy that was `absorbed`.
double leadInError(double distance, double meanRise, double missed, double absorbed);

/// What that cannot show, in K: the error in heat that drains so slowly that it hardly changes in
/// a lead-in of so many `pulses`. The ledgers are of its start and its end.
double lingeringError(const HeatProblem &problem, double meanRise, const Energy &before,
                      const Energy &after, std::int64_t pulses);

/// What crests have lost beyond the mean. A held face takes the same from both in the end, and so
/// much where it cools the whole sample that its rounding would pass for a difference.
double lostBeyondMean(const Case &heatCase, const Energy &resolved, const Energy &mean);

/// Measures the error of taking a train at its mean power. A twin of the coarsest mesh's solution
/// keeps to the mean for the first half of each lead-in, and the two are compared at its end.
/// All calls are collective.
class LeadInCheck
{
public:
    LeadInCheck(const HeatProblem &problem, const Grid &grid, Backend &backend,
                SteppedSolution &coarsest, std::int64_t leadIn);

    /// At the start of a lead-in.
    void begin();
    /// Crosses a stride that the coarsest mesh has just crossed.
    void follow(Stride stride, std::int64_t steps, bool isFirstHalf);
    /// At the end of a lead-in.
    void compare();
    /// Whichever of those three is due after a stride of a train's `skip`.
    void followIn(const PulseWindows::Skip &skip, const Stride &stride, std::int64_t steps);

    /// The largest that was found in any window, in K.
    double error() const { return m_error; }
    /// The most by which the pulses were seen to take any node from the mean; negative before that.
    double ripple() const { return m_ripple; }

    void save(CheckpointState &state, std::vector<CheckpointField> &fields);
    void restore(const ResumePoint &resume, int field);

private:
    const HeatProblem &m_problem;
    SteppedSolution &m_coarsest;
    SteppedSolution m_twin;
    std::int64_t m_leadIn;
    double m_error = 0;
    double m_ripple = -1;
    double m_meanRise = 0; ///< The largest, when this lead-in began.
    Energy m_before;       ///< What was absorbed and lost until then.
};

} // namespace beamheat
