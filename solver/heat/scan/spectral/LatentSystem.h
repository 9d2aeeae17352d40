#pragma once

#include "heat/scan/spectral/LatentCorrection.h"

#include <variant>

namespace beamheat {

/// The equation of one time step on a LatentGrid, T · heat + K · potential = load, and its linear
/// solve. T stores heat and carries it backward through the grid, and K conducts.
class LatentSystem
{
public:
    LatentSystem(const HeatProblem &problem, const LayerTables &tables, const LatentGrid &grid);

    static constexpr int fieldCount =
        LatentLinks::fieldCount + LatentCorrection<double>::fieldCount + 3;

    /// A node stores `sigma` times its heat, and the sample passes at `speed`.
    void prepare(double sigma, double speed);
    /// out = load − T · heat − K · potential, W.
    void findResidual(std::span<const double> load, std::span<const double> heat,
                      std::span<const double> potential, std::span<double> out) const;

    /// Of each node: the diagonal of T, over what holds it in K.
    const std::vector<double> &inertia() const { return m_inertia; }

    // These are set before a solve.
    LatentLinks links;
    std::vector<double> capacity; ///< The slope of each node's heat against its potential.
    std::vector<double> sensible; ///< The same without the latent heat.

    /// As LatentCorrection's.
    double solve(std::span<const double> load, double reduction, std::span<double> push);

private:
    using Correction = std::variant<LatentCorrection<float>, LatentCorrection<double>>;
    Correction correctionFor(const HeatProblem &problem) const;
    /// One column of that.
    void findResidualAt(int i, int j, const double *load, const double *heat,
                        const double *potential, double *out) const;

    const LatentGrid &m_grid;
    PlaneTransport m_transport;
    std::vector<double> m_inertia;
    Correction m_correction;
};

} // namespace beamheat
