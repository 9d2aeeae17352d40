#pragma once

#include "measured/BeamMeasurement.h"

namespace beamheat {

/// A measured beam as a smooth function, which meshes can converge on as they cannot on noise.
/// Lengths are in pixels from the centroid.
class SmoothProfile
{
public:
    /// `resolution` is the period of the ripple that keeps half of its contrast. Without it, the
    /// coarsest is taken that loses nothing but noise, down to a sixth of the beam's radius.
    SmoothProfile(const Picture &picture, const BeamMeasurement &beam,
                  std::optional<double> resolution);

    /// The irradiance over its highest value. Where noise outweighs light it may be below zero.
    double at(double x, double y) const { return m_lattice.at(x, y); }

    double resolution() const;
    double area() const { return m_area; }     ///< The integral of `at`.
    double reach() const { return m_reach; }   ///< All is dark beyond so many times 2σ.
    double spread() const { return m_spread; } ///< No farther out is it above 5 %.
    Point2 fwhm() const { return m_fwhm; }     ///< Across all that is above a half.
    /// The brightest summits, in order.
    const std::vector<Point2> &spots() const { return m_spots; }
    /// The most that smoothing changed, beyond noise, as a share of the peak.
    double lostDetail() const { return m_lostDetail; }

    /// Values at evenly spaced nodes, with cubics between them and zero beyond.
    struct Lattice {
        Point2 origin;
        double spacing = 0;
        double blur = 0; ///< The filter's width.
        Picture nodes;

        Point2 place(int column, int row) const;
        double at(double x, double y) const;
    };

private:
    void fadeOutNoise(const BeamMeasurement &beam);
    void takeFigures();

    Lattice m_lattice;
    double m_area = 0;
    double m_reach = 0;
    double m_spread = 0;
    double m_lostDetail = 0;
    Point2 m_fwhm;
    std::vector<Point2> m_spots;
};

} // namespace beamheat
