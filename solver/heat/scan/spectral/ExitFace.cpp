#include "heat/scan/spectral/ExitFace.h"

#include "light/Absorption.h"

namespace beamheat {

Face exitFaceOf(const Beam &beam)
{
    return beam.face == Face::Front ? Face::Back : Face::Front;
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
