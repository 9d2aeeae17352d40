#include "heat/scan/spectral/Origin.h"

#include "compute/Multiply.h"

#include <numeric>

namespace beamheat {
namespace {

/// A ring's mean is even in its radius. These weights of the first rings give the polynomial in
/// its square.
std::vector<double> evenWeightsAtZero(std::span<const double> radii)
{
    constexpr std::size_t count = 3; // The first is so near that more would add nothing.
    std::vector<double> weights(radii.size());
    const std::size_t used = std::min(count, radii.size());
    for (std::size_t own = 0; own < used; ++own) {
        weights[own] = 1;
        for (std::size_t other = 0; other < used; ++other)
            if (other != own)
                weights[own] /= 1 - std::pow(radii[own] / radii[other], 2);
    }
    return weights;
}

/// The smallest moves of the rings that raise the origin by one. The outermost may be held.
std::vector<double> movesToRaise(std::span<const double> inward)
{
    const std::span free = inward.first(inward.size() - 1);
    double gain = 0;
    for (const double weight : free)
        gain += std::abs(weight);
    std::vector<double> moves;
    moves.reserve(free.size());
    for (const double weight : free)
        moves.push_back(std::copysign(1 / gain, weight));
    return moves;
}

} // namespace

void closeAtOrigin(const SpectralGrid &grid, std::span<double> field)
{
    if (grid.rings.map().kind != AxisMap::Kind::FromAxis)
        return;
    const std::size_t through = grid.depths.size();
    const std::vector<double> &lengths = grid.angles.lengths;
    const double turn = std::reduce(lengths.begin(), lengths.end());
    const std::vector<double> inward = grid.rings.weightsAt(0.0);
    std::vector<double> weights = evenWeightsAtZero(grid.rings.nodes);
    weights.insert(weights.end(), inward.begin(), inward.end());

    // Of each spoke, and then of their mean: the even value at each depth, and the one reached.
    std::vector<double> ends(lengths.size() * 2 * through);
    std::vector<double> mean(2 * through);
    for (std::size_t angle = 0; angle < lengths.size(); ++angle) {
        double *own = &ends[angle * mean.size()];
        multiplyRows(2, grid.rings.size(), grid.depths.size(), weights.data(),
                     &field[angle * grid.section()], own);
        for (std::size_t n = 0; n < mean.size(); ++n)
            mean[n] += lengths[angle] / turn * own[n];
    }
    const double *meanReached = &mean[through];
    const std::vector<double> moves = movesToRaise(inward);
    for (std::size_t angle = 0; angle < lengths.size(); ++angle) {
        double *spoke = &field[angle * grid.section()];
        const double *reached = &ends[angle * mean.size() + through];
        for (std::size_t k = 0; k < through; ++k) // That ring holds next to no heat.
            spoke[k] += (meanReached[k] - reached[k]) / inward.front();
        for (std::size_t ring = 0; ring < moves.size(); ++ring)
            for (std::size_t k = 0; k < through; ++k)
                spoke[ring * through + k] += moves[ring] * (mean[k] - meanReached[k]);
    }
}

} // namespace beamheat
