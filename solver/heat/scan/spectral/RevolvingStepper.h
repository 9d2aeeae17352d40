#pragma once

#include "heat/scan/spectral/JoinedLayers.h"
#include "heat/scan/spectral/SpectralField.h"
#include "heat/time/StepPlan.h"

#include <functional>

namespace beamheat {

/// Takes a field forward under a beam that goes round the axis, on a grid that turns with the
/// light. Light, motion and conduction at one diffusivity are integrated exactly in the grid's
/// modes. What the tables and the losses add to that is taken as a parabola over each step.
class RevolvingStepper
{
public:
    /// A step may be left with an error of `errorShare` of the largest rise.
    RevolvingStepper(const HeatProblem &problem, const LayerTables &tables, double errorShare);

    static constexpr int fieldCount = 33;

    /// As SpectralStepper's.
    bool advance(SpectralField &field, const Stride &stride, int steps,
                 const std::function<void()> &afterStep = {});
    /// What the bend of the last step's parabola added to the rise, over the largest.
    double roughness(const SpectralField &field);
    /// What steps of length `span` would add to the error from now on, over the largest rise. What
    /// the start has stirred up stays behind in the sample, and goes round in this frame. Steps too
    /// long to follow it let it fade at the one diffusivity, and not at the sample's own.
    double drift(const SpectralField &field, double span);

private:
    /// The sample at one time of a step.
    struct State {
        std::vector<double> potential;   ///< These three at the nodes.
        std::vector<double> nodeHeat;    ///< For each volume.
        std::vector<double> diffusivity; ///< The potential for each such heat.
        std::vector<double> heat;        ///< For each volume and `capacity`; these three in modes.
        std::vector<double> forcing;     ///< Its rate of change, less what is integrated exactly.
        std::vector<double> sources;     ///< The part of that from the light and the faces.
        std::vector<SpectralGrid::NodeLoss> inSources; ///< The losses that it holds.
        std::vector<double> losses;                    ///< By boundary, W.
    };
    /// For each mode, the complex factors of the starting heat and of the three forcings in the
    /// heat at a later time. They are [factor][real, imaginary], each [order][ring][depth].
    using Factors = std::array<std::array<std::vector<double>, 2>, 4>;

    void begin(const SpectralField &field, const Stride &stride);
    void chooseRates(const State &start);
    void findFactors(double span);
    void findSources(State &state);
    void findForcing(State &state);
    /// out = Σ factors · inputs.
    void combine(const Factors &factors, const std::array<const double *, 4> &inputs,
                 std::vector<double> &out) const;
    /// Renews a state from the three forcings, and returns the largest change of its potential.
    double renew(State &state, const Factors &factors, bool relaxes);
    /// Takes the state's nodes toward the heats in `m_nodes`.
    void relax(State &state) const;
    /// The largest size of the heat in `m_modes`, over the largest heat there has been.
    double shareOfLargest(const SpectralField &field);
    bool step(bool hasPast);
    /// Puts the last state into the field, and turns its grid.
    void handOver(SpectralField &field, double elapsed);

    const HeatProblem &m_problem;
    const LayerTables &m_tables;
    JoinedLayers m_layers;
    double m_errorShare;
    Interval m_skew;
    bool m_hasHeldFace;

    // These hold for one stride.
    std::shared_ptr<const SpectralGrid> m_grid;
    double m_angularSpeed = 0; ///< Of the beam over the sample; zero in the dark.
    double m_power = 0;
    double m_landed = 1;      ///< The share of that which falls on the face.
    double m_diffusivity = 0; ///< These two are integrated exactly.
    double m_coolingRate = 0;
    double m_diffusivitySpread = 0; ///< To either side.
    double m_largestPotential = 0;
    double m_lostBefore = 0;
    std::vector<double> m_light;      ///< W, at each node.
    std::array<Factors, 2> m_factors; ///< To the middle of a step, and to its end.
    std::array<State, 3> m_states;    ///< At its start, middle and end.

    double m_contraction = 0; ///< Of the error in a sweep, as last seen.
    std::vector<SpectralGrid::NodeLoss> m_losses;
    std::vector<double> m_heats;
    std::vector<double> m_slopes;
    std::vector<double> m_nodes;
    std::vector<double> m_modes;
    std::vector<double> m_spare;
};

} // namespace beamheat
