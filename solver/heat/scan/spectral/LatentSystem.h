#pragma once

#include "heat/scan/spectral/Gmres.h"
#include "heat/scan/spectral/LatentGrid.h"

namespace beamheat {

/// The equation of one time step on a LatentGrid, T · heat + K · potential = load, and its linear
/// solve. T stores heat and carries it backward through the grid, and K conducts.
class LatentSystem
{
public:
    explicit LatentSystem(const LatentGrid &grid);

    static constexpr int fieldCount = Gmres::mostIterations + 11;

    /// A node stores `sigma` times its heat, and the sample passes at `speed`. The direct solve
    /// takes the heat to be `storage` times the potential.
    void prepare(double sigma, double speed, double storage);
    /// out = T · heat + K · potential, W.
    void apply(std::span<const double> heat, std::span<const double> potential,
               std::span<double> out) const;

    // Of each node.
    const std::vector<double> &volumes() const { return m_volumes; }
    /// The diagonal of T over that of K.
    const std::vector<double> &inertia() const { return m_inertia; }

    // These are set before a solve.
    std::vector<double> capacity; ///< The slope of each node's heat against its potential.
    /// The share of a push by its neighbours that warms a node, and does not melt it.
    std::vector<double> softness;
    /// For each column, the slope of what its front and its back lose, beyond what K has.
    std::vector<std::array<double, 2>> losses;

    /// Finds the change in potential that takes up `load`, over the softness, by GMRES. It ends
    /// when the error has fallen by `reduction`.
    void solve(std::span<const double> load, double reduction, std::span<double> push);

private:
    /// For each plane and area, T's weights on it, on the two before it, and on the one after.
    using Transport = std::vector<std::array<double, 4>>;

    /// One column of `apply`.
    void applyAt(const Transport &transport, int i, int j, const double *heat,
                 const double *potential, double *out) const;
    /// The same for a small change, whose heat is `m_heat`.
    void respondAt(const Transport &transport, int i, int j, const double *change,
                   double *out) const;
    void factorPlanes();
    void factorColumns();
    void solveDirectly(std::span<double> values);
    void precondition(std::span<const double> load, std::span<double> push);

    const LatentGrid &m_grid;
    Transport m_transport;
    Transport
        m_upwind; ///< Of a lower order, with no weight on the plane after, for the preconditioner.
    double m_storage = 0;
    std::vector<double> m_volumes;
    std::vector<double> m_conductances; ///< K's diagonal.
    std::vector<double> m_inertia;
    std::vector<double> m_planePivots; ///< These two are inverses.
    std::vector<double> m_columnPivots;
    std::vector<double> m_heat;
    std::vector<double> m_scratch;
    std::vector<double> m_response;
    Gmres m_gmres;
};

} // namespace beamheat
