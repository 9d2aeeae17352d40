#pragma once

#include "model/FaceCover.h"

namespace beamheat {

constexpr double stefanBoltzmann = 5.670374419e-8;

/// What a piece of a face is exposed to, in terms of the rise.
struct Exposure {
    std::optional<double> heldRise;
    double convection = 0;
    double radiation = 0; ///< Emissivity times the Stefan-Boltzmann constant.
    double inflow = 0;    ///< Net flux inward at zero rise.
    double heatFlux = 0;  ///< The imposed part of `inflow`.
    double ambientRise = 0;
    double transfer = 0; ///< Convection and radiation together, at the hotter of start and ambient.

    bool operator==(const Exposure &) const = default;
    bool drives() const { return heldRise.value_or(0) != 0 || inflow != 0; }
    bool insulates() const { return !heldRise && transfer == 0 && inflow == 0; }
};

/// The exposure of each rectangle of a face.
class FaceMap : public FaceCover
{
public:
    FaceMap(const Case &heatCase, Face face);

    const Exposure &at(int band, int arc) const { return m_exposures[band * arcs() + arc]; }
    const std::vector<Exposure> &exposures() const { return m_exposures; }

    struct Part {
        int owner = 0; ///< See FaceCover::owners.
        const Exposure *exposure = nullptr;
        double share = 0; ///< Of the area.
    };
    /// The rectangles that a face cell overlaps.
    std::vector<Part> partsOf(Interval along, Interval angle) const;
    /// The kernels' condition record of a face cell: its exposures, weighted by area.
    std::array<double, 5> averageOver(Interval along, Interval angle) const;

private:
    std::vector<Exposure> m_exposures;
};

/// A line on the surface where the exposure changes: a patch's edge, or where two faces meet.
struct BoundaryEdge {
    Interval r;
    Interval z;
    Interval angle;
    bool isAngular = false; ///< It lies at one angle; otherwise it is an arc at one r and z.
    bool isCorner = false;
    Exposure sides[2];

    /// Whether the gradient beside it grows as a power of the nearness: no mesh converges there.
    bool isSingular() const;
    double distanceTo(double radius, double theta, double depth) const;
};

/// The case's boundaries with their overlaps resolved.
class BoundaryMap
{
public:
    explicit BoundaryMap(const Case &heatCase);

    const FaceMap &operator[](Face face) const { return m_faces[static_cast<int>(face)]; }
    const std::vector<FaceMap> &faces() const { return m_faces; }
    const std::vector<BoundaryEdge> &edges() const { return m_edges; }
    bool holdsAnyFace() const; ///< Or a part of one.

private:
    std::vector<FaceMap> m_faces; ///< In the order of Face; a missing bore is insulated.
    std::vector<BoundaryEdge> m_edges;
};

} // namespace beamheat
