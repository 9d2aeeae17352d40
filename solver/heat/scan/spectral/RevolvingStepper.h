#pragma once

#include "heat/scan/spectral/GridLight.h"
#include "heat/scan/spectral/JoinedLayers.h"
#include "heat/scan/spectral/ModeFactors.h"
#include "heat/scan/spectral/SpectralField.h"
#include "heat/scan/spectral/SpectralMedium.h"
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
    RevolvingStepper(const SpectralMedium &medium, double errorShare);

    /// With a StepAhead, and the one before it.
    static constexpr int fieldCount = 34 + 2 * ModeFactors::fieldCount;

    /// As SpectralStepper's. Where the `longestStep` outlasts the stride, it is taken ahead. This
    /// stride's steps, and those of any more that it holds, are then only read from it.
    bool advance(SpectralField &field, const Stride &stride, int steps, double longestStep,
                 const std::function<void()> &afterStep);
    /// The length of the last step that `advance` solved; zero if it only read.
    double lastStep() const { return m_span; }
    /// That of a step ahead which it gave up; else zero.
    double unsettledStep() const { return m_unsettled; }

    // These two are zero where it only read.
    /// What the bend of the last step's parabola added to the rise, over the largest.
    double roughness(const SpectralField &field);
    /// What steps of length `span` would add to the error from now on, over the largest rise. What
    /// the start has stirred up stays behind in the sample, and goes round in this frame. Steps too
    /// long to follow it let it fade at the one diffusivity, and not at the sample's own.
    double drift(const SpectralField &field, double span);

private:
    friend StepAhead;

    /// What holds for one stride, or one step ahead.
    struct Setting {
        std::shared_ptr<const SpectralGrid> grid; ///< As it lies at the start.
        Instant from;
        ModeRates rates;
        double power = 0;
        double lostBefore = 0;
    };
    /// What passes the faces at one time.
    struct Flow {
        std::vector<double> losses; ///< By boundary, W.
        GridLight::Fate light;
    };
    using Flows = std::array<Flow, 3>; ///< At the start, middle and end of a step.
    /// The sample at one time of a step.
    struct State {
        std::vector<double> potential;   ///< These three at the nodes.
        std::vector<double> nodeHeat;    ///< For each volume.
        std::vector<double> diffusivity; ///< The potential for each such heat.
        std::vector<double> heat;        ///< For each volume and `capacity`; these three in modes.
        std::vector<double> forcing;     ///< Its rate of change, less what is integrated exactly.
        std::vector<double> sources;     ///< The part of that from the light and the faces.
        std::vector<SpectralGrid::NodeLoss> inSources; ///< The losses that it holds.
        Flow flow;
    };

    /// Null where the transforms must be in double precision.
    std::vector<float> *floats();
    double powerIn(const Stride &stride) const;
    void begin(const SpectralField &field, const Stride &stride);
    void chooseRates(const State &start);
    void findFactors(double span);
    void findSources(State &state);
    void findForcing(State &state);
    /// Into `m_nodes`, for each volume.
    void findNodeHeats(const SpectralGrid &grid, std::span<const double> modes);
    /// Renews a state from the three forcings, and returns the largest change of its potential.
    double renew(State &state, const ModeFactors &factors, bool relaxes);
    /// Takes the state's nodes toward the heats in `m_nodes`.
    void relax(State &state) const;
    /// The largest size of the heat in `m_modes`, over the largest heat there has been.
    double shareOfLargest(const SpectralField &field);
    bool step(bool hasPast);
    Flows flows() const;
    /// Gives the field a StepAhead, if that settles.
    void stepAhead(SpectralField &field, const Stride &stride, double span);
    void readAhead(SpectralField &field, Instant from, double span);
    /// Enters these `shares` of a step in the ledger.
    void record(SpectralField &field, const Setting &setting, const Flows &flows, double span,
                Interval shares) const;
    /// Turns the grid of a field that has its new potential, and closes its ledger.
    void handOver(SpectralField &field, const Setting &setting, double elapsed,
                  std::span<const double> heats) const;

    const HeatProblem &m_problem;
    const LayerTables &m_tables;
    JoinedLayers m_layers;
    GridLight m_light;
    double m_errorShare;
    Interval m_skew;

    // These hold for one stride.
    Setting m_setting;
    double m_span = 0;
    double m_unsettled = 0;
    double m_diffusivitySpread = 0; ///< To either side of the setting's.
    double m_largestPotential = 0;
    std::vector<double> m_heating;        ///< By the light on a cold face, W.
    std::array<ModeFactors, 2> m_factors; ///< To the middle of a step, and to its end.
    std::array<State, 3> m_states;        ///< At its start, middle and end.

    double m_contraction = 0; ///< Of the error in a sweep, as last seen.
    std::vector<SpectralGrid::NodeLoss> m_losses;
    std::vector<double> m_heats;
    std::vector<double> m_slopes;
    std::vector<double> m_nodes;
    std::vector<double> m_modes;
    std::vector<double> m_spare;
    std::vector<float> m_floats;
};

} // namespace beamheat
