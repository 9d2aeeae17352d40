#pragma once

#include "heat/physics/HeatProblem.h"

namespace beamheat {

/// Richardson's extrapolation over the meshes of a pass. With c[l] the finest mesh's value less
/// mesh l's, the result is finest + Σ correction[l] c[l], and Σ discrepancy[l] c[l] is how far that
/// lies from the same extrapolation without the finest mesh.
struct Scheme {
    std::vector<int>
        multiples; ///< Of the base mesh, from the coarsest; one alone for a fixed mesh.
    std::vector<double> correction;
    std::vector<double> discrepancy;

    /// The error is a series in h^`order`.
    static Scheme richardson(std::vector<int> multiples, int order);
    static Scheme forProblem(const HeatProblem &problem, bool alignsAngularEdges);
    /// For a melting front, whose error is of first order and jumps from cell to cell: the finest
    /// mesh as it is, judged by its distance from the coarsest.
    Scheme withoutCorrection() const;

    int coarser() const { return static_cast<int>(multiples.size()) - 1; }
};

/// The largest discrepancies of a pass, and the error estimate that they give.
struct ErrorTally {
    double discrepancy = 0;
    double step = 0; ///< The largest difference between the two finest meshes.
    double uncorrectedDiscrepancy = 0;

    void add(double discrepancySeen, double stepSeen, bool corrected);
    double estimate() const;
    /// Where fronts melt. They leave a scatter, which the discrepancy holds twice as much of as the
    /// answer does, and which `estimate` would take for a low order.
    double estimateWithScatter() const;
};

} // namespace beamheat
