#pragma once

#include "heat/accuracy/Hierarchy.h"
#include "heat/scan/SpotScales.h"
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
    SpotResponse(const HeatProblem &problem, const SpotScales &scales, const Hierarchy &levels,
                 const std::vector<ReducedSolution *> &solutions, const std::vector<Place> &places);

    /// Rising. The first is not used.
    const std::vector<double> &rates() const { return m_rates; }
    int terms() const { return static_cast<int>(m_rates.size()); }

    /// The tabulated distances that give one in between.
    struct Blend {
        std::array<int, 4> rows{};
        std::array<double, 4> weights{};
    };
    /// `distance` must be within the sample.
    Blend blendAt(double distance) const;

    /// The sum of the first terms at a tabulated distance, with these `responses`.
    double sum(Table table, int depth, int row, std::span<const double> responses) const;
    /// The same between the distances.
    double sum(Table table, int depth, const Blend &blend, std::span<const double> responses) const;

private:
    /// From one tabulated distance to the next.
    struct Gap {
        std::array<double, 4> nodes; ///< Of its cubic.
        std::array<double, 4> scales;
    };

    void layDistances(const HeatProblem &problem, const SpotScales &scales);
    const double *rowOf(Table table, int depth, int row) const;

    double m_radius;
    std::vector<double> m_distances;
    std::vector<Gap> m_gaps;
    /// A search begins from equal steps in distance / (distance + radius), of which few hold a row.
    static constexpr int buckets = 2048;
    std::vector<int> m_gapOfBucket;
    std::vector<double> m_rates;
    std::array<std::vector<double>, 2> m_tables; ///< [depth][distance][term]
};

} // namespace beamheat
