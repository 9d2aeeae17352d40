#pragma once

#include "heat/scan/spectral/Gmres.h"
#include "heat/scan/spectral/LatentLinks.h"
#include "heat/scan/spectral/LatentModes.h"

namespace beamheat {

/// The equation of one time step on a LatentGrid, T · heat + K · potential = load, and its linear
/// solve. T stores heat and carries it backward through the grid, and K conducts.
class LatentSystem
{
public:
    LatentSystem(const HeatProblem &problem, const LayerTables &tables, const LatentGrid &grid);

    static constexpr int fieldCount =
        Gmres::mostIterations + LatentLinks::fieldCount + LatentModes::fieldCount + 8;

    /// A node stores `sigma` times its heat, and the sample passes at `speed`.
    void prepare(double sigma, double speed);
    /// out = T · heat + K · potential, W.
    void apply(std::span<const double> heat, std::span<const double> potential,
               std::span<double> out) const;

    /// Of each node: the diagonal of T, over what holds it in K.
    const std::vector<double> &inertia() const { return m_inertia; }

    // These are set before a solve.
    LatentLinks links;
    std::vector<double> capacity; ///< The slope of each node's heat against its potential.
    std::vector<double> sensible; ///< The same without the latent heat.

    /// Finds the change in potential that takes up `load`, by GMRES. It ends
    /// when the error has fallen by `reduction`, and returns the share of it that is left.
    double solve(std::span<const double> load, double reduction, std::span<double> change);

private:
    /// One column of `apply`.
    void applyAt(const PlaneTransport &transport, int i, int j, const double *heat,
                 const double *potential, double *out) const;
    void factorColumns();
    void precondition(std::span<const double> load, std::span<double> push);

    const LatentGrid &m_grid;
    LatentModes m_modes;
    PlaneTransport m_transport;
    PlaneTransport m_upwind; ///< Of a lower order, for the preconditioner.
    std::vector<double> m_inertia;
    /// The share of a push by its neighbours that warms a node, and neither melts it nor is lost
    /// to a wall.
    std::vector<double> m_softness;
    std::vector<double> m_columnPivots; ///< Their inverses.
    std::vector<double> m_heat;         ///< Of a small change.
    std::vector<double> m_response;
    std::vector<double> m_moves; ///< Of one plane.
    Gmres m_gmres;
};

} // namespace beamheat
