#include "heat/physics/BoundaryMap.h"

#include "compute/kernels/Layout.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace beamheat {
namespace {

Exposure exposureOf(const Boundary &boundary, double initial)
{
    if (boundary.temperature)
        return {.heldRise = *boundary.temperature - initial};
    const double ambient = boundary.ambient;
    const double rise = boundary.convection > 0 || boundary.emissivity > 0 ? ambient - initial : 0;
    const double radiation = boundary.emissivity * stefanBoltzmann;
    const double radiative =
        radiation * (ambient + initial) * (ambient * ambient + initial * initial);
    return {.convection = boundary.convection,
            .radiation = radiation,
            .inflow = boundary.heatFlux + (boundary.convection + radiative) * rise,
            .heatFlux = boundary.heatFlux,
            .ambientRise = rise,
            .transfer =
                boundary.convection + 4 * radiation * std::pow(std::max(ambient, initial), 3)};
}

/// Calls `visit(index, part)` for each piece between `cuts` that `range` overlaps beyond rounding.
template <typename Visit>
void forEachOverlap(const std::vector<double> &cuts, Interval range, const Visit &visit)
{
    const double sliver = std::min(1e-12 * cuts.back(), 1e-3 * (range.to - range.from));
    const auto above = std::ranges::upper_bound(cuts, range.from + sliver) - cuts.begin();
    for (auto n = std::max<std::ptrdiff_t>(above - 1, 0);
         n + 1 < std::ssize(cuts) && cuts[n] < range.to - sliver; ++n)
        visit(static_cast<int>(n),
              Interval{std::max(cuts[n], range.from), std::min(cuts[n + 1], range.to)});
}

void addPatchEdges(const FaceMap &map, double across, std::vector<BoundaryEdge> &edges)
{
    const auto add = [&](Interval along, Interval angle, const Exposure &a, const Exposure &b) {
        const Interval level{across, across};
        if (a != b)
            edges.push_back({.r = map.isWall() ? level : along,
                             .z = map.isWall() ? along : level,
                             .angle = angle,
                             .isAngular = angle.from == angle.to,
                             .sides = {a, b}});
    };
    const std::vector<double> &along = map.alongCuts();
    const std::vector<double> &angles = map.angleCuts();
    for (int band = 0; band < map.bands(); ++band) {
        for (int arc = 0; arc < map.arcs(); ++arc) {
            add({along[band], along[band + 1]}, {angles[arc], angles[arc]}, map.at(band, arc),
                map.at(band, (arc + map.arcs() - 1) % map.arcs()));
            if (band > 0)
                add({along[band], along[band]}, {angles[arc], angles[arc + 1]}, map.at(band, arc),
                    map.at(band - 1, arc));
        }
    }
}

void addCorners(const FaceMap &plane, const FaceMap &wall, std::vector<BoundaryEdge> &edges)
{
    const bool outer = wall.face() == Face::Rim;
    const bool back = plane.face() == Face::Back;
    const double r = outer ? plane.alongCuts().back() : plane.alongCuts().front();
    const double z = back ? wall.alongCuts().back() : 0;
    for (int arc = 0; r > 0 && arc < plane.arcs(); ++arc)
        forEachOverlap(wall.angleCuts(), {plane.angleCuts()[arc], plane.angleCuts()[arc + 1]},
                       [&](int wallArc, Interval angle) {
                           edges.push_back(
                               {.r = {r, r},
                                .z = {z, z},
                                .angle = angle,
                                .isCorner = true,
                                .sides = {plane.at(outer ? plane.bands() - 1 : 0, arc),
                                          wall.at(back ? wall.bands() - 1 : 0, wallArc)}});
                       });
}

} // namespace

FaceMap::FaceMap(const Case &heatCase, Face face) : FaceCover(heatCase, face)
{
    std::vector<Exposure> ofBoundaries;
    ofBoundaries.reserve(heatCase.boundaries.size());
    for (const Boundary &boundary : heatCase.boundaries)
        ofBoundaries.push_back(exposureOf(boundary, heatCase.sample.initialTemperature));
    m_exposures.reserve(owners().size());
    for (const int owner : owners())
        m_exposures.push_back(owner == uncovered ? Exposure{} : ofBoundaries[owner]);
}

std::vector<FaceMap::Part> FaceMap::partsOf(Interval along, Interval angle) const
{
    std::vector<Part> parts;
    double total = 0;
    forEachOverlap(alongCuts(), along, [&](int band, Interval part) {
        const auto addArc = [&](int arc, Interval turn) {
            const double area = (part.to - part.from) * (isWall() ? 1 : part.to + part.from) *
                                (turn.to - turn.from);
            parts.push_back({owners()[band * arcs() + arc], &at(band, arc), area});
            total += area;
        };
        for (const double shift : {-fullTurn, 0.0, fullTurn}) // A sector may pass through zero.
            forEachOverlap(angleCuts(), {angle.from + shift, angle.to + shift}, addArc);
    });
    for (Part &part : parts)
        part.share /= total;
    return parts;
}

std::array<double, 5> FaceMap::averageOver(Interval along, Interval angle) const
{
    using namespace kernels;
    std::array<double, ConditionRecord> record{};
    double held = 0;
    double free = 0;
    for (const Part &part : partsOf(along, angle)) {
        const Exposure &exposure = *part.exposure;
        // Running means, so that a cell of one exposure gets its values exactly.
        const auto blend = [&](int slot, double value, double total) {
            record[slot] += (value - record[slot]) * (part.share / total);
        };
        if (exposure.heldRise) {
            held += part.share;
            blend(ConditionHeldRise, *exposure.heldRise, held);
        } else {
            free += part.share;
            blend(ConditionConvection, exposure.convection, free);
            blend(ConditionInflow, exposure.inflow, free);
            blend(ConditionRadiation, exposure.radiation, free);
        }
    }
    record[ConditionHeldShare] = held > 0 ? held / (held + free) : 0;
    return record;
}

bool BoundaryEdge::isSingular() const
{
    if (sides[0].heldRise && sides[1].heldRise)
        return *sides[0].heldRise != *sides[1].heldRise;
    return !isCorner && (sides[0].heldRise || sides[1].heldRise);
}

double BoundaryEdge::distanceTo(double radius, double theta, double depth) const
{
    const double past = turnsPast(theta, angle.from);
    const double turn = std::max(0.0, std::min(past - (angle.to - angle.from), fullTurn - past));
    const double nearest = std::clamp(radius * std::cos(turn), r.from, r.to);
    return std::hypot(radius * std::cos(turn) - nearest, radius * std::sin(turn),
                      depth - std::clamp(depth, z.from, z.to));
}

BoundaryMap::BoundaryMap(const Case &heatCase)
{
    for (const Face face : {Face::Front, Face::Back, Face::Rim, Face::Bore})
        m_faces.emplace_back(heatCase, face);
    const double across[] = {0, layerDepths(heatCase).back(), heatCase.sample.radius,
                             heatCase.sample.boreRadius};
    for (const FaceMap &map : m_faces)
        addPatchEdges(map, across[static_cast<int>(map.face())], m_edges);
    for (const Face plane : {Face::Front, Face::Back})
        for (const Face wall : {Face::Rim, Face::Bore})
            addCorners((*this)[plane], (*this)[wall], m_edges);
}

bool BoundaryMap::holdsAnyFace() const
{
    return std::ranges::any_of(m_faces, [](const FaceMap &map) {
        return std::ranges::any_of(map.exposures(), [](const Exposure &exposure) {
            return exposure.heldRise.has_value();
        });
    });
}

} // namespace beamheat
