#pragma once

#include "heat/scan/spectral/SpectralField.h"
#include "heat/time/StepPlan.h"

#include <functional>

namespace beamheat {

/// Takes a field on an even turn forward under a beam that goes round the axis, in the beam's own
/// frame. Light, motion and conduction at one diffusivity are integrated exactly in the grid's
/// modes. What the tables and the losses add to that is taken as a parabola over each step.
class RevolvingStepper
{
public:
    /// A step may be left with an error of `errorShare` of the largest rise.
    RevolvingStepper(const HeatProblem &problem, const KirchhoffTable &table, double errorShare);

    static constexpr int fieldCount = 24;

    /// As SpectralStepper's. The field is in the sample's frame before, after, and in `afterStep`.
    bool advance(SpectralField &field, const Stride &stride, int steps,
                 const std::function<void()> &afterStep = {});
    /// What the bend of the last step's parabola added to the rise, over the largest.
    double roughness(const SpectralField &field);

private:
    /// The sample at one time of a step.
    struct State {
        std::vector<double> potential; ///< At the nodes.
        std::vector<double> heat;      ///< For each volume; these two in modes.
        std::vector<double> forcing;   ///< Its rate of change, less what is integrated exactly.
        std::vector<double> losses;    ///< By boundary, W.
    };
    /// For each mode, the complex factors of the starting heat and of the three forcings in the
    /// heat at a later time. They are [factor][real, imaginary], each [order][ring][depth].
    using Factors = std::array<std::array<std::vector<double>, 2>, 4>;

    void begin(const SpectralField &field, const Stride &stride);
    void findFactors(double span);
    void findForcing(State &state);
    /// out = Σ factors · inputs, of which the null ones are left out.
    void combine(const Factors &factors, const std::array<const double *, 4> &inputs,
                 std::vector<double> &out) const;
    /// Renews a state from the three forcings, and returns the largest change of its potential.
    double renew(State &state, const Factors &factors);
    bool step(bool hasPast);
    /// Puts the last state into the field, in the sample's frame.
    void handOver(SpectralField &field, double elapsed);

    const HeatProblem &m_problem;
    const KirchhoffTable &m_table;
    double m_errorShare;
    double m_angularSpeed; ///< Of the beam over the sample.

    // These hold for one stride.
    const SpectralGrid *m_grid = nullptr;
    double m_power = 0;
    double m_diffusivity = 0; ///< These two are integrated exactly.
    double m_coolingRate = 0;
    double m_largestPotential = 0;
    double m_lostBefore = 0;
    std::vector<double> m_light;      ///< W, at each node.
    std::array<Factors, 2> m_factors; ///< To the middle of a step, and to its end.
    std::array<State, 3> m_states;    ///< At its start, middle and end.

    double m_contraction = 0; ///< Of the error in a sweep, as last seen.
    std::vector<double> m_heats;
    std::vector<double> m_slopes;
    std::vector<double> m_nodes;
    std::vector<double> m_modes;
};

} // namespace beamheat
