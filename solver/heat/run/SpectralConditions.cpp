#include "heat/run/SpectralConditions.h"

#include "heat/accuracy/MeltFronts.h"
#include "heat/physics/HeatReach.h"
#include "heat/scan/spectral/FaintDrive.h"
#include "heat/scan/spectral/PoolForecast.h"
#include "light/Absorption.h"
#include "light/BeamMotion.h"
#include "light/WarmFace.h"

namespace beamheat {
namespace {

/// The direct solve keeps the ratio that the two conductivities have at first, and so does the
/// response to a top hat's edge.
bool hasSlightSkew(const Case &heatCase)
{
    constexpr double forIterations = 1.5; // Each then halves what the skew leaves, at least.
    constexpr double underEdge = 1.02;    // Which moves the edge's share by a thousandth of itself.
    const auto [least, most] = skewOf(heatCase);
    return std::max(most, 1 / least) <=
           (heatCase.beams.front().profile == Profile::TopHat ? underEdge : forIterations);
}

bool hasSuitedProfile(const Case &heatCase)
{
    // A smaller ring has a cusp of light at its centre, and a wider one needs too many nodes.
    constexpr Interval ringRadii{1.5, 10};
    const Beam &beam = heatCase.beams.front();
    switch (beam.profile) {
    case Profile::TopHat:
        return isRound(beam) && heatCase.layers.size() == 1 && !heatsExitFace(heatCase, beam);
    case Profile::SuperGaussian:
        return beam.order >= 2;
    case Profile::Ring:
        return isRound(beam) && beam.ringRadius >= ringRadii.from * beam.radius.x &&
               beam.ringRadius <= ringRadii.to * beam.radius.x;
    case Profile::Image:
        return false;
    case Profile::Gaussian:
        break;
    }
    return true;
}

/// A step in a table of the face gives the light an edge, and the response to a top hat's edge
/// knows no such tables.
bool hasSuitedLight(const Study &study)
{
    constexpr double mostChange =
        4;                        // Of the heat's logarithm, over the rise at the steepest slope.
    constexpr double reach = 1.5; // The closed forms know no walls.
    const Case &heatCase = study.problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    const double rise = study.heating.rise + study.heating.meanRise;
    return study.problem.separable ||
           (keepsDepthProfile(heatCase) && beam.profile != Profile::TopHat &&
            rise * WarmFace(heatCase, beam).steepnessUpTo(reach * rise) < mostChange);
}

bool isOneSuitedBeam(const Study &study)
{
    const HeatProblem &problem = study.problem;
    const Case &heatCase = problem.heatCase;
    if (heatCase.beams.size() != 1)
        return false;
    const Beam &beam = heatCase.beams.front();
    const PowerHistory &train = problem.histories.front();
    constexpr double ofBlurredEdge = 1.5; // Nearer a wall the blur would be too slight.
    const bool hasEdge = beam.profile == Profile::TopHat;
    // Any other's centre stays on the face. A line may end so many radii beyond it, where some
    // light still lands, but not a train's: its first pulse must show its ripple.
    constexpr double mostBeyond = 1.5;
    const bool crosses = beam.path && beam.path->kind == PathKind::Line && !train.isPulsed() &&
                         beam.profile == Profile::Gaussian && heatCase.sample.boreRadius == 0;
    const double reach = hasEdge   ? ofBlurredEdge * beam.radius.x
                         : crosses ? -mostBeyond * detailSize(beam)
                                   : 0;
    const bool shines = !train.isLogged() && train.start() < train.end(heatCase.run.duration);
    // On the axis, only a train or a melt is dear for meshes, and they have a face at a top hat's
    // edge.
    const bool isHardForMeshes =
        problem.axisymmetric
            ? (hasTrain(problem) ? !hasEdge : expectsPool(study)) && !problem.oneDimensional
            : hasTrain(problem) || (!train.isPulsed() && problem.moves) || expectsPool(study);
    // No grid follows the ripple of light that interferes in a thick layer.
    const auto main = static_cast<std::size_t>(mainLayerOf(heatCase));
    const bool interferes = main < beam.optics.size() && beam.optics[main].isCoherent;
    return hasSuitedLight(study) && hasSuitedProfile(heatCase) && landsOnCorners(beam) &&
           !interferes && shines && isHardForMeshes && clearsWalls(beam, heatCase.sample, reach);
}

/// Each pulse leaves a skin at a held face that it heats. The grids are laid for that only at the
/// face by which the light leaves.
bool heatsHeldFace(const HeatProblem &problem)
{
    const Case &heatCase = problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    constexpr double darkShare = 0.1; // Of the tolerance.
    constexpr double foldsToWall = 1; // A Gaussian's light has fallen by e to this at 0.7 radii.
    // A continuous beam leaves none at a wall, but the grids need room between the two.
    const double reach =
        problem.histories.front().isPulsed() || beam.profile == Profile::TopHat
            ? reachFromCentre(beam, 0, -std::log(darkShare * heatCase.run.tolerance))
            : reachFromCentre(beam, 0, foldsToWall);
    const Interval offsets = offsetRange(beam);
    const Sample &sample = heatCase.sample;
    return std::ranges::any_of(problem.boundaries.faces(), [&](const FaceMap &map) {
        const Face face = map.face();
        const bool isLit = face == Face::Rim ? offsets.to + reach > sample.radius
                           : face == Face::Bore
                               ? sample.boreRadius > 0 && offsets.from - reach < sample.boreRadius
                               : face == beam.face;
        return isLit && map.at(0, 0).heldRise;
    });
}

/// Grids can hold what the faces do of themselves if that is bounded, and begins with the light.
bool holdsDrive(const HeatProblem &problem)
{
    const auto freezes = [&](const Layer &layer) {
        return layer.material.latentHeat > 0 && layer.material.meltingPoint < problem.initial();
    };
    const bool cools = problem.riseBounds.from < 0;
    return std::isfinite(problem.riseBounds.from) && problem.histories.front().start() == 0 &&
           problem.roughEdges.singular().empty() &&
           !(cools && ((!problem.moves && !hasTrain(problem)) ||
                       std::ranges::any_of(problem.heatCase.layers, freezes)));
}

/// A wall that steps to another temperature has a skin from the first row on. Under short pulses
/// that is so thin that the modes in r are lost in rounding.
bool resolvesHeldWalls(const Study &study)
{
    constexpr double thinnestSkin = 5e-5; // Of the radius. A fifth of it fails at tight tolerances.
    const HeatProblem &problem = study.problem;
    const Case &heatCase = problem.heatCase;
    const Material &material = heatCase.layers[mainLayerOf(heatCase)].material;
    const double diffusivity =
        diffusivityRange(material, material.conductivityInPlane, problem.initial()).from;
    const auto steps = [](const FaceMap &map) {
        return map.isWall() && map.at(0, 0).heldRise.value_or(0) != 0;
    };
    return std::ranges::none_of(problem.boundaries.faces(), steps) ||
           std::sqrt(diffusivity * study.timeline.shortest) > thinnestSkin * heatCase.sample.radius;
}

bool isEvenSolid(const Study &study)
{
    const HeatProblem &problem = study.problem;
    const auto isEven = [](const FaceMap &map) { return map.owners().size() == 1; };
    constexpr std::size_t mostLayers = 8; // Each has tables and nodes of its own.
    return problem.heatCase.layers.size() <= mostLayers &&
           (!study.heating.melts || followsMelt(study)) && problem.riseToMelt > 0 &&
           hasSlightSkew(problem.heatCase) &&
           std::ranges::all_of(problem.boundaries.faces(), isEven) &&
           (isHardlyDriven(study) || (holdsDrive(problem) && resolvesHeldWalls(study)));
}

/// Whether the faces may melt the sample of themselves, far from the beam.
bool mayMeltAtFaces(const HeatProblem &problem)
{
    constexpr double nearShare =
        0.9; // Of the rise that melts: the rest may come from a faint wake.
    const double near = nearShare * problem.riseToMelt;
    const auto isHot = [&](const FaceMap &map) {
        const Exposure &exposure = map.at(0, 0);
        return exposure.heatFlux > 0 || exposure.heldRise.value_or(exposure.ambientRise) > near;
    };
    return std::ranges::any_of(problem.boundaries.faces(), isHot) &&
           FaintDrive(problem).change() > near;
}

/// Light that goes in about as deep as its heat leaves a zone that is part molten all through. What
/// latent heat adds is then most of the field, and meshes do better.
bool mayBeMushy(const HeatProblem &problem)
{
    constexpr double mostSkins = 0.3;
    const Beam &beam = problem.heatCase.beams.front();
    const double skin = std::sqrt(meltDiffusivityOf(problem) * dwellOf(problem));
    return std::ranges::any_of(
        crossLayers(problem.heatCase, beam), [&](const LayerCrossing &crossing) {
            const Layer &layer = problem.heatCase.layers[crossing.layer];
            return layer.material.latentHeat > 0 && crossing.heat() > beam.surfaceAbsorptance &&
                   crossing.penetration > mostSkins * std::min(skin, beam.radius.x);
        });
}

/// Whether each layer with latent heat begins well below its melting point.
bool hasSmoothFronts(const HeatProblem &problem)
{
    const MeltFronts fronts(problem);
    const std::vector<Layer> &layers = problem.heatCase.layers;
    for (int layer = 0; layer < std::ssize(layers); ++layer)
        if (layers[layer].material.latentHeat > 0 &&
            !(std::isfinite(meltingRiseOf(problem, layer)) && fronts.areSmoothIn(layer)))
            return false;
    return true;
}

/// The grids are read only at the times that their own strides end on. What a skipped pulse adds to
/// a probe with a radius is known only for a Gaussian beam, as is the error of a top hat's edge
/// only at points.
bool canBeRead(const HeatProblem &problem)
{
    const Case &heatCase = problem.heatCase;
    const Profile profile = heatCase.beams.front().profile;
    const bool readsSpots =
        profile == Profile::Gaussian || (profile != Profile::TopHat && !hasTrain(problem));
    return (readsSpots || !hasSpotProbe(heatCase)) && heatCase.measurements.empty() &&
           !heatCase.run.hasFrequencies();
}

} // namespace

bool isHardlyDriven(const Study &study)
{
    constexpr double faintShare = 0.2; // Of the tolerance: about what the grids leave of it.
    const FaintDrive drive(study.problem);
    const double tolerance = study.problem.heatCase.run.tolerance;
    return drive.change() <= faintShare * tolerance * study.heating.rise &&
           drive.missedShare() <= tolerance;
}

bool followsMelt(const Study &study)
{
    const HeatProblem &problem = study.problem;
    return problem.melts && conductsInProportion(problem.heatCase) && hasSmoothFronts(problem) &&
           TrackFrame::shapeFor(problem) && !mayMeltAtFaces(problem) && !mayBeMushy(problem) &&
           !heatsExitFace(problem.heatCase, problem.heatCase.beams.front());
}

bool mayWellMelt(const Study &study)
{
    constexpr double nearShare = 0.5; // The closed forms know no walls, and no way back.
    return study.pool || study.heating.rise >= nearShare * study.problem.riseToMelt;
}

bool fitsSpectralGrids(const Study &study)
{
    const HeatProblem &problem = study.problem;
    return study.approach == Approach::Implicit && !problem.isSettled() && !problem.heatCase.mesh &&
           isOneSuitedBeam(study) && canBeRead(problem) && isEvenSolid(study) &&
           !heatsHeldFace(problem);
}

} // namespace beamheat
