#pragma once

#include "heat/physics/HeatProblem.h"

// How far heat gets in a time.
namespace beamheat {

/// Along z.
double diffusivityAt(const Material &material, double temperature);

/// Infinite if the layer has no melting point, or begins above it.
double meltingRiseOf(const HeatProblem &problem, int layer);
/// The layer whose melt should matter most to the first beam: its main one, or else the first that
/// it meets with latent heat.
int meltingLayerOf(const HeatProblem &problem);
/// That one's at its melting point; for a film, that of the main layer.
double meltDiffusivityOf(const HeatProblem &problem);
/// That one's latent heat over the heat that takes it to its melting point; or zero.
double latentShareOf(const HeatProblem &problem);
/// That of steel, on which the cells and steps for a melt were chosen.
constexpr double usualLatentShare = 0.35;

/// Of all layers at the initial temperature, J/(m² K).
double capacityPerArea(const HeatProblem &problem);

/// At temperatures from `coldest` up, for one of the material's conductivities.
Interval diffusivityRange(const Material &material, const Curve &conductivity, double coldest);

/// The highest of those in any layer.
double mostDiffusivity(const Case &heatCase, Curve Material::*conductivity, double coldest);

/// The layer in which a beam's heat spreads: the first from the lit face that is no thin film.
int mainLayerOf(const Case &heatCase, const Beam &beam);
inline int mainLayerOf(const Case &heatCase)
{
    return mainLayerOf(heatCase, heatCase.beams.front());
}

/// The first layer's conductivity in the plane, over that along the axis.
double anisotropyOf(const HeatProblem &problem);
/// The range of its diffusivity along the axis.
Interval diffusivitiesOf(const HeatProblem &problem);

/// The least and the most that a layer's such ratio becomes at any temperature, over its initial
/// one.
Interval skewOf(const Case &heatCase);
/// Whether that is one, but for rounding. One potential then serves both directions.
bool conductsInProportion(const Case &heatCase);

/// About that in which the front or the back takes the heat out of the whole depth, where it cools
/// least.
double coolingTime(const HeatProblem &problem);

/// From the beam's centre, to where the heat that it has left has fallen by e to the `exponent`.
/// `spread` is the diffusivity in the plane, times the age of the oldest heat.
double reachFromCentre(const Beam &beam, double spread, double exponent);

/// From a point at that `radius` to the nearer wall. It is negative beyond one.
double clearanceAt(const Sample &sample, double radius);

/// Whether the rim and any bore are further than `reach` from all of the beam's track.
bool clearsWalls(const Beam &beam, const Sample &sample, double reach);

} // namespace beamheat
