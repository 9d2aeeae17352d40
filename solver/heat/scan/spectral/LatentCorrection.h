#pragma once

#include "heat/scan/spectral/Gmres.h"
#include "heat/scan/spectral/LatentLinks.h"
#include "heat/scan/spectral/LatentModes.h"

namespace beamheat {

/// A LatentSystem, linearised about a guess.
struct LatentSlopes {
    const LatentLinks &links;
    std::span<const double> capacity;
    std::span<const double> sensible;
    std::span<const double> inertia;
};

/// The rough linear solve in each of Newton's steps on a LatentSystem. It keeps LatentRows.
template <typename Real>
class LatentCorrection
{
public:
    LatentCorrection(const HeatProblem &problem, const LatentGrid &grid, const LatentLinks &links);

    static constexpr int fieldCount =
        Gmres<Real>::mostIterations + LatentModes<Real>::fieldCount + 11;

    /// `upwind` is of a lower order, for the preconditioner.
    void prepare(const PlaneTransport &transport, const PlaneTransport &upwind);
    /// Finds the `push` that takes up `load`, by GMRES: the change in each node's potential if it
    /// had no latent heat, and its neighbours had. It ends when the error has fallen by
    /// `reduction`, and returns the share of it that is left.
    double solve(const LatentSlopes &slopes, std::span<const double> load, double reduction,
                 std::span<double> push);

private:
    void takeDepthLinks(const LatentLinks &links);
    void take(const LatentSlopes &slopes);
    void factorColumns();
    /// Scales `pushes` by the softness into `m_moved`, and finds their heat.
    void soften(std::span<const Real> pushes);
    /// What `m_moved` and `m_heat` make in one plane, W.
    void applyIn(const PlaneTransport &transport, int i, Real *out) const;
    /// Turns what `applyIn` has made into the moves that take up the rest of `m_load`.
    void solveColumns(int i, Real *values) const;
    /// Of `m_load`.
    void precondition(std::span<Real> push);

    const LatentGrid &m_grid;
    LatentRows m_rows;
    LatentModes<Real> m_modes;
    PlaneTransport m_transport;
    PlaneTransport m_upwind;

    std::vector<Real> m_widths; ///< Of a row's cells.
    std::vector<Real> m_pulls;  ///< LatentLinks's, as [behind][side][aside].
    std::vector<Real> m_own;
    std::vector<Real> m_fromFront; ///< By these the nodes above and below warm a node.
    std::vector<Real> m_fromBack;
    std::vector<Real> m_capacity;
    /// The share of a push by its neighbours that warms a node, and neither melts it nor is lost
    /// to a wall.
    std::vector<Real> m_softness;
    std::vector<int> m_melting; ///< The grid's nodes that take up latent heat.
    std::vector<Real> m_pivots; ///< The inverses of the columns'.

    std::vector<Real> m_moved; ///< With a row of zeros before it, and one after.
    std::vector<Real> m_heat;
    std::vector<Real> m_load;
    std::vector<Real> m_change;
    std::vector<Real> m_moves; ///< Of one plane.
    Gmres<Real> m_gmres;
};

} // namespace beamheat
