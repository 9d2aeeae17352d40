#pragma once

#include "heat/time/Solution.h"

// Lagrange interpolation between nodes, one coordinate at a time. Cells and faces differ in their
// discretisation error, so a value on a face comes from that face alone and any other from cells
// alone; and no stencil reaches across a break of the mesh.
namespace beamheat {

struct Tap {
    int index = 0;
    double weight = 0;
    bool isOpposite = false; ///< A ring, taken on the far side of the axis.
};
using Taps = std::vector<Tap>;

/// Appends `tap`, or adds its weight to that of the same node.
void addTap(Taps &taps, const Tap &tap);

Taps radialTaps(const Grid &grid, double r, int points, bool mayUseWalls);
Taps angularTaps(const Grid &grid, double theta, int points);
Taps axialTaps(const Grid &grid, double z, int layer, int points);

/// The sector of a node that `ring` taps; on graded sectors, the nearest.
int sectorFor(const Grid &grid, const Tap &ring, int sector);
/// The sectors that give the value across the axis from `sector`.
Taps oppositeTaps(const Grid &grid, int sector);

struct Stencil;

/// The nodes of a stencil that this rank owns, and their weights.
struct WeightedNodes {
    std::vector<Node> nodes;
    std::vector<double> weights;

    void add(const Grid &grid, const Stencil &stencil, double factor = 1);
};

/// A weighted sum of nodes.
struct Stencil {
    Taps radial;
    Taps angular;
    Taps axial;
    WeightedNodes spot; ///< In place of the taps, for the mean over a spot.
};
Stencil stencilAt(const Grid &grid, const Place &place, int points);

/// Collective: the value of each stencil.
std::vector<double> evaluate(const Grid &grid, Solution &solution,
                             const std::vector<Stencil> &stencils);
std::vector<double> evaluate(const Grid &grid, Solution &solution,
                             std::span<const Stencil *const> stencils);

/// Collective: the value of each node.
std::vector<double> evaluate(const Grid &grid, Solution &solution, const std::vector<Node> &nodes);

} // namespace beamheat
