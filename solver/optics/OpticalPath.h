#pragma once

#include "model/Case.h"
#include "model/Results.h"

namespace beamheat {

class FrameFile;

/// For each slice, its weight in ∫ f dz over its layer from the values of f in the cells.
std::vector<double> sliceWeights(const Mesh &mesh);

/// ∫ dn/dT · rise dz along the case's LightRoute, for each column of `cells`, which are
/// [ring][sector][slice] of any rings.
std::vector<double> pathsThrough(const Case &heatCase, const Mesh &mesh,
                                 std::span<const double> cells);

/// The optical path that heating adds to the light's way through the sample, over its face. It
/// holds one plane of values, and is of sixth order between them.
class OpticalPath
{
public:
    /// `paths` is [ring][sector], as `pathsThrough` gives them.
    OpticalPath(const Mesh &mesh, double time, std::vector<double> paths);
    /// The same for a component along r or θ, which changes its sign through the axis.
    static OpticalPath ofComponent(const Mesh &mesh, double time, std::vector<double> values);
    /// Reads a few rings at a time.
    OpticalPath(const Case &heatCase, const FrameFile &frame);

    double time() const { return m_time; }
    double boreRadius() const { return m_walls.from; }
    double radius() const { return m_walls.to; }

    /// In the sample's frame. Beyond a wall it gives the value at the wall.
    double at(Point2 point) const;
    /// The same values. What that changes between them shows whether the cells are small enough.
    OpticalPath ofEighthOrder() const;

private:
    Interval m_walls;
    std::vector<double> m_radii; ///< Of the rings.
    Mesh m_mesh;
    double m_time;
    std::vector<double> m_paths;
    double m_farSign = 1;
    int m_points = 6; ///< Of the polynomials, each way.
};

} // namespace beamheat
