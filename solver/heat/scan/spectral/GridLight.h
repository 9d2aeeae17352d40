#pragma once

#include "heat/scan/spectral/BlurredDisc.h"
#include "heat/scan/spectral/PulseGains.h"
#include "heat/scan/spectral/SpectralGrid.h"

namespace beamheat {

/// The beam's light on a spectral grid, at one time.
class GridLight
{
public:
    /// `ofMean` is null unless the mean power of a train meets tables of the face.
    GridLight(const HeatProblem &problem, const PulseGains *ofMean);

    /// The grid must last until the next call.
    void aim(const SpectralGrid &grid, double time);
    /// `averages` if that is the mean of a train.
    void setPower(double power, bool averages);
    /// Sets the heating by what that has over a `base`, as the face takes it at the initial
    /// temperature.
    void shine(double base, std::span<double> heating) const;
    /// Whether the face's temperature changes that.
    bool followsFace() const { return m_face && m_power != 0; }
    /// Adds that change, for each layer's own `potential`.
    void addGain(const LayerTables &tables, std::span<const double> potential,
                 std::span<double> heating);

    /// What becomes of the light, as it was last found.
    struct Fate {
        double landed = 1; ///< The share that falls on the face.
        WarmFace::Gain gain;
    };
    const Fate &fate() const { return m_fate; }
    void record(double incident, const Fate &fate, const SpectralGrid &grid, Energy &ledger) const;

private:
    const HeatProblem &m_problem;
    const Beam &m_beam;
    std::optional<WarmFace> m_face;
    const PulseGains *m_ofMean;
    const SpectralGrid *m_grid = nullptr;
    double m_blur = 0;
    std::optional<BlurredDisc::Light> m_blurred;
    std::vector<double> m_footprint; ///< Each column's share of the beam.
    double m_power = 0;
    bool m_averages = false;
    Fate m_fate;
};

} // namespace beamheat
