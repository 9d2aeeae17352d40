#include "heat/scan/SpotResponse.h"

namespace beamheat {

SpotResponse::SpotResponse(const HeatProblem &problem, const Hierarchy &levels,
                           const std::vector<ReducedSolution *> &solutions,
                           const std::vector<Place> &places)
    : m_radius(problem.heatCase.beams.front().radius.x),
      // A cubic then follows a Gaussian to a fiftieth of the tolerance.
      m_spacing(0.35 * std::pow(problem.heatCase.run.tolerance, 0.25)),
      m_reach(problem.heatCase.sample.radius),
      m_distances(static_cast<int>(std::asinh(m_reach / m_radius) / m_spacing) + 3)
{
    std::vector<int> firstTerms(levels.size());
    for (int level = levels.size() - 1; level >= 0; --level) {
        m_termsOfRise = firstTerms[level] = terms();
        for (const ReducedModel::Mode &mode : solutions[level]->models().front().modes)
            m_rates.push_back(mode.rate);
    }
    for (const Table table : {Table::Rise, Table::Discrepancy}) {
        std::vector<double> &values = m_tables.at(static_cast<int>(table));
        values.resize(places.size() * m_distances * terms());
        double *row = values.data();
        for (Place place : places) {
            for (int n = 0; n < m_distances; ++n, row += terms()) {
                place.r = m_radius * std::sinh(n * m_spacing);
                if (place.r >= m_reach)
                    continue;
                const std::vector<WeightedNodes> sums =
                    table == Table::Rise ? levels.nodesOf(place) : levels.nodesOfDiscrepancy(place);
                for (int level = 0; level < levels.size(); ++level) {
                    const std::vector<double> rises =
                        solutions[level]->modeRises(0, sums[level].nodes, sums[level].weights);
                    row[0] += rises[0];
                    std::copy(rises.begin() + 1, rises.end(), row + firstTerms[level]);
                }
            }
        }
        levels.finestGrid().ranks.sum(values);
    }
}

std::optional<SpotResponse::Blend> SpotResponse::blendAt(double distance) const
{
    if (distance >= m_reach)
        return std::nullopt;
    const double position = std::asinh(distance / m_radius) / m_spacing;
    const auto below = static_cast<int>(position);
    const double t = position - below;
    // The response is even in the distance.
    return Blend{{std::abs(below - 1), below, below + 1, below + 2},
                 {-t * (t - 1) * (t - 2) / 6, (t + 1) * (t - 1) * (t - 2) / 2,
                  -(t + 1) * t * (t - 2) / 2, (t + 1) * t * (t - 1) / 6}};
}

double SpotResponse::sum(Table table, int depth, int row, const double *responses) const
{
    const double *weights = m_tables[static_cast<int>(table)].data() +
                            (std::int64_t{depth} * m_distances + row) * terms();
    const int count = table == Table::Rise ? m_termsOfRise : terms();
    double total = 0;
#pragma omp simd reduction(+ : total)
    for (int n = 0; n < count; ++n)
        total += weights[n] * responses[n];
    return total;
}

} // namespace beamheat
