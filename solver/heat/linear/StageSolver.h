#pragma once

#include "heat/linear/LinearSolver.h"

namespace beamheat {

/// Solves heating(rise) = σ C (enthalpy - base): a stage of an implicit step, or with σ = 0 the
/// steady state. Nonlinear cases take Newton steps in enthalpy and radiation, with the
/// conductivity frozen for each.
class StageSolver
{
public:
    StageSolver(HeatOperator &heat, DirectSolver::Use use, Heartbeat heartbeat = {});

    /// The most fields that it allocates.
    static double fieldCount(const HeatProblem &problem, bool isExact);

    /// What its iterations may leave in a run of time steps, as a share of the largest change.
    static double shareLeft(const HeatProblem &problem);

    /// Collective. Starts from, and updates, `rise` and `enthalpy`, which are one buffer unless the
    /// problem `tracksEnthalpy`. Returns the heat lost in W, or nothing if it diverged.
    std::optional<double> solve(double sigma, const Buffer &base, const Buffer &enthalpy,
                                const Buffer &rise);
    /// While this is false, `solve` may leave the faces of `rise`, and the heat lost through them,
    /// as they were before its last small change.
    bool needsFaces = true;

    bool startsNear = false; ///< A steady state begins with a coarser mesh's, and not cold.
    /// For a steady state that is one of many: the error that may be left, of the tolerance.
    std::optional<double> allowedShare;

private:
    struct Balance {
        HeatOperator::FaceHeat faces;
        double residual = 0; ///< Summed over the cells, W.
        double largestRise = 0;
    };

    std::optional<double> iterate(double sigma, const Buffer &base, const Buffer &enthalpy,
                                  const Buffer &rise);
    bool isSettled(const Balance &balance, const Buffer &enthalpy, double sigma,
                   double change) const;
    std::optional<double> finishEarly(const Balance &before, double sigma, double change,
                                      const Buffer &base, const Buffer &enthalpy,
                                      const Buffer &rise);
    double relax(int iteration, double damping);
    /// Writes a Newton step to `m_change`. The direct solve alone is trusted only where it
    /// `isNear`.
    void findChange(double sigma, int iteration, bool isNear);
    void noteContraction(double sigma, double change, double lastChange, double largestRise,
                         bool wasNear);

    HeatOperator &m_heat;
    LinearSolver m_linear;
    Buffer m_residual;
    Buffer m_change;
    Buffer m_lastChange;
    static constexpr double unknownContraction =
        0.5;                                   ///< Each iteration is taken to halve the error.
    double m_contraction = unknownContraction; ///< Of the error in an iteration, as last seen.
    double m_riseAtContraction = 0;            ///< The largest rise when it was seen.
    double m_scale = 0;                        ///< The largest rise of any stage so far.
    double m_storage = 1; ///< The direct solve takes σ times this: see `rescaleChange`.
    double m_directFrom;  ///< From this σ up, the direct solve alone contracts the error well.
};

} // namespace beamheat
