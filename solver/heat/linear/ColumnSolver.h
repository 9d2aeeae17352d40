#pragma once

#include "compute/Hartley.h"
#include "heat/linear/HeatOperator.h"

namespace beamheat {

/// The direct solve for a few tall columns of cells, with r and z in each other's parts: a Hartley
/// transform on equal sectors, eigenvectors in r, a tridiagonal solve in z. Its time grows as the
/// slices and not as their square, and its modes hold for any σ. Every rank solves all of it, on
/// the host.
class ColumnSolver
{
public:
    /// Whether a mesh of `columns` rings times sectors is so tall that this is much the quicker.
    static bool suits(double columns, double slices);

    explicit ColumnSolver(HeatOperator &heat);

    /// Collective. `x` may be `load`.
    void solve(double sigma, const Buffer &load, const Buffer &x);

private:
    /// Of one θ mode: the eigenvectors U of the pencil (K_r, ring areas A), with Uᵀ A U = I.
    struct RadialModes {
        std::vector<double> rates;
        std::vector<double> forward;  ///< [mode][ring]
        std::vector<double> backward; ///< [ring][mode]
    };

    RadialModes findRadialModes(const std::vector<double> &rings, double turn) const;
    void transformAround();
    void solveColumn(double sigma, double rate, double *values);

    HeatOperator &m_heat;
    std::optional<Hartley> m_hartley;
    std::vector<RadialModes> m_radial; ///< Of each θ mode.
    std::vector<double> m_cells;       ///< Of all ranks.
    std::vector<double> m_passed;      ///< The share of a slice's rise that the one before it gets.
};

} // namespace beamheat
