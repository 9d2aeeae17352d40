#pragma once

#include "heat/linear/PatchSolver.h"

namespace beamheat {

/// Called between long pieces of work, on every rank alike; it may throw to cancel.
using Heartbeat = std::function<void()>;

/// Solves (σ C + K) x = b with the operator's frozen properties: at once where the direct solve is
/// exact, else by conjugate gradients with it or a PatchSolver as the preconditioner. All calls are
/// collective.
class LinearSolver
{
public:
    LinearSolver(HeatOperator &heat, DirectSolver::Use use, Heartbeat heartbeat = {});

    /// Besides those of the direct solve: the direction and the work field of conjugate gradients.
    static double fieldCount(bool solvesAtOnce) { return solvesAtOnce ? 0 : 2; }

    bool isExact() const { return m_direct && m_direct->isExact(); }
    bool solvesPatches() const { return m_patches != nullptr; }

    /// Adds the solution for `load` to x, to a relative `tolerance`. Spoils `load`, but leaves in
    /// each melting cell the heat that holding its temperature left over.
    void solve(double sigma, const Buffer &load, const Buffer &x, double tolerance);

    /// x = the direct solve of `load`, or that of the patches. It is near the solution while
    /// properties have changed little, and what it leaves out of the cooling is weak.
    void approximate(double sigma, const Buffer &load, const Buffer &x);
    /// Calls the heartbeat, as each iteration of `solve` does.
    void beat() const;

private:
    /// Whether a melt's heat hardly crosses from row to row at this σ. The preconditioner then
    /// solves each row for itself, with its frozen properties.
    bool solvesByRows(double sigma) const;
    void precondition(double sigma, const Buffer &load);
    /// How many iterations to take before looking again, when the size must yet fall by `left`.
    int iterationsUnseen(double left) const;

    HeatOperator &m_heat;
    std::optional<DirectSolver> m_direct; ///< There is one of these two.
    std::unique_ptr<PatchSolver> m_patches;
    Heartbeat m_heartbeat;
    double m_rateInPlane;
    double m_storageInMelt;
    Buffer m_forRows;
    Buffer m_direction;
    Buffer m_work;
    Buffer m_state;    ///< See kernels::GradientRecord.
    double m_fall = 0; ///< The size's logarithm changed by so much in an iteration, if under zero.
};

} // namespace beamheat
