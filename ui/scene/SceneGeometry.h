#pragma once

#include "scene/Placement.h"

namespace beamheat {

class Projection;

/// Triangles that carry the values.
struct Surface {
    std::vector<FieldPoint> points;
    std::vector<QVector3D> positions;
    std::vector<QVector3D> normals;
    std::vector<double> values;
    std::vector<int> triangles; ///< Three vertices each.
};

/// Translucent triangles for the beams. They are drawn behind the sample.
struct Light {
    std::vector<QVector3D> positions; ///< Three to a triangle.
    std::vector<float> opacities;
};

using Segments = std::vector<QVector3D>; ///< Two ends each.

/// No line comes nearer than this to the hot spot, in the scene's units: about a dozen pixels.
constexpr float hotSpotClearance = 0.05F;

/// The shapes of a scene.
struct SceneGeometry {
    SceneGeometry() = default;
    explicit SceneGeometry(const SceneContent &content);

    /// The point of the surface that is seen at `point` of the picture.
    std::optional<FieldPoint> pick(const Projection &projection, QPointF point) const;

    Placement placement;
    Surface surface;
    Segments edges;  ///< Of the body, or of the isosurfaces.
    Segments ghost;  ///< The edges of what a slice or the isosurfaces leave out.
    Segments layers; ///< Their boundaries, and the patches.
    Segments mesh;
    Segments tracks; ///< The beams' footprints and paths.
    Light light;
    Segments arrows; ///< Along the beams that are on.
};

/// The values at which isosurfaces are drawn: the inner labels of the colour bar.
std::vector<double> isoLevels(const SceneContent &content);
void addIsosurfaces(SceneGeometry &geometry, const SceneContent &content);
void addBeams(SceneGeometry &geometry, const SceneContent &content);

} // namespace beamheat
