#pragma once

#include "heat/mesh/Grading.h"
#include "heat/mesh/Pool.h"
#include "heat/physics/HeatProblem.h"

namespace beamheat {

/// What the physics asks of a mesh.
struct MeshNeeds {
    std::vector<Feature> radial;
    std::vector<double> radialBreaks; ///< Where the solution is not smooth: there must be a face.
    std::vector<std::vector<Feature>> axial; ///< Of each layer.
    std::vector<double> axialBreaks;
    double angularDensity = 0;         ///< Of equal sectors, per radian; zero when axisymmetric.
    std::vector<double> angularBreaks; ///< Where a face would be welcome.
    std::vector<Feature> angular;      ///< For graded sectors, in radians.
};

/// `shortest` is the shortest time from an edge of the power history to a report.
MeshNeeds findMeshNeeds(const HeatProblem &problem, double shortest,
                        const std::optional<Pool> &pool = {});

} // namespace beamheat
