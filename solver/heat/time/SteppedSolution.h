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
    /// The last step's length cubed, times the largest third derivative in time, over `scale`.
    /// Negative where that says nothing of the steps to come: just after an edge, and in a melt.
    double roughness(double scale);

    bool mayBeMelting() const { return heat.mayBeMelting; }
    void readAsEnthalpy(const std::function<void()> &read) override;
    bool hasFeltFront() const override { return m_hasFeltFront; }

    /// Takes the state and ledger of another solution on its grid.
    void copyFrom(const SteppedSolution &other);
    /// Takes the state of a steady solution on its grid, as `readNodes` gives it.
    void startFrom(std::span<const double> rises);
    /// The most by which any node differs from that of another solution on its grid.
    double distanceTo(const SteppedSolution &other);
    /// From now on the ledger counts from zero, and the rise is integrated over time.
    void beginCycle();
    /// Puts the mean rise since then in the rise's place.
    void showMeanOver(double period);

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
    void addToIntegral(double span);
    /// Each beam's power at `shares` of a step, scaled so that `weights` integrate it exactly.
    std::vector<std::vector<double>> stagePowers(Instant from, double span,
                                                 std::span<const double> shares,
                                                 std::span<const double> weights) const;
    void eulerStep(Instant from, double span);
    double frontWidth(); ///< Of the spreads, from zero to one.
    void followFront();
    void implicitStep(Instant from, double span, int halvings);
    bool tryImplicitStep(Instant from, double span);

    Buffer m_enthalpy; ///< Only where it differs from the rise.
    Buffer m_base;
    Buffer m_start;
    Buffer m_rate;               ///< d(enthalpy)/dt at the end of the last step.
    Buffer m_bend;               ///< The change of that rate over the step, per time.
    double m_revolutionRate = 0; ///< Where turning `m_rate` predicts a stage, in turns a second.
    double m_lastSpan = 0;
    int m_smoothSteps = 0;   ///< How many steps in a row have been predicted.
    bool m_averages = false; ///< As the last stride did.
    bool m_hasFeltFront = false;
    bool m_mayBeMushy = false;
    bool m_glides = false; ///< As this stride does.
    bool m_isRead = true;  ///< After this step.
    std::optional<StageSolver> m_stages;
    std::optional<Energy> m_lastPower; ///< The ledger's rates then, while `m_rate` still holds.
    Energy m_ledger;
    Buffer m_marked;
    Energy m_markedLedger;
    Buffer m_integral; ///< These four in a cycle alone.
    Buffer m_markedIntegral;
    Buffer m_markedRise; ///< With its faces, which the integral takes before a step renews them.
    double m_storedBefore = 0;
    bool m_knowsParts =
        true; ///< The ledger by boundary and layer; not after a checkpoint that lacks them.
};

} // namespace beamheat
