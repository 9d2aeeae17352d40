#include "heat/scan/SpotResponse.h"

#include <numeric>

namespace beamheat {
namespace {

/// For each of a cubic's nodes, the product of the distances from the other three.
std::array<double, 4> productsOfOthers(const std::array<double, 4> &nodes, double x)
{
    const std::array gaps{x - nodes[0], x - nodes[1], x - nodes[2], x - nodes[3]};
    const double early = gaps[0] * gaps[1];
    const double late = gaps[2] * gaps[3];
    return {gaps[1] * late, gaps[0] * late, early * gaps[3], early * gaps[2]};
}

} // namespace

SpotResponse::SpotResponse(const HeatProblem &problem, const SpotScales &scales,
                           const Hierarchy &levels, const std::vector<ReducedSolution *> &solutions,
                           const std::vector<Place> &places)
    : m_radius(problem.heatCase.beams.front().radius.x)
{
    layDistances(problem, scales);
    std::vector<double> rates;
    for (const ReducedSolution *solution : solutions)
        for (const ReducedModel::Mode &mode : solution->models().front().modes)
            rates.push_back(mode.rate);
    std::vector<int> modeOfTerm(rates.size());
    std::iota(modeOfTerm.begin(), modeOfTerm.end(), 0);
    std::ranges::stable_sort(modeOfTerm, {}, [&](int mode) { return rates[mode]; });
    m_rates = {0};
    for (const int mode : modeOfTerm)
        m_rates.push_back(rates[mode]);

    for (const Table table : {Table::Rise, Table::Discrepancy}) {
        std::vector<double> &values = m_tables.at(static_cast<int>(table));
        values.reserve(places.size() * m_distances.size() * terms());
        for (Place place : places) {
            for (const double distance : m_distances) {
                place.r = std::min(distance, problem.heatCase.sample.radius);
                const std::vector<WeightedNodes> sums =
                    table == Table::Rise ? levels.nodesOf(place) : levels.nodesOfDiscrepancy(place);
                std::vector<double> ofModes;
                values.push_back(0);
                for (int level = 0; level < levels.size(); ++level) {
                    const std::vector<double> rises =
                        solutions[level]->modeRises(0, sums[level].nodes, sums[level].weights);
                    values.back() += rises[0];
                    ofModes.insert(ofModes.end(), rises.begin() + 1, rises.end());
                }
                for (const int mode : modeOfTerm)
                    values.push_back(ofModes[mode]);
            }
        }
        levels.finestGrid().ranks.sum(values);
    }
}

void SpotResponse::layDistances(const HeatProblem &problem, const SpotScales &scales)
{
    // A cubic then follows a Gaussian to a fiftieth of the tolerance.
    const double spacing = 0.35 * std::pow(problem.heatCase.run.tolerance, 0.25);
    constexpr double edgeShare = 1.5; // An edge is smooth over about its distance.
    m_distances = {0};
    for (int beyond = 0; beyond < 3;) {
        const double last = m_distances.back();
        const double byEdge = scales.hasEdge()
                                  ? std::hypot(scales.detailAfter(0), edgeShare * (last - m_radius))
                                  : HUGE_VAL;
        m_distances.push_back(last + spacing * std::min(std::hypot(m_radius, last), byEdge));
        beyond += m_distances.back() > problem.heatCase.sample.radius ? 1 : 0;
    }
    for (std::size_t n = 0; n + 2 < m_distances.size(); ++n) {
        // The response is even in the distance.
        Gap gap{{n == 0 ? -m_distances[1] : m_distances[n - 1], m_distances[n], m_distances[n + 1],
                 m_distances[n + 2]}};
        for (std::size_t node = 0; node < gap.nodes.size(); ++node)
            gap.scales[node] = 1 / productsOfOthers(gap.nodes, gap.nodes[node])[node];
        m_gaps.push_back(gap);
    }
    for (int bucket = 0; bucket <= buckets; ++bucket) {
        const double first = bucket < buckets ? m_radius * bucket / (buckets - bucket) : HUGE_VAL;
        m_gapOfBucket.push_back(
            static_cast<int>(std::upper_bound(m_distances.begin(), m_distances.end() - 2, first) -
                             m_distances.begin() - 1));
    }
}

SpotResponse::Blend SpotResponse::blendAt(double distance) const
{
    const auto bucket = static_cast<int>(buckets * distance / (distance + m_radius));
    const auto below = static_cast<int>(
        std::upper_bound(m_distances.begin() + m_gapOfBucket[bucket] + 1,
                         m_distances.begin() + m_gapOfBucket[bucket + 1] + 1, distance) -
        m_distances.begin() - 1);
    const Gap &gap = m_gaps[below];
    Blend blend{{std::abs(below - 1), below, below + 1, below + 2},
                productsOfOthers(gap.nodes, distance)};
    std::ranges::transform(blend.weights, gap.scales, blend.weights.begin(), std::multiplies());
    return blend;
}

const double *SpotResponse::rowOf(Table table, int depth, int row) const
{
    return m_tables[static_cast<int>(table)].data() +
           (depth * std::ssize(m_distances) + row) * terms();
}

double SpotResponse::sum(Table table, int depth, int row, std::span<const double> responses) const
{
    const double *weights = rowOf(table, depth, row);
    const double *values = responses.data();
    double total = 0;
#pragma omp simd reduction(+ : total)
    for (std::size_t n = 0; n < responses.size(); ++n)
        total += weights[n] * values[n];
    return total;
}

double SpotResponse::sum(Table table, int depth, const Blend &blend,
                         std::span<const double> responses) const
{
    const double *a = rowOf(table, depth, blend.rows[0]);
    const double *b = rowOf(table, depth, blend.rows[1]);
    const double *c = b + terms();
    const double *d = c + terms();
    const double *values = responses.data();
    const std::array<double, 4> weights = blend.weights;
    double total = 0;
#pragma omp simd reduction(+ : total)
    for (std::size_t n = 0; n < responses.size(); ++n)
        total += values[n] * ((weights[0] * a[n] + weights[1] * b[n]) +
                              (weights[2] * c[n] + weights[3] * d[n]));
    return total;
}

} // namespace beamheat
