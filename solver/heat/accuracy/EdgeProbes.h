#pragma once

#include "heat/mesh/Grid.h"

namespace beamheat {

/// A short pulse of a top hat leaves an edge that is far thinner than the cells of an off-axis
/// mesh. A probe that close to it reads about half of the jump on every mesh, so they agree and may
/// all be off. Its true rise lies between those at these places, on either side of the edge. There
/// are none for any other probe. `shortest` is that of the Timeline.
std::vector<Place> placesAcrossEdge(const HeatProblem &problem, const Mesh &mesh,
                                    const Place &probe, double time, double shortest);

} // namespace beamheat
