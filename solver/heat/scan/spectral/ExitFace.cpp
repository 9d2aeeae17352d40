#include "heat/scan/spectral/ExitFace.h"

#include "light/Absorption.h"

namespace beamheat {

Face exitFaceOf(const Beam &beam)
{
    return beam.face == Face::Front ? Face::Back : Face::Front;
}

bool heatsExitFace(const Case &heatCase)
{
    // Of the other heat. A skin may be ten million times as thin as the depth that holds that.
    constexpr double faintShare = 1e-12;
    const Beam &beam = heatCase.beams.front();
    return beam.exitAbsorptance > 0 &&
           flowOf(heatCase, beam).atExit >
               faintShare * heatShare(beam, crossLayers(heatCase, beam));
}

bool lightEndsOnHeldFace(const HeatProblem &problem)
{
    constexpr double faintShare = 0.1; // Of the tolerance.
    const Case &heatCase = problem.heatCase;
    const Beam &beam = heatCase.beams.front();
    const LayerCrossing last = crossLayers(heatCase, beam).at(heatCase.layers.size() - 1);
    return last.heats() && last.heat() > 0 && last.passing > faintShare * heatCase.run.tolerance &&
           problem.boundaries[exitFaceOf(beam)].at(0, 0).heldRise;
}

} // namespace beamheat
