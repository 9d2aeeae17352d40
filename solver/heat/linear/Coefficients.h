#pragma once

#include "heat/mesh/Grid.h"

// The finite-volume coefficients of a mesh, in the records of compute/kernels/Layout.h.
namespace beamheat {

std::vector<double> ringRecords(const Mesh &mesh, Slab rings);
/// Of each θ mode on equal sectors, or of a grid of modes.
std::vector<double> equalTurns(const Grid &grid);
/// The records of this rank's rings, and the Sector arrays. `gradedTurns` are those of SectorModes.
std::vector<double> ringRecordsAndTurns(const Grid &grid,
                                        const std::vector<double> &gradedTurns = {});

/// The Slice arrays.
class SliceArrays
{
public:
    SliceArrays(const HeatProblem &problem, const Mesh &mesh);

    std::span<const double> operator[](int array) const;
    const std::vector<double> &all() const { return m_values; }

private:
    int m_slices;
    std::vector<double> m_values;
};

struct MediumRecords {
    std::vector<double> media;
    std::vector<double> knots;
};
MediumRecords mediumRecords(const HeatProblem &problem, const Mesh &mesh);

/// The enthalpy of a `rise`, as the kernels count it: see MediumSolidus.
double enthalpyAt(const Material &material, double initial, double rise);

/// The share of its latent heat that a material holds at this enthalpy, if it began as a solid.
/// Below zero and above one it goes on as a line.
double latentShareAt(const Material &material, double initial, double enthalpy);

/// The cooling of the faces, made uniform so that the operator separates.
struct UniformCooling {
    double front = 0; ///< From the cell's centre to the surroundings, W/(m² K).
    double back = 0;
    double bore = 0; ///< In the units of a ring's conductances.
    double rim = 0;
    bool isExact = true; ///< The faces are uniform already, at the initial temperature.
};

struct FaceRecords {
    std::vector<double> conditions;
    std::vector<double> conditionOfFace;
    UniformCooling cooling;
    /// Of each face cell to ground at the initial temperature, in a sector of the mean width.
    std::vector<double> conductances;
};
/// Collective.
FaceRecords faceRecords(const HeatProblem &problem, const Grid &grid, const SliceArrays &slices);

/// The highest rate at which a cell's heat leaves for its neighbours in the plane, at any
/// temperature.
double fastestRateInPlane(const HeatProblem &problem, const Grid &grid);

/// The longest forward Euler step in which no cell overshoots its neighbours, at any temperature.
double stableTimeStep(const HeatProblem &problem, const Mesh &mesh);

} // namespace beamheat
