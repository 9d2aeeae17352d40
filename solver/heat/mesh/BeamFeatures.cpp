#include "heat/mesh/FeatureList.h"

#include "light/Absorption.h"
#include "light/BeamMotion.h"
#include "light/Caustic.h"

namespace beamheat {
namespace {

/// A smooth spot's field bends over half of its radius: a Gaussian's standard deviation is w / 2.
constexpr double bendPerRadius = 0.5;
// The next three are shares of `jumpCellShare`, and so stand for shares of the tolerance.
/// Light that adds under this share of the heat so far, 0.3 % of the tolerance, needs no cells.
constexpr double negligibleHeat = 1e-3;
/// A face or wall that gets under this share of the light, a tenth of the tolerance, needs none.
constexpr double negligibleLight = 1.0 / 30;
/// A kink where the source ends is resolved to half of the tolerance, of the length that bends it.
constexpr double kinkShare = 1.0 / 6;

/// The cell size at which a sharp edge of the beam leaves an error within the tolerance.
double sharpEdgeCore(const FeatureList &list, const Case &lit, const Beam &beam)
{
    const double radius = std::min(beam.radius.x, beam.radius.y);
    // Heat that is made at depth blurs the edge by that depth.
    double blur = beam.surfaceAbsorptance > 0 || beam.exitAbsorptance > 0 ? 0 : unbounded;
    for (const LayerCrossing &crossing : crossLayers(lit, beam))
        if (crossing.absorbs())
            blur = std::min({blur, crossing.penetration,
                             list.layers.size() > 1 ? list.heatCase.layers[crossing.layer].thickness
                                                    : unbounded});
    return std::min({bendPerRadius * radius, list.rootShortest * list.leastSpread,
                     std::max(blur, list.jumpCellShare * list.hotSize(radius))});
}

/// How much finer cells must be for a field that conduction has not yet rounded.
double sharpnessOf(const FeatureList &list, const Beam &beam)
{
    // A fresh field has the profile's own shape, whose tails need 60 % more cells than a settled
    // one's. Half of that is gone once heat has spread a tenth of the detail. Both are empirical.
    constexpr double freshExcess = 0.6;
    constexpr double detailsPerSpread = 10;
    // A centred top hat's edge gets cells of its own. Any other's has three cells of the coarsest
    // mesh in its exempt zone, on either side.
    constexpr double usualThreeCells = 0.4; // Of its radius.
    if (beam.profile == Profile::TopHat)
        return isCentred(beam) ? 1 : usualThreeCells / list.problem.roughEdges.beamEdgeBand();
    const double rootLit = beam.pulse ? std::sqrt(beam.pulse->duration) : list.rootDuration;
    return 1 + freshExcess / (1 + detailsPerSpread * rootLit * list.leastSpread / detailSize(beam));
}

/// `extent` is how far from the beam's centre its finest detail may lie.
void addBeamAround(FeatureList &list, const Beam &beam, double extent)
{
    // Sectors are one detail wide where the pattern is furthest out: at the beam's offset, and a
    // little beyond an ellipse's extra length. Near the axis, a few are kept for the lowest orders.
    constexpr double lopsidedReach = 1.2;
    constexpr double leastDensity = 0.6;
    const double wide = std::max(beam.radius.x, beam.radius.y);
    const auto densityAt = [&](double offset) {
        return sharpnessOf(list, beam) * ((std::min(offset, list.heatCase.sample.radius + wide) +
                                           lopsidedReach * lopsidedness(beam)) /
                                              detailSize(beam) +
                                          leastDensity);
    };
    const RunSettings &run = list.heatCase.run;
    for (const TrackPiece &piece :
         trackOf(beam, list.heatCase.sample.spin, run.steady ? 0 : run.duration, wide)) {
        const double flank =
            extent < piece.offset ? std::asin(extent / piece.offset) : fullTurn / 2;
        list.addAngular({piece.angle.from - flank, piece.angle.to + flank},
                        densityAt(piece.offset));
    }
}

/// For the beam as it is at `depth`. A top hat that `keepsEdge` gets a face of the mesh there.
void addBeamAcross(FeatureList &list, const Case &lit, const Beam &beam, double depth,
                   bool keepsEdge)
{
    const auto [narrow, wide] = std::minmax(beam.radius.x, beam.radius.y);
    const Interval offsets = offsetRange(beam);
    const auto around = [&](double inner, double outer) {
        return Interval{std::max({0.0, offsets.from - outer, inner - offsets.to}),
                        offsets.to + outer};
    };
    const bool centred = isCentred(beam);
    const double detail = detailSize(beam);
    const double sharpness = sharpnessOf(list, beam);
    if (beam.profile == Profile::Ring)
        list.addRadial(around(beam.ringRadius, beam.ringRadius), narrow / sharpness);
    else if (beam.image)
        list.addRadial(around(0, lopsidedness(beam)), detail / sharpness);
    else
        list.addRadial(around(0, wide - narrow + (sharpness - 1) * narrow), narrow / sharpness);

    if (beam.profile == Profile::TopHat && centred && keepsEdge) {
        list.needs.radialBreaks.push_back(wide);
        if (wide < list.heatCase.sample.radius)
            list.addLine(wide, depth, sharpEdgeCore(list, lit, beam));
    } else if (detail < narrow) {
        list.addRadial(around(narrow - detail, wide), detail / sharpness);
        list.addWidthInDepth(depth, bendPerRadius * detail);
    } else if (beam.profile == Profile::SuperGaussian && beam.order < 2) {
        // A cusp. Off the axis it gets what a top hat's edge does.
        constexpr double cellsInCuspRadius = 3;
        list.addRadial(offsets, centred ? list.jumpCellShare * narrow : narrow / cellsInCuspRadius);
    }
    // Where a spot crosses the axis, the rings' error is less regular than elsewhere.
    constexpr double axisShare = 0.7; // Of its radius. Empirical.
    if (!centred && offsets.from < narrow && offsets.to > narrow)
        list.addRadial({0, 0}, axisShare * narrow / sharpness);
    if (!centred)
        addBeamAround(list, beam,
                      beam.profile == Profile::Ring ? beam.ringRadius
                      : beam.image                  ? lopsidedness(beam)
                      : detail < narrow             ? wide
                                                    : wide - narrow + (sharpness - 1) * narrow);
}

/// The least time in which the beam moves by `width`.
double passingTime(const Case &heatCase, const Beam &beam, double width)
{
    if (heatCase.run.steady || isAtRest(beam, heatCase.sample.spin))
        return unbounded;
    constexpr int samples = 64; // A quicker stretch between them is left to refinement.
    const double duration = heatCase.run.duration;
    double quickest = duration;
    for (int n = 0; n < samples; ++n)
        quickest = timeToMove(beam, heatCase.sample.spin, duration * n / samples, width, quickest);
    return quickest;
}

/// Heat that begins or ends at `depth`, resolved down to `least`.
void addSource(FeatureList &list, const Beam &beam, double depth, int layer, double least)
{
    if (least >= list.problem.thickness())
        return;
    const double width = std::min({beam.radius.x, beam.radius.y, list.heatCase.sample.radius});
    // A moving spot heats as a pulse of the time that its brightest part takes to pass.
    const double rootPassing = bendPerRadius * std::sqrt(passingTime(list.heatCase, beam, width));
    list.addWidthInDepth(depth, std::max(bendPerRadius * width, least));
    list.addSkin(depth, layer, least);
    list.addAxial(depth, std::max(rootPassing, least / list.layers[layer].rootDiffusivity),
                  &LayerScales::rootDiffusivity);
}

/// The narrowest that the beam gets within the lit part of a crossing, which needs cells as a face
/// would, and along it for a Rayleigh range.
void addWaist(FeatureList &list, const Case &lit, const Beam &beam, const Caustic &caustic,
              const LayerCrossing &crossing)
{
    constexpr double faintRay = 0.05;
    constexpr double litPenetrations = 7; // A thousandth of the light is left there.
    const double reduction = caustic.reduction(crossing.layer);
    const double reach = std::min(crossing.wave.thickness, litPenetrations * crossing.penetration);
    for (const auto &[path, share] : caustic.raysAt(crossing.way, crossing.layer, crossing.entry)) {
        if (share < faintRay)
            continue;
        const double distance = std::clamp((beam.focus->path - path) / reduction, 0.0, reach);
        const double depth =
            std::lerp(crossing.entry, crossing.exit, distance / crossing.wave.thickness);
        const Beam there = beamAfterPath(beam, path + distance * reduction);
        addBeamAcross(list, lit, there, depth, false);
        // It doubles its area in about this length, at the waist or away from it.
        const Point2 range = beam.focus->rayleighRange;
        list.addInLayer(crossing.layer, depth,
                        bendPerRadius / reduction *
                            std::hypot(std::min(range.x, range.y),
                                       path + distance * reduction - beam.focus->path));
    }
}

void addCrossing(FeatureList &list, const Beam &entering, const Beam &leaving,
                 const LayerCrossing &crossing)
{
    const double thickness = list.problem.thickness();
    // Light taken up in under 0.3 tolerances of the hot region acts as a surface, resolved or not.
    constexpr double surfaceShare = 0.1;
    const double hot =
        std::min({entering.radius.x, entering.radius.y, list.heatCase.sample.radius, thickness,
                  list.rootShortest * list.layers[crossing.layer].rootDiffusivity});
    list.addInLayer(crossing.layer, crossing.entry,
                    std::max(crossing.penetration, surfaceShare * list.jumpCellShare * hot));
    // The source ends at a face, which bends the field by its slope or by the cooling.
    const auto least = [&](double at) {
        const bool outer = at == 0 || at == thickness;
        const double cooling = outer ? list.coolingDepth(at == 0 ? Face::Front : Face::Back) : 0;
        return kinkShare * list.jumpCellShare * std::min(crossing.penetration, cooling);
    };
    addSource(list, entering, crossing.entry, crossing.layer, least(crossing.entry));
    if (crossing.passing > negligibleLight * list.jumpCellShare)
        addSource(list, leaving, crossing.exit, crossing.layer,
                  least(crossing.exit) / crossing.passing);
}

void addBeamInDepth(FeatureList &list, const Case &lit, const Beam &beam)
{
    const Caustic caustic(lit, beam);
    const auto sizeAt = [&](Way way, int layer, double depth) {
        return beamAfterPath(beam, caustic.mainPathAt(way, layer, depth));
    };
    const std::vector<int> layers = layersAlong(lit, beam);
    const double entry = list.faceDepth(beam.face);
    if (beam.surfaceAbsorptance > 0)
        addSource(list, beamAfterPath(beam, 0), entry, layers.front(), 0);
    double heat = beam.surfaceAbsorptance;
    const auto isNegligible = [&](double light) {
        constexpr double rounding = 1e-12; // Of shares that add up to all of the light.
        return light <= rounding + negligibleHeat * list.jumpCellShare * heat;
    };
    for (const LayerCrossing &crossing : crossLayers(lit, beam)) {
        if (!crossing.heats() || isNegligible(crossing.wave.onward))
            continue;
        heat += crossing.heat();
        addCrossing(list, sizeAt(crossing.way, crossing.layer, crossing.entry),
                    sizeAt(crossing.way, crossing.layer, crossing.exit), crossing);
        if (beam.focus)
            addWaist(list, lit, beam, caustic, crossing);
    }
    if (isNegligible(flowOf(lit, beam).atExit))
        return;
    const double exit = list.problem.thickness() - entry;
    const Beam leaving = sizeAt(Onward, layers.back(), exit);
    addBeamAcross(list, lit, leaving, exit, true);
    addSource(list, leaving, exit, layers.back(), 0);
}

/// The most light at `gap` from the beam's centre, over its highest.
double lightAtGap(const Beam &beam, double gap)
{
    if (!beam.image)
        return relativeIrradiance(beam,
                                  gap * beam.radius.x / std::max(beam.radius.x, beam.radius.y), 0);
    // An image is under this share beyond its spread. A Gaussian through that point bounds its
    // tail.
    constexpr double atSpread = 0.05;
    return gap > beamReach(beam)
               ? 0
               : std::min(1.0,
                          std::pow(atSpread, 2 * std::pow(gap / lopsidedness(beam), 2)) / atSpread);
}

/// Of a beam that is aimed beside the face only the tail lands, which falls faster than its core.
void addTailAtWall(FeatureList &list, const Beam &beam, double radius, double gap)
{
    const double step = 1e-3 * detailSize(beam); // For a derivative.
    const double fall = std::log(lightAtGap(beam, gap) / lightAtGap(beam, gap + step)) / step;

    if (const double core = 1 / fall;
        beam.profile != Profile::TopHat && core > 0 && core < detailSize(beam))
        list.addLine(radius, list.faceDepth(beam.face), core);
}

/// Light that reaches a cooled wall makes a skin there, and a kink at the corner.
void addBeamAtWalls(FeatureList &list, const Case &lit, const Beam &beam)
{
    const Interval offsets = offsetRange(beam);
    const double narrow = std::min(beam.radius.x, beam.radius.y);
    for (const Face wall : {Face::Rim, Face::Bore}) {
        const double radius = list.wallRadius(wall);
        const double ring = beam.profile == Profile::Ring ? beam.ringRadius : 0;
        const double nearest = std::max({0.0, offsets.from - radius, radius - offsets.to});
        const double light = lightAtGap(beam, std::clamp(ring, nearest, offsets.to + radius));
        if (radius > 0 && ring == 0 &&
            (wall == Face::Rim ? offsets.from > radius : offsets.to < radius))
            addTailAtWall(list, beam, radius, nearest);
        if (radius == 0 || light < negligibleLight * list.jumpCellShare)
            continue;
        const double cooling = list.coolingDepth(wall);
        list.addWallSkin(radius,
                         kinkShare * list.jumpCellShare * std::min(cooling, narrow) / light);
        if (cooling < narrow)
            list.addLine(radius, list.faceDepth(beam.face),
                         std::max(cooling, sharpEdgeCore(list, lit, beam) / light));
    }
}

double highestOf(const std::optional<Curve> &table, double otherwise)
{
    return table ? std::ranges::max(table->points, {}, &Curve::Point::value).value : otherwise;
}

/// `lit` is the case, with the absorption that the features are for.
void addUnder(FeatureList &list, const Case &lit, const Beam &beam)
{
    const Beam entering = beamAfterPath(beam, 0);
    addBeamAcross(list, lit, entering, list.faceDepth(beam.face),
                  !beam.focus || beam.surfaceAbsorptance > 0);
    addBeamInDepth(list, lit, beam);
    addBeamAtWalls(list, lit, entering);
}

} // namespace

void addBeamFeatures(FeatureList &list, const Beam &beam)
{
    addUnder(list, list.heatCase, beam);
    if (!list.problem.absorptionVaries)
        return;
    // How hot it gets is not yet known, so the tables' highest absorption gets its cells too.
    Case hot = list.heatCase;
    for (Layer &layer : hot.layers)
        layer.absorptionCoefficient = highestOf(layer.absorptionTable, layer.absorptionCoefficient);
    Beam absorbed = beam;
    absorbed.surfaceAbsorptance = highestOf(beam.absorptanceTable, beam.surfaceAbsorptance);
    if (beam.reflectanceTable)
        absorbed.reflectance =
            std::ranges::min(beam.reflectanceTable->points, {}, &Curve::Point::value).value;
    addUnder(list, hot, absorbed);
}

} // namespace beamheat
