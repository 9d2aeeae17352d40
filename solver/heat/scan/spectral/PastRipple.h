#pragma once

#include "heat/scan/spectral/SpectralField.h"
#include "heat/scan/spectral/SpectralMedium.h"

namespace beamheat {

/// What the skipped pulses of a train that goes round the axis have left beyond the heat of its
/// mean power, at one diffusivity. On an even turn each mode of that is a geometric sum, however
/// many pulses and turns there have been.
class PastRipple
{
public:
    /// The mean power has taken over from all pulses after the one `before`, and from its share of
    /// that.
    PastRipple(const SpectralMedium &medium, const GridLayout &layout,
               SpectralField::Dimming before);

    static constexpr int fieldCount = 9; ///< With its grid, while it is being added.

    /// Adds it to a field of the mean power, at the changeover before `pulse`. The sample has the
    /// diffusivity of a `rise`. Returns all of it, on its own grid.
    std::vector<double> addTo(SpectralField &field, std::int64_t pulse, double rise) const;
    /// The most of such a `ripple` that lies beyond a patch, K.
    double largestBeyond(const SpectralGrid &patch, std::span<const double> ripple) const;
    /// By how much that of the pulses before `older` differs between the least and the greatest
    /// diffusivity and absorption within `rises`, at the changeover before `pulse`. In K.
    double doubtOf(std::int64_t older, std::int64_t pulse, Interval rises) const;

private:
    /// Adds `weight` times that of the pulses before `end`, at a `time` from its changeover on.
    /// The modes are those of the sample's own frame.
    void addModes(std::int64_t end, Instant time, double diffusivity, double weight,
                  std::span<double> modes) const;
    /// At the nodes, for each volume and `capacity`.
    std::vector<double> heatsOf(std::span<const double> modes) const;
    double risePerHeat(double rise) const;
    double factorAt(double rise, double share) const; ///< As PulseGains's.

    const SpectralMedium &m_medium;
    const PowerHistory &m_train;
    SpectralGrid m_grid;
    SpectralField::Dimming m_before;
    double m_angularSpeed;
    std::vector<double> m_ofPulse; ///< The modes of one pulse's heat, if that took no time.
};

} // namespace beamheat
