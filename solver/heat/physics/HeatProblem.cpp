#include "heat/physics/HeatProblem.h"

#include "light/BeamMotion.h"
#include "light/Irradiance.h"

namespace beamheat {

HeatProblem::HeatProblem(const Case &given)
    : heatCase(given), boundaries(given), roughEdges(given, boundaries), depths(layerDepths(given)),
      spots(spotsOf(given)), absorptionVaries(lightFollowsTemperature(given))
{
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const bool transient = !given.run.steady;
    for (const Layer &layer : given.layers) {
        const Material &material = layer.material;
        melts |= transient && material.latentHeat > 0;
        conductivityVaries |=
            !material.conductivity.isConstant() || !material.conductivityInPlane.isConstant();
        varies |= melts || conductivityVaries || (transient && !material.specificHeat.isConstant());
    }

    for (int layer = 0; layer < std::ssize(given.layers); ++layer)
        riseToMelt = std::min(riseToMelt, riseToMeltIn(layer));

    moves = hasMovingBeam(given);
    separable = isSeparable(given);
    axisymmetric = true;
    oneDimensional = true;
    for (const Beam &beam : given.beams) {
        histories.emplace_back(beam);

        const bool isEven = !lands(beam) || floodsFace(beam, given.sample);
        axisymmetric &= isEven || isCentred(beam);
        oneDimensional &= isEven;
        riseBounds.to = infinity;
    }
    if (conductivityVaries)
        for (const Layer &layer : given.layers)
            potentials.emplace_back(layer.material.conductivityInPlane, initial());
    for (const Defect &defect : given.defects) {
        axisymmetric &= defect.position == Point2{};
        oneDimensional = false;
    }
    for (const BoundaryEdge &edge : boundaries.edges()) {
        axisymmetric &= !edge.isAngular;
        oneDimensional &= edge.isCorner;
    }
    for (const FaceMap &map : boundaries.faces()) {
        for (const Exposure &exposure : map.exposures()) {
            radiates |= exposure.radiation > 0;
            driven |= exposure.drives();
            heldStep |= !isSettled() && exposure.heldRise.value_or(0) != 0;
            oneDimensional &= !map.isWall() || exposure.insulates();
            const double pull = exposure.heldRise.value_or(exposure.ambientRise);
            riseBounds = {exposure.heatFlux < 0 ? -infinity : std::min(riseBounds.from, pull),
                          exposure.heatFlux > 0 ? infinity : std::max(riseBounds.to, pull)};
        }
    }
}

double HeatProblem::riseToMeltIn(int layer) const
{
    constexpr double nearShare = 0.99;
    const Material &material = heatCase.layers[layer].material;
    return melts && material.latentHeat > 0
               ? nearShare * std::abs(*material.meltingPoint - initial())
               : std::numeric_limits<double>::infinity();
}

bool HeatProblem::hasManyPulses() const
{
    constexpr std::int64_t fewPulses = 10; // None of these is skipped.
    return std::ranges::any_of(histories, [&](const PowerHistory &history) {
        return history.isPulsed() && history.pulsesBegun({heatCase.run.duration}) > fewPulses;
    });
}

double HeatProblem::areaOf(Face face) const
{
    const Sample &sample = heatCase.sample;
    if (isFlat(face))
        return fullTurn / 2 *
               (sample.radius * sample.radius - sample.boreRadius * sample.boreRadius);
    return fullTurn * (face == Face::Rim ? sample.radius : sample.boreRadius) * thickness();
}

} // namespace beamheat
