#include "heat/scan/spectral/LatentFronts.h"

namespace beamheat {

LatentFronts::LatentFronts(const LatentGrid &grid)
    : m_grid(grid), m_below(grid.size()), m_middle(grid.size(), 0.5)
{
    grid.forEachNode(
        [&](int n, std::array<int, 3> node) { m_below[n] = grid.partOf(node[2]).leastSpread; });
    m_above = m_below;
}

void LatentFronts::spread(const LatentField &last, std::span<const double> solid)
{
    const auto set = [&](int n, const SpreadFront &front) {
        m_below[n] = front.below;
        m_above[n] = front.above;
        m_middle[n] = front.middle;
    };
    for (const auto &[n, part] : m_warm)
        set(n, {part->leastSpread, part->leastSpread, 0.5});
    m_warm.clear();
    m_grid.forEachRun([&](const LatentGrid::Part &part, int first, int end) {
        if (part.latent == 0)
            return;
        constexpr double coldShare = 0.4; // Of the melting point's potential. No hat reaches it.
        const double melting = part.melting;
        for (int n = first; n < end; ++n) {
            if (std::max(last.excess[n] + melting, solid[n]) < coldShare * melting)
                continue;
            set(n, frontAt(n, part, last, solid));
            m_warm.emplace_back(n, &part);
        }
    });
}

SpreadFront LatentFronts::frontAt(int n, const LatentGrid::Part &part, const LatentField &last,
                                  std::span<const double> solid) const
{
    const LatentGrid &grid = m_grid;
    const std::vector<double> &excess = last.excess;
    const std::array strides{grid.plane(), grid.depths.size(), 1};
    const std::array node{n / strides[0], n % strides[0] / strides[1], n % strides[1] - part.first};
    const std::array sizes{grid.behind.size(), grid.aside.size(), part.count};
    const double least = part.leastSpread * part.leastSpread;
    SpreadFront squares{least, least, least / 2};
    double weights = least;
    for (std::size_t axis = 0; axis < node.size(); ++axis) {
        // Beyond a face, a contact or a mirror plane stands the image of the node within.
        const bool isFirst = node[axis] == 0;
        const bool isLast = node[axis] + 1 == sizes[axis];
        // Well beyond a wall there is no field. The fall to that would spread melt where none is.
        const auto excessAt = [&](int way) {
            const int other = n + way * strides[axis];
            constexpr double ofTables = 1e-5; // A zero that has passed through them is within this.
            const double field = std::min(std::abs(last.solid[other]), std::abs(solid[other]));
            const bool isVoid = axis < 2 && field < ofTables * part.melting;
            return excess[isVoid ? n : other];
        };
        const auto [low, high] =
            std::minmax({excessAt(isFirst ? 1 : -1), excessAt(isLast ? -1 : 1)});
        const double below = std::pow(std::max(excess[n] - low, 0.0), 2);
        const double above = std::pow(std::max(high - excess[n], 0.0), 2);
        squares.below += below;
        squares.above += above;
        squares.middle += isFirst || isLast ? above : (above + below) / 2;
        weights += above + below;
    }
    // Melt under a heated face has the gradient that its light makes without latent heat.
    if (const int within = node[2] == 0 ? n + 1 : n - 1; node[2] == 0 || node[2] + 1 == sizes[2])
        squares.above += std::pow(std::max(solid[n] - solid[within], 0.0), 2);
    return {std::sqrt(squares.below), std::sqrt(squares.above), squares.middle / weights};
}

} // namespace beamheat
