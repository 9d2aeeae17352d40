#pragma once

#include "model/Case.h"

#include <functional>

namespace beamheat {

/// Something to resolve along one coordinate: cells are `core` wide over `place`, in the mesh's
/// unit of size, and grow with the distance from it.
struct Feature {
    Interval place;
    double core = 0;

    double density(double at) const; ///< Cells per length.
    bool operator==(const Feature &) const = default;
};

/// The soft maximum of the features' densities. It is smooth, as extrapolation needs.
double combinedDensity(const std::vector<Feature> &features, double at);

/// A stretch between two faces that every mesh has, with a smooth density of cells over it.
class GradedSegment
{
public:
    GradedSegment(Interval range, const std::function<double(double)> &density);

    /// The integral of the density.
    double weight() const { return m_weights.back(); }
    double baseCells(double resolution) const; ///< Its cells in a base mesh.
    /// Appends the faces of `cells` cells of equal weight, all but the first face.
    void appendFaces(int cells, std::vector<double> &faces) const;

private:
    std::vector<double> m_positions;
    std::vector<double> m_densities;
    std::vector<double> m_weights; ///< From the start to each position.
};

} // namespace beamheat
