#pragma once

#include "heat/scan/spectral/SpectralField.h"
#include "heat/scan/spectral/SpectralMedium.h"

namespace beamheat {

/// Some depths, as an EdgeCorrection reads them.
struct EdgeDepths {
    EdgeDepths(const SpectralMedium &medium, std::span<const DepthInLayer> depths);

    DepthResponse::Profiles profiles;
    std::vector<double> places; ///< In the medium's ripples, if it has any.
};

/// Adds an EdgeField to values of the blend. Each column takes the diffusivity that its skin has
/// halfway between the blurred field and the sharp one. A short pulse changes that too much, so
/// the latest is taken from PulseRipples, and the earlier ones at the diffusivity of its
/// background.
class EdgeCorrection
{
public:
    EdgeCorrection(const SpectralField &field, const SpectralMedium &medium);

    DepthInLayer skin() const { return m_skin; }
    bool reaches(Point2 point) const { return m_edge.reaches(point); }
    /// `inSkin` is the point's value at `skin`, and `values` those at `depths`.
    void apply(Point2 point, double inSkin, const EdgeDepths &depths,
               std::span<double> values) const;

    /// What `apply` takes on trust at one `depth`, where it finds `value`. In K.
    struct Guesses {
        /// By how much the linear part differs between two diffusivities.
        double spread = 0;
        /// That of the PulseRipples, as far as the ripple has reached the depth.
        double bend = 0;
        EdgeField::Shares shares;
        double move = 0; ///< Of the beam in that pulse, over the root of the blur.
    };
    Guesses guessesAt(Point2 point, double inSkin, const EdgeDepths &depth, double value,
                      Interval diffusivities) const;
    /// Whether heat of the latest pulse has crossed its edge there, if that is one of PulseRipples.
    bool isOnEdge(Point2 point, double inSkin) const;
    /// The rise in the skin, without the latest pulse's ripple if that is known.
    double backgroundAt(Point2 point, double inSkin) const;

private:
    /// How the latest pulse has found a column.
    struct Column {
        EdgeField::Shares shares;
        double blurredBackground = 0; ///< These two are potentials.
        double sharpBackground = 0;
        double ofBackground = 0; ///< These two are diffusivities.
        double ofRipple = 0;
        double spreadShare = 0; ///< As EdgeField's.
    };

    Column columnAt(Point2 point, double inSkin) const;
    double potentialOf(double value) const;
    double valueOf(double potential) const;
    double diffusivityAt(double potential) const;
    void addRipple(double share, double background, double spreadShare, double sign,
                   const EdgeDepths &depths, std::span<double> potentials) const;
    /// What `part` adds to the potentials, at one diffusivity.
    void addMissed(EdgeField::Part part, Point2 point, double diffusivity,
                   const DepthResponse::Profiles &profiles, std::span<double> potentials,
                   double allowedFor = 0) const;

    const SpectralMedium &m_medium;
    EdgeField m_edge;
    std::optional<PulseRipples::AtTime> m_ripples;
    DepthInLayer m_skin;
    EdgeDepths m_inSkin;
    /// Near 1 where light goes deeper than its heat, so that what is missed is a heat; zero at a
    /// face, where it is a potential.
    double m_heatShare = 0;
};

} // namespace beamheat
