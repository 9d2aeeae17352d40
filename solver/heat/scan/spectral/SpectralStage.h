#pragma once

#include "compute/cpu/Processors.h"
#include "heat/scan/spectral/GridLight.h"
#include "heat/scan/spectral/JoinedLayers.h"
#include "heat/scan/spectral/SpectralField.h"

namespace beamheat {

/// heating = σ (heat − base)
struct StageEquation {
    double sigma = 0;
    std::span<const double> base; ///< J
    GridLight &light;             ///< The sources do not yet hold its gain.
    double errorShare = 0;        ///< Of the largest rise, that it may be left with.
    bool endsStep = false;        ///< The field is then told what it is owed.
};

/// Solves the implicit stages of a SpectralStepper, by conjugate gradients with the properties
/// renewed at each iteration. The balance is always struck in double precision. The corrections to
/// it are of type `Real`, and floats save about a quarter of a run.
template <typename Real>
class SpectralStage
{
public:
    SpectralStage(const HeatProblem &problem, const LayerTables &tables);

    /// From the guess in `field`, whose potential is the joined one. `heating` holds the sources,
    /// and is left less the conduction and the losses. `own` is the same potential, or with layers
    /// the room for their own ones. False if it did not settle.
    bool solve(const StageEquation &equation, SpectralField &field, std::span<double> own,
               std::span<double> heating);

private:
    /// Products of the direction with itself, under these weights, and with the residual.
    struct Measures {
        double pull = 0;
        double resistance = 0;
        double stored = 0;
        double filled = 0;
        double longest = 0;       ///< Its largest value.
        double longestSolved = 0; ///< That of the direct solve's answer.
        double largestPotential = 0;
    };

    /// Strikes the balance, and finds a direction to move in.
    Measures iterate(const StageEquation &equation, int iteration, SpectralField &field,
                     std::span<double> own, std::span<double> heating);
    /// Returns the shift of the direct solve.
    double renewModes(double sigma, const SpectralGrid &grid);
    bool scalesLoad(double sigma, const SpectralGrid &grid, int iteration) const;
    /// Returns the largest size of a potential.
    FOR_EACH_PROCESSOR double findResidual(const StageEquation &equation,
                                           const SpectralField &field, std::span<const double> own,
                                           std::span<const double> heating);
    FOR_EACH_PROCESSOR void scaleLoad(double shift);
    /// The share of the last direction that makes the next one conjugate to it.
    FOR_EACH_PROCESSOR double conjugateShare() const;
    FOR_EACH_PROCESSOR Measures findDirection(double shift, std::span<const Real> load,
                                              double kept);
    FOR_EACH_PROCESSOR void move(double length, SpectralField &field) const;
    FOR_EACH_PROCESSOR void finish(const StageEquation &equation, double length,
                                   double conductedShare, SpectralField &field,
                                   std::span<double> heating) const;

    const HeatProblem &m_problem;
    const LayerTables &m_tables;
    JoinedLayers m_layers;
    double m_storage;         ///< The heat for each potential that the direct solve assumes.
    double m_conduction = 0;  ///< Of the last direction: its K over its C.
    double m_contraction = 0; ///< Of the error in an iteration, as last seen.

    struct {
        std::shared_ptr<const GridModes> of;
        double sigma = 0;
        double storage = 0;
        EigenpairsIn<Real> inDepth;
    } m_shifted;

    std::vector<SpectralGrid::NodeLoss> m_losses;
    std::vector<double> m_sources;  ///< Kept where more than the losses is renewed.
    std::vector<double> m_readings; ///< Of the tables, for a few columns.
    std::vector<Real> m_capacities; ///< The grid's.
    std::vector<Real> m_residual;
    std::vector<Real> m_stiffness; ///< σ d(heat)/d(potential), and the slope of the losses.
    std::vector<Real> m_load;      ///< The residual, as the direct solve is given it.
    std::vector<Real> m_change;    ///< The direct solve's answer.
    std::vector<Real> m_direction;
    std::vector<Real> m_flow; ///< K times that.
    std::vector<Real> m_scratch;
};

extern template class SpectralStage<float>;
extern template class SpectralStage<double>;

} // namespace beamheat
