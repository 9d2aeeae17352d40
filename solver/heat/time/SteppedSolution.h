#pragma once

#include "heat/linear/StageSolver.h"
#include "heat/time/ResumePoint.h"
#include "heat/time/Solution.h"
#include "heat/time/StepPlan.h"

namespace beamheat {

/// Goes forward in time by TR-BDF2, or by forward Euler for `method = "explicit"`.
/// All calls are collective.
class SteppedSolution : public DeviceSolution
{
public:
    SteppedSolution(const HeatProblem &problem, const Grid &grid, Backend &backend);

    static FieldCount fieldCount(const HeatProblem &problem, bool isExact);

    /// Crosses `stride` in `steps` equal steps. `afterQuarter` hears the share done after
    /// about each quarter of them but the last, when the solution can be read.
    void advance(const Stride &stride, std::int64_t steps,
                 const std::function<void(double)> &afterQuarter = {});
    /// Remembers the state, so that `goBack` can undo a stride.
    void mark();
    void goBack();

    Totals totals() override;

    CheckpointField savedField();
    std::vector<double> savedLedger() const;
    void restore(const ResumePoint &resume, int field, const std::vector<double> &ledger);

private:
    const Buffer &enthalpy() const { return m_enthalpy ? m_enthalpy : rise; }
    void updateRise();
    /// Each beam's power at `shares` of a step, scaled so that `weights` integrate it exactly.
    std::vector<std::vector<double>> stagePowers(Instant from, double span,
                                                 std::span<const double> shares,
                                                 std::span<const double> weights) const;
    void eulerStep(Instant from, double span);
    void implicitStep(Instant from, double span, int halvings);
    bool tryImplicitStep(Instant from, double span);

    Buffer m_enthalpy; ///< Only where it differs from the rise.
    Buffer m_base;
    Buffer m_start;
    Buffer m_rate; ///< d(enthalpy)/dt at the end of the last step.
    std::optional<StageSolver> m_stages;
    std::optional<Energy> m_lastPower; ///< The ledger's rates then, while `m_rate` still holds.
    Energy m_ledger;
    Buffer m_marked;
    Energy m_markedLedger;
};

} // namespace beamheat
