#pragma once

#include "heat/mesh/Grid.h"

namespace beamheat {

/// A short pulse of a top hat leaves an edge that is far thinner than the cells of an off-axis
/// mesh. A probe near it is read across the jump on every mesh, so they may agree and all be off.
struct UnresolvedEdges {
    /// In pairs that are clear of an edge. The probe's true rise lies on the line through a pair's,
    /// or between two such lines.
    std::vector<Place> clear;
    std::vector<double> shares; ///< For each pair, the probe's place from the first to the second.
    double jump = 0;            ///< Nor is it off by more than this, in K.
};

/// They are none for any other probe.
UnresolvedEdges unresolvedEdgesAt(const HeatProblem &problem, const Mesh &mesh, const Place &probe,
                                  Instant time);

} // namespace beamheat
