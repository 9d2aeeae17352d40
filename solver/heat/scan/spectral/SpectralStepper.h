#pragma once

#include "heat/scan/spectral/Backdrop.h"
#include "heat/scan/spectral/SpectralStage.h"
#include "heat/time/StepPlan.h"

#include <functional>
#include <variant>

namespace beamheat {

/// Takes fields forward in time, by an L-stable Runge-Kutta method of fourth order whose five
/// implicit stages share one shift. It holds only the room for that.
class SpectralStepper
{
public:
    /// A stage may be left with an error of `errorShare` of the largest rise.
    SpectralStepper(const SpectralMedium &medium, double errorShare, double inLeadIn);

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

    using Solver = std::variant<SpectralStage<float>, SpectralStage<double>>;

    static Solver solverFor(const HeatProblem &problem, const LayerTables &tables,
                            double errorShare);
    std::array<double, stages> stagePowers(const SpectralField &field, Instant from, double span,
                                           bool averages) const;
    /// With layers, the field's potential is the joined one from here to the end of the step.
    void begin(SpectralField &field);
    bool step(SpectralField &field, Instant from, double span, bool averages, bool hasPast);
    void predict(SpectralField &field, int stage, bool hasPast) const;
    void findBase(int stage, double span, Instant from);
    // These two take the conduction and the losses from a stage's sources, and return the losses by
    // boundary. The second solves for them, and returns nothing if that does not settle.
    std::vector<double> startHeating(const SpectralField &field, std::span<double> heating);
    std::optional<std::vector<double>> solveStage(SpectralField &field, int stage, double span);

    const HeatProblem &m_problem;
    const LayerTables &m_tables;
    JoinedLayers m_layers;
    GridLight m_light;
    std::array<double, 2> m_errorShares; ///< The usual one, and that in a lead-in.
    double m_errorShare = 0;             ///< For one stride.
    Solver m_solver;
    const Backdrop *m_backdrop = nullptr; ///< For one stride.

    std::array<Stage, stages + 1> m_stages; ///< But for the last; then two of the step before.
    std::array<std::vector<double>, stages> m_rates; ///< The heating at each stage, W.
    std::vector<double> m_own;
    std::vector<double> m_start; ///< These two are heats, J.
    std::vector<double> m_base;
    std::vector<SpectralGrid::NodeLoss> m_losses;
};

} // namespace beamheat
