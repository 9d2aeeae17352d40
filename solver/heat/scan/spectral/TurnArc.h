#pragma once

#include "heat/scan/spectral/SpectralAxis.h"

#include <optional>

namespace beamheat {

/// Chebyshev's points on a short arc of a whole turn. A field's values there give it all along the
/// arc, with far less work than all its nodes would.
class TurnArc
{
public:
    /// The arc that holds these places; nothing where it would not halve the work of reading them.
    static std::optional<TurnArc> around(const SpectralAxis &turn, std::span<const double> places);

    std::vector<double> nodes;
    /// As SpectralAxis::weightsAt.
    std::vector<double> weightsAt(std::span<const double> places) const;

private:
    TurnArc(Interval range, int count);
};

} // namespace beamheat
