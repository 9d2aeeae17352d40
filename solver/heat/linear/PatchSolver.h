#pragma once

#include "heat/linear/ChosenNodes.h"
#include "heat/linear/DirectSolver.h"
#include "heat/linear/PatchResponse.h"

namespace beamheat {

/// Solves (σ C + K) x = b where patches cool a face far more than the rest of it, with the
/// properties of the initial temperature. It finds the heat that the patches take, by iterating on
/// them alone; the rest is two direct solves. All calls are collective.
class PatchSolver
{
public:
    /// Whether conjugate gradients on the whole mesh would take longer.
    static bool suits(const HeatProblem &problem);
    /// The most that it allocates on a mesh of this size, in values, besides a DirectSolver's.
    static double valueCount(const HeatProblem &problem, double rings, double sectors,
                             double slices);

    PatchSolver(HeatOperator &heat, PatchCells cells);
    PatchSolver(const PatchSolver &) = delete;

    /// Where σ is under PatchCells::leastSigma, the slowest mode is a little off. `x` may be
    /// `load`.
    void solve(double sigma, const Buffer &load, const Buffer &x);

private:
    /// Solves (1/excess + G) λ = rise, for the rise that the patches would have without their
    /// excess.
    std::vector<double> heatTaken(std::vector<double> rise) const;
    std::vector<double> precondition(const std::vector<double> &residual) const;

    HeatOperator &m_heat;
    const PatchCells m_cells;
    DirectSolver m_direct;
    PatchResponse m_response;
    ChosenNodes m_nodes;
    std::vector<std::size_t> m_places; ///< Of each of those, in the values of `m_cells`.
    std::vector<double> m_strong; ///< 1 for a cell that is cooled about as the best of its circle.
    Buffer m_uncooled;
    double m_sigma = -1; ///< That of `m_response`.
};

} // namespace beamheat
