#pragma once

#include "heat/accuracy/Hierarchy.h"
#include "heat/time/ReducedSolution.h"

namespace beamheat {

/// The response to a round spot at rest, in tables against the distance from it at a few depths. It
/// is a sum of terms: the first follows the power at once, and each other is a mode of one of the
/// meshes, which follows dy/dt = power - rate · y.
class SpotResponse
{
public:
    enum class Table { Rise, Discrepancy };

    /// Collective. `solutions` are those of `levels`; `places` give the depths.
    SpotResponse(const HeatProblem &problem, const Hierarchy &levels,
                 const std::vector<ReducedSolution *> &solutions, const std::vector<Place> &places);

    const std::vector<double> &rates() const { return m_rates; } ///< The first is not used.
    int terms() const { return static_cast<int>(m_rates.size()); }
    int distances() const { return m_distances; }

    /// The tabulated distances that give one in between; none if it is out of reach.
    struct Blend {
        std::array<int, 4> rows{};
        std::array<double, 4> weights{};
    };
    std::optional<Blend> blendAt(double distance) const;

    /// The sum of the terms at a tabulated distance, with these `responses`.
    double sum(Table table, int depth, int row, const double *responses) const;

private:
    double m_radius; ///< Distances are this times the sinh of multiples of `m_spacing`.
    double m_spacing;
    double m_reach;
    int m_distances;
    int m_termsOfRise = 1; ///< The coarsest mesh has no part in it.
    std::vector<double> m_rates{0};
    std::array<std::vector<double>, 2> m_tables; ///< [depth][distance][term]
};

} // namespace beamheat
