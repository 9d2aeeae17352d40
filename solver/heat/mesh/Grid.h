#pragma once

#include "heat/mesh/MeshFamily.h"
#include "light/Irradiance.h"
#include "parallel/Communicator.h"
#include "parallel/Slab.h"

namespace beamheat {

/// A place with a temperature: a cell, or a piece of a face. Ring -1 is the bore and ring `rings`
/// the rim. `level` is a slice, or `slices` plus a plane. No node is on both a wall and a plane.
struct Node {
    int ring = 0;
    int sector = 0;
    int level = 0;
    auto operator<=>(const Node &) const = default;
};

struct Place {
    double r = 0;
    double theta = 0;
    double z = 0;
    int layer = 0;         ///< Tells the two sides of a contact apart.
    double spotRadius = 0; ///< That of a Probe.
};

/// A place on the face where the beam is at its brightest at `time`; then an image's other spots.
std::vector<Place> brightPlaces(const HeatProblem &problem, const Beam &beam, double time);

Place probePlace(const HeatProblem &problem, const Probe &probe);

class AngularModes;
class MirroredHalf;

/// A mesh, this rank's rings of it, and where each node is in a field (see kernels::Shape).
class Grid : public GradedMesh
{
public:
    Grid(GradedMesh graded, const Communicator &communicator);

    const Communicator &ranks;
    Slab slab;
    const AngularModes *modes = nullptr;      ///< If set, each sector holds one of these instead.
    const MirroredHalf *asHalf = nullptr;     ///< If set, this is its grid.
    std::shared_ptr<const MirroredHalf> half; ///< Where the mesh has a mirror plane.

    /// The grid that the solver works on: that of `half`, or this one.
    const Grid &solved() const;
    std::int64_t solvedIndexOf(Node node) const;

    std::int64_t ringSize() const { return std::int64_t{mesh.sectors} * mesh.slices(); }
    std::int64_t rows() const { return slab.count * mesh.sectors; }
    std::int64_t cells() const { return slab.count * ringSize(); } ///< They begin at `ringSize`.
    std::int64_t planesStart() const { return cells() + 2 * ringSize(); }
    std::int64_t nodes() const { return planesStart() + rows() * mesh.planes(); }

    bool isOneRow() const { return mesh.rings() == 1 && mesh.sectors == 1; }
    bool hasBore() const { return mesh.radialFaces.front() > 0; }
    /// Whether each ring goes on across the axis: as the opposite sector, or between graded ones.
    bool passesThroughAxis() const
    {
        return !hasBore() &&
               (mesh.sectors == 1 || !mesh.hasEqualSectors() || mesh.sectors % 2 == 0);
    }
    bool ownsFirstRing() const { return slab.contains(0); }
    bool ownsLastRing() const { return slab.contains(mesh.rings() - 1); }
    Slab slabOfRank(int rank) const { return slabOf(mesh.rings(), ranks.size(), rank); }
    /// A rank's rings and the walls beside them.
    Slab ringsAndWalls(int rank) const;

    LitRings litRings() const; ///< This rank's.

    bool owns(int ring) const { return m_owned.contains(ring); }
    std::int64_t indexOf(Node node) const; ///< Of a node that this rank owns.
    Node nodeAt(std::int64_t index) const;

    double radius(int ring) const;
    double angle(int sector) const { return mesh.sectorCentre(sector); }
    int sectorAt(double theta) const; ///< Within the first turn.
    double depth(int level) const;
    int layerOf(int level) const;
    int sliceBeside(int level) const;        ///< The slice itself, or the one that a plane bounds.
    int planeOf(int layer, bool back) const; ///< As a level.
    std::vector<int> levelsInDepth() const;  ///< Each layer's front, slices and back.
    Place placeOf(Node node) const;
    Node cellAt(Place place) const;

private:
    Slab m_owned;
};

} // namespace beamheat
