#pragma once

#include "heat/mesh/Grid.h"

namespace beamheat {

/// A short pulse of a top hat leaves an edge that is far thinner than the cells of an off-axis
/// mesh. A probe that close to it reads about half of the jump on every mesh, so they agree and may
/// all be off.
struct UnresolvedEdges {
    std::vector<Place> across; ///< The probe's true rise lies between those there.
    double jump = 0;           ///< Nor is it off by more than this, in K.
};

/// They are none for any other probe.
UnresolvedEdges unresolvedEdgesAt(const HeatProblem &problem, const Mesh &mesh, const Place &probe,
                                  Instant time);

} // namespace beamheat
