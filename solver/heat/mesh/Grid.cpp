#include "heat/mesh/Grid.h"

#include "heat/mesh/MirroredHalf.h"
#include "measured/BeamImage.h"
#include "model/BeamGeometry.h"

#include <complex>
#include <numbers>

namespace beamheat {
namespace {

int cellHolding(const std::vector<double> &faces, double at)
{
    const auto above = std::ranges::upper_bound(faces, at) - faces.begin();
    return std::clamp(static_cast<int>(above) - 1, 0, static_cast<int>(faces.size()) - 2);
}

} // namespace

std::vector<Place> brightPlaces(const HeatProblem &problem, const Beam &beam, double time)
{
    const auto [centre, rotation] = poseInSample(beam, problem.heatCase.sample.spin, time);
    const double offset = std::hypot(centre.x, centre.y);
    const double ring = beam.profile == Profile::Ring ? beam.ringRadius : 0;
    const bool back = beam.face == Face::Back;
    const Place place{std::abs(offset - ring),
                      std::atan2(centre.y, centre.x) + (ring > offset ? std::numbers::pi : 0),
                      back ? problem.thickness() : 0,
                      back ? static_cast<int>(problem.depths.size()) - 2 : 0};
    if (!beam.image)
        return {place};
    std::vector<Place> places;
    for (const Point2 spot : beam.image->profile.spots()) {
        const std::complex<double> at =
            std::complex(centre.x, centre.y) +
            std::polar(beam.pixelSize, rotation) * std::complex(spot.x, spot.y);
        places.push_back({std::abs(at), std::arg(at), place.z, place.layer});
    }
    return places;
}

Place probePlace(const HeatProblem &problem, const Probe &probe)
{
    const auto back =
        std::ranges::lower_bound(problem.depths, probe.depth) - problem.depths.begin();
    return {std::hypot(probe.position.x, probe.position.y),
            std::atan2(probe.position.y, probe.position.x), probe.depth,
            std::max(static_cast<int>(back) - 1, 0), probe.radius};
}

Grid::Grid(GradedMesh graded, const Communicator &communicator)
    : GradedMesh(std::move(graded)), ranks(communicator), slab(slabOfRank(ranks.rank())),
      m_owned(ringsAndWalls(ranks.rank()))
{
    if (mirrorSector)
        half = std::make_shared<MirroredHalf>(*this, ranks);
}

const Grid &Grid::solved() const
{
    return half ? half->grid() : *this;
}

std::int64_t Grid::solvedIndexOf(Node node) const
{
    return half ? half->grid().indexOf(half->inHalf(node)) : indexOf(node);
}

Slab Grid::ringsAndWalls(int rank) const
{
    const Slab rings = slabOfRank(rank);
    const int bore = rings.contains(0) && hasBore() ? 1 : 0;
    return {rings.first - bore, rings.count + bore + (rings.contains(mesh.rings() - 1) ? 1 : 0)};
}

LitRings Grid::litRings() const
{
    return {mesh, slab.first, slab.count, [this](std::span<double> values) { ranks.sum(values); }};
}

std::int64_t Grid::indexOf(Node node) const
{
    const std::int64_t row = (node.ring - slab.first) * mesh.sectors + node.sector;
    return node.level < mesh.slices()
               ? ringSize() + row * mesh.slices() + node.level
               : planesStart() + row * mesh.planes() + node.level - mesh.slices();
}

Node Grid::nodeAt(std::int64_t index) const
{
    const bool onPlane = index >= planesStart();
    const std::int64_t within = onPlane ? index - planesStart() : index;
    const int width = onPlane ? mesh.planes() : mesh.slices();
    const std::int64_t row = within / width;
    return {static_cast<int>(slab.first + row / mesh.sectors - (onPlane ? 0 : 1)),
            static_cast<int>(row % mesh.sectors),
            static_cast<int>(within % width) + (onPlane ? mesh.slices() : 0)};
}

double Grid::radius(int ring) const
{
    const std::vector<double> &faces = mesh.radialFaces;
    return (faces[std::max(ring, 0)] + faces[std::min(ring + 1, mesh.rings())]) / 2;
}

int Grid::sectorAt(double theta) const
{
    return static_cast<int>((mesh.sectorAt(theta) % mesh.sectors + mesh.sectors) % mesh.sectors);
}

int Grid::sliceBeside(int level) const
{
    const int plane = level - mesh.slices();
    if (plane < 2)
        return plane < 0 ? level : plane * (mesh.slices() - 1);
    return mesh.contacts[plane / 2 - 1] - 1 + plane % 2;
}

double Grid::depth(int level) const
{
    const int plane = level - mesh.slices();
    if (plane < 0)
        return (mesh.axialFaces[level] + mesh.axialFaces[level + 1]) / 2;
    return mesh.axialFaces[plane < 2 ? plane * mesh.slices() : mesh.contacts[plane / 2 - 1]];
}

int Grid::layerOf(int level) const
{
    return static_cast<int>(std::ranges::upper_bound(mesh.contacts, sliceBeside(level)) -
                            mesh.contacts.begin());
}

int Grid::planeOf(int layer, bool back) const
{
    if (back)
        return mesh.slices() + (layer == std::ssize(mesh.contacts) ? 1 : 2 * layer + 2);
    return mesh.slices() + (layer == 0 ? 0 : 2 * layer + 1);
}

std::vector<int> Grid::levelsInDepth() const
{
    std::vector<int> levels;
    for (int layer = 0; layer <= std::ssize(mesh.contacts); ++layer) {
        const int front = planeOf(layer, false);
        const int back = planeOf(layer, true);
        levels.push_back(front);
        for (int slice = sliceBeside(front); slice <= sliceBeside(back); ++slice)
            levels.push_back(slice);
        levels.push_back(back);
    }
    return levels;
}

Place Grid::placeOf(Node node) const
{
    return {radius(node.ring), angle(node.sector), depth(node.level), layerOf(node.level)};
}

Node Grid::cellAt(Place place) const
{
    return {cellHolding(mesh.radialFaces, place.r), sectorAt(place.theta),
            std::clamp(cellHolding(mesh.axialFaces, place.z),
                       sliceBeside(planeOf(place.layer, false)),
                       sliceBeside(planeOf(place.layer, true)))};
}

} // namespace beamheat
