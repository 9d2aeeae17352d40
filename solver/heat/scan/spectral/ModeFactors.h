#pragma once

#include "heat/scan/spectral/SpectralGrid.h"

namespace beamheat {

/// In the beam's frame each mode of the heat H obeys dH/dt = a H + forcing, with the complex rate
///     a = i m ω − diffusivity · λ − cooling rate.
struct ModeRates {
    double angularSpeed = 0; ///< Of the beam over the sample; zero in the dark.
    double diffusivity = 0;
    double cooling = 0;
};

/// The exact solution of that at one time of a step, for a forcing that is a parabola. Rows m and
/// −m of the modes are the two parts of the complex amplitude of order m.
class ModeFactors
{
public:
    static constexpr int fieldCount = 4;

    /// For the time after `share` of a step of length `span`.
    void find(const SpectralGrid &grid, const ModeRates &rates, double span, double share);

    /// The heat at the start of the step, and the forcing at its start, middle and end.
    using Inputs = std::array<const double *, 4>;
    void combine(const Inputs &inputs, std::span<double> heat) const;

private:
    std::size_t m_turn = 0;
    std::size_t m_section = 0;
    /// [input][real, imaginary], each [order][ring][depth].
    std::array<std::array<std::vector<double>, 2>, 4> m_factors;
};

} // namespace beamheat
