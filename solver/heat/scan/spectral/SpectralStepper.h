#pragma once

#include "heat/scan/spectral/Backdrop.h"
#include "heat/scan/spectral/JoinedLayers.h"
#include "heat/time/StepPlan.h"

#include <functional>

namespace beamheat {

/// Takes fields forward in time, by an L-stable Runge-Kutta method of fourth order whose five
/// implicit stages share one shift. It holds only the room for that.
class SpectralStepper
{
public:
    /// A stage may be left with an error of `errorShare` of the largest rise.
    SpectralStepper(const HeatProblem &problem, const LayerTables &tables, double errorShare,
                    double inLeadIn);

    static constexpr int stages = 6; ///< The first is the start of the step.
    static constexpr int fieldCount = 3 * stages + 19;

    /// Crosses `stride` in equal steps. False if a stage did not settle, which spoils the field.
    /// `backdrop` is null, unless the field is on a patch.
    bool advance(SpectralField &field, const Backdrop *backdrop, const Stride &stride, int steps,
                 const std::function<void()> &afterStep = {});

private:
    struct Stage {
        double time = 0; ///< In steps.
        std::vector<double> potential;
        std::vector<double> outflow;
    };

    std::array<double, stages> stagePowers(const SpectralField &field, Instant from, double span,
                                           bool averages) const;
    /// With layers, the field's potential is the joined one from here to the end of the step.
    void begin(SpectralField &field);
    /// The own potentials, as last parted.
    std::span<const double> own(const SpectralField &field) const;
    void partLayers(const SpectralField &field);
    bool step(SpectralField &field, Instant from, double span, bool averages, bool hasPast);
    void predict(SpectralField &field, int stage, bool hasPast) const;
    void findBase(int stage, double span, Instant time);
    /// out += the light, less what K leaves out of conduction, and then `subtractLosses`.
    std::vector<double> addSources(const SpectralField &field, double power,
                                   std::vector<double> &out);
    /// Takes the losses and the backdrop's heating from `out`. Returns the losses beyond the
    /// backdrop's, by boundary.
    std::vector<double> subtractLosses(const SpectralField &field, std::vector<double> &out);
    /// Solves heating = σ (heat - base), and leaves that heating in `rate`.
    bool solveStage(SpectralField &field, double sigma, double power, std::vector<double> &rate,
                    std::vector<double> &losses);
    /// Returns the shift of the direct solve.
    double renewModes(double sigma, const SpectralGrid &grid);
    void findDirection(double sigma, const SpectralGrid &grid, int iteration);

    const HeatProblem &m_problem;
    const LayerTables &m_tables;
    JoinedLayers m_layers;
    std::array<double, 2> m_errorShares; ///< The usual one, and that in a lead-in.
    double m_errorShare = 0;             ///< For one stride.
    double m_storage = 0;     ///< The heat for each potential that the direct solve assumes.
    double m_conduction = 0;  ///< Of the last direction: its K over its C.
    double m_contraction = 0; ///< Of the error in an iteration, as last seen.

    struct {
        std::shared_ptr<const GridModes> of;
        double sigma = 0;
        double storage = 0;
        Eigenpairs inDepth;
    } m_shifted;

    const Backdrop *m_backdrop = nullptr; ///< For one stride.
    std::vector<double> m_drain;          ///< These two are the backdrop's, at this stage.
    std::vector<double> m_backdropLosses;

    std::array<Stage, stages + 1> m_stages; ///< But for the last; then two of the step before.
    std::array<std::vector<double>, stages> m_rates; ///< The heating at each stage, W.
    std::vector<double> m_footprint;
    std::vector<double> m_own;
    std::vector<double> m_start; ///< These two are heats, J.
    std::vector<double> m_base;
    std::vector<double> m_residual;
    std::vector<double> m_capacity;  ///< d(heat)/d(potential), times σ.
    std::vector<double> m_stiffness; ///< That, and the slope of the losses.
    std::vector<double> m_load;      ///< The residual, as the direct solve is given it.
    std::vector<double> m_change;    ///< The direct solve's answer.
    std::vector<double> m_direction;
    std::vector<double> m_directionFlow; ///< K times that.
    std::vector<double> m_scratch;
};

} // namespace beamheat
