#pragma once

#include "heat/scan/spectral/BlurredDisc.h"
#include "heat/scan/spectral/DepthResponse.h"

// What a grid misses of a top hat, since its light is a BlurredDisc. That lies close to the edge
// and soon fades, so it is taken as the linear response of one layer, at the diffusivity of each
// place.
namespace beamheat {

/// The missed heat at one time.
class EdgeField
{
public:
    /// With `averages`, a train has shone with its mean power.
    EdgeField(const HeatProblem &problem, const BlurredDisc::Missed &missed, Instant time,
              bool averages);

    /// The spreads that the fields of such blurs ask a DepthResponse for.
    static Interval spreadsFor(const HeatProblem &problem, Interval blurs);

    /// That of the skin which holds the missed heat.
    double diffusionLength() const;
    bool reaches(Point2 point) const;
    enum class Part { All, LatestPulse, EarlierPulses };
    /// Adds the heat in J/m³ under a point, for a diffusivity along z. That is less the heat of a
    /// share `allowedFor` of the light, had it fallen evenly.
    void add(Part part, Point2 point, double diffusivity, const DepthResponse::Profiles &profiles,
             std::span<double> values, double allowedFor = 0) const;

    /// The shares of the latest pulse's light that a point has felt, at the one depth of `profile`.
    struct Shares {
        double blurred = 0;
        double sharp = 0;
    };
    Shares sharesAt(Point2 point, double diffusivity, const DepthResponse::Profiles &profile) const;
    /// Of the width of that pulse's blurred edge, squared: the share that conduction has made.
    double spreadShareAt(double diffusivity) const;
    double moveInPulse() const; ///< Over the root of the blur.
    bool holdsLatestPulse() const { return m_latest > 0; }

private:
    /// A point of the integral over the past.
    struct Flash {
        Point2 centre;
        double age = 0;
        double fluence = 0;
        double logAge = 0;
        double track = 0; ///< From the youngest, through the centres of all between.
    };
    /// Whether one flash can stand for the light between two ages.
    bool isBrief(Interval ages) const;
    /// The share of its light.
    double missedOf(const Flash &flash, Point2 point, double diffusivity) const;
    void addFlash(double age, double energy);
    /// Between two ages. `powerAt` takes an age.
    template <typename Power>
    void addFlashes(Interval ages, const Power &powerAt);

    const HeatProblem &m_problem;
    const Beam &m_beam;
    const BlurredDisc::Missed &m_missed;
    Instant m_time;
    double m_anisotropy;
    double m_leastDiffusivity;    ///< In the plane.
    double m_youngest;            ///< No age below it needs to be told from zero.
    double m_litReach;            ///< Of a flash.
    std::vector<Flash> m_flashes; ///< The youngest first.
    std::size_t m_latest = 0;     ///< So many are of the latest pulse.
    double m_reach = 0;           ///< From the centre of the first.
};

} // namespace beamheat
