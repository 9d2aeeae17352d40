#pragma once

#include "heat/scan/spectral/LatentFronts.h"
#include "heat/scan/spectral/LatentLight.h"
#include "heat/scan/spectral/LatentSystem.h"
#include "heat/scan/spectral/SpectralPicture.h"

namespace beamheat {

/// Takes a LatentField forward in time, by second-order backward differences. With the spectral
/// field's potential Φ, the share of melt f and the beam's speed v, it obeys
///     (∂/∂t + v ∂/∂behind) E = ∇²δ,      E = H(Φ + δ) − H(Φ) + ρL f(Φ + δ)
class LatentStepper
{
public:
    /// A step may be left with an error of `errorShare` of the largest potential.
    LatentStepper(const SpectralMedium &medium, std::shared_ptr<const LatentGrid> grid,
                  double errorShare);

    static constexpr int fieldCount = LatentSystem::fieldCount + LatentFronts::fieldCount + 6;

    using Shared = std::shared_ptr<const LatentField>;

    /// The melt's grid on a `field` that has taken a step of `span`, with what that gives it. It
    /// moves `frame` on, which is empty until melting is near; the result is null until then. This
    /// may run beside `follow`.
    std::shared_ptr<LatentField> placed(const SpectralField &field, double span,
                                        std::optional<TrackFrame> &frame) const;
    /// Fills in `next`, which is placed on that field, and makes it the `last`. That is null while
    /// nothing has melted. False if the step did not settle.
    bool follow(Shared &last, const std::shared_ptr<LatentField> &next, const SpectralField &field,
                bool followsEdge);

private:
    /// What stands for the state before the first step. Null if `next` has not melted.
    Shared unmelted(const LatentField &next) const;
    /// Fills in `next`, whose `solid` is known.
    bool step(const LatentField &last, LatentField &next, double scale, bool followsEdge);
    /// The same in two halves, where it does not settle in one.
    bool stepInHalves(const LatentField &last, LatentField &next, double scale, int halvings);
    // These three work on one run of the grid.
    /// Fills in the heat and the excess from the potential, and the system's coefficients.
    void findHeat(LatentField &next, const LatentGrid::Part &part, int first, int end);
    /// Sets the system's load, and a first guess. `ratio` is of this step to the last.
    void foresee(const LatentField &last, double ratio, LatentField &next,
                 const LatentGrid::Part &part, int first, int end);
    /// Moves each node as its neighbours would if they rose by `m_push`, and finds its heat.
    /// Returns the largest push. With `isWary`, none passes the melting point at one go.
    double yieldToPush(LatentField &next, const LatentGrid::Part &part, int first, int end,
                       bool isWary);

    bool settle(LatentField &next, double scale);
    void findResidual(const LatentField &next);
    void findLosses(const LatentField &last, LatentField &next);

    const SpectralMedium &m_medium;
    const HeatProblem &m_problem;
    const LayerTables &m_tables;
    std::shared_ptr<const LatentGrid> m_grid;
    LatentSystem m_system;
    std::optional<LatentLight> m_light;
    double m_errorShare;
    double m_melting; ///< The main layer's potential at the lowest melting point.

    std::vector<double> m_solidHeat; ///< The spectral field's.
    LatentFronts m_fronts;
    std::vector<double> m_load;
    std::vector<double> m_residual;
    std::vector<double> m_push;
};

} // namespace beamheat
