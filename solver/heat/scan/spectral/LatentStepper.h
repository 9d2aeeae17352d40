#pragma once

#include "heat/scan/spectral/LatentSystem.h"
#include "heat/scan/spectral/SpectralPicture.h"
#include "heat/scan/spectral/SpreadFront.h"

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

    static constexpr int fieldCount = LatentSystem::fieldCount + 12;

    /// Brings the field's latent part up to its time, a step of `span` on. It has none until
    /// something melts. False if the step did not settle.
    bool follow(SpectralField &field, double span, bool followsEdge);

private:
    /// At the beam's place for `time`. Turns `last` about, if the beam has turned back.
    LatentField placedAfter(LatentField &last, double time, double span) const;
    LatentField unmelted(double time) const;
    void sampleSolid(const SpectralField &field, const LatentField &next);
    void spreadFronts(std::span<const double> excess);
    /// Fills in the heat and the excess from the potential, and the system's coefficients.
    void findHeat(LatentField &next);
    /// Adds what the faces lose more to the residual, and returns it by boundary.
    std::vector<double> addLossesOf(const LatentField &next);
    /// Moves each node as its neighbours would if they rose by `m_push`. Returns the largest push.
    /// With `isWary`, none passes the melting point at one go.
    double yieldToPush(LatentField &next, bool isWary) const;
    bool settle(LatentField &next, double scale);

    const SpectralMedium &m_medium;
    const HeatProblem &m_problem;
    const KirchhoffTable &m_table;
    std::shared_ptr<const LatentGrid> m_grid;
    LatentSystem m_system;
    double m_errorShare;
    double m_followedUntil;
    double m_melting;     ///< The potential of the melting point.
    double m_latent;      ///< J/m³
    double m_leastSpread; ///< Less would make the solves stiff, and gain little.

    std::vector<double> m_solid; ///< These three are the spectral field's.
    std::vector<double> m_solidHeat;
    std::vector<double> m_solidRise;
    std::vector<SpreadFront> m_fronts;
    std::vector<double> m_sensible; ///< The capacity without the latent heat.
    std::vector<double> m_load;
    std::vector<double> m_residual;
    std::vector<double> m_push;
};

} // namespace beamheat
