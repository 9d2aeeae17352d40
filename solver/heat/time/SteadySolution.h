#pragma once

#include "heat/linear/StageSolver.h"
#include "heat/time/Solution.h"

namespace beamheat {

class SteadySolution : public DeviceSolution
{
public:
    /// The rises at all nodes, from which to iterate.
    using Guess = std::function<std::vector<double>()>;
    /// Whether each mesh of a pass but the first takes one from the mesh before.
    static bool takesGuess(const HeatProblem &problem)
    {
        return !problem.isLinear() && !problem.absorptionVaries;
    }
    static constexpr double solvesWithGuess = 0.4; ///< Measured, over those from cold.

    /// Solves. Collective.
    SteadySolution(const HeatProblem &problem, const Grid &grid, Backend &backend,
                   const Heartbeat &heartbeat, const Guess &guess = {});

    static FieldCount fieldCount(const HeatProblem &problem, bool isExact);

    Totals totals() override;
    void requireSettled() const; ///< Throws unless the last solve was.

protected:
    SteadySolution(const HeatProblem &problem, const Grid &grid, Backend &backend);

    void solveWith(StageSolver &solver);

private:
    std::optional<double> m_lost;
};

/// The steady state in which the beams, all scaled alike, make a given heat. Calls are collective.
class HeldHeatSolution : public SteadySolution
{
public:
    /// What its iterations may leave, of the tolerance. Near a runaway that is magnified tenfold or
    /// more.
    static constexpr double errorShare = 1e-3;

    HeldHeatSolution(const HeatProblem &problem, const Grid &grid, Backend &backend);

    /// Starts from the state last kept, or for less heat than that one's from the one kept before.
    /// Returns the heat that the case's own powers make in the new one. At the brink of a cliff
    /// that may not have settled, but creep, which serves for a state that is only passed through.
    double solve(double heldHeat);
    void keep();

private:
    StageSolver m_solver;
    Buffer m_kept;
    Buffer m_keptBefore;
    double m_keptHeat = 0;
    double m_heldHeat = 0;
};

} // namespace beamheat
