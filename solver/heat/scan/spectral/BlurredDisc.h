#pragma once

#include "model/Case.h"

// A round top hat's edge is sharper than any grid. So a grid is lit by a blurred one, whose
// spectrum is the top hat's times 1 − (1 − exp(−k² blur))⁴. That leaves the long waves as they are.
// Lengths here are in the top hat's radii, and `spread` is a diffusivity times an age.
namespace beamheat::BlurredDisc {

/// The top hat of height one, at a distance from its centre, after conduction in the plane.
double sharpAt(double distance, double spread);

/// The blurred one as it lands, within the `reach`.
class Light
{
public:
    explicit Light(double blur);
    double operator()(double distance) const;

private:
    double m_perDistance;
    std::vector<float> m_values;
};

/// Beyond this spread, over the blur, what is missed has fallen to 10⁻⁴ of the height.
constexpr double lastingSpread = 20;

/// What one blur misses of the sharp disc, up to that spread.
class Missed
{
public:
    explicit Missed(double itsBlur);

    double blur;
    /// As `sharpAt`, within the `reach`.
    double operator()(double distance, double spread) const;

private:
    double m_perDistance;
    std::size_t m_columns = 0;
    std::vector<float> m_blurred; ///< [spread][distance]
};

/// From the beam's centre, in metres, to where the blurred light has fallen to 10⁻⁶.
double reach(const Beam &beam, double blur);

} // namespace beamheat::BlurredDisc
