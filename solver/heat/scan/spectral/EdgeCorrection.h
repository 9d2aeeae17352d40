#pragma once

#include "heat/scan/spectral/SpectralField.h"
#include "heat/scan/spectral/SpectralMedium.h"

namespace beamheat {

/// Adds an EdgeField to values of the blend. Each column takes the diffusivity that its skin has
/// halfway between the blurred field and the sharp one.
class EdgeCorrection
{
public:
    EdgeCorrection(const SpectralField &field, const SpectralMedium &medium);

    DepthInLayer skin() const { return m_skin; }
    bool reaches(Point2 point) const { return m_edge.reaches(point); }
    /// `inSkin` is the point's value at `skin`, and `values` those at the depths of `profiles`.
    void apply(Point2 point, double inSkin, const DepthResponse::Profiles &profiles,
               std::span<double> values) const;
    /// The same with one diffusivity.
    void addMissed(Point2 point, double diffusivity, const DepthResponse::Profiles &profiles,
                   std::span<double> values) const;

private:
    double diffusivityAt(double value) const;

    const SpectralMedium &m_medium;
    EdgeField m_edge;
    DepthInLayer m_skin;
    DepthResponse::Profiles m_inSkin;
    /// Near 1 where light goes deeper than its heat, so that what is missed is a heat; zero at a
    /// face, where it is a potential.
    double m_heatShare = 0;
};

} // namespace beamheat
