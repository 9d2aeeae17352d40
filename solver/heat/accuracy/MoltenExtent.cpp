#include "heat/accuracy/MoltenExtent.h"

#include "heat/physics/HeatReach.h"

#include <algorithm>

namespace beamheat {

double frontBetween(double excess, double next)
{
    return excess / (excess - next);
}

MoltenExtent moltenAlong(const std::vector<double> &positions, const std::vector<double> &excesses)
{
    MoltenExtent molten;
    for (std::size_t n = 0; n + 1 < positions.size(); ++n) {
        const double gap = positions[n + 1] - positions[n];
        const auto [low, high] = std::minmax(excesses[n], excesses[n + 1]);
        if (high > 0)
            molten.length += low > 0 ? gap : gap * frontBetween(high, low);
        if (high > 0 && low <= 0)
            molten.cell = std::max(molten.cell, gap);
    }
    return molten;
}

MoltenExtent MoltenLevel::widestCircle(const Sample &sample) const
{
    const auto circleAt = [&](Spot centre) {
        MoltenExtent nearest{HUGE_VAL};
        for (const auto &[spot, cell] : edge)
            nearest = std::min(nearest, {std::norm(spot - centre), cell});
        return MoltenExtent{
            2 * std::min(std::sqrt(nearest.length), clearanceAt(sample, std::abs(centre))),
            nearest.cell};
    };
    if (molten.empty())
        return {};
    // The best node is up to half a cell from the best centre, which small moves then find.
    constexpr int directions = 8;
    constexpr int moves = 24;
    constexpr double shrinking = 0.8;
    Spot centre = molten.front();
    MoltenExtent widest = circleAt(centre);
    const auto consider = [&](Spot other) {
        if (const MoltenExtent circle = circleAt(other); circle > widest)
            std::tie(centre, widest) = std::pair(other, circle);
    };
    std::ranges::for_each(molten, consider);
    double move = std::max(widest.length, 0.0) / 8;
    for (int n = 0; n < moves; ++n, move *= shrinking)
        for (int turn = 0; turn < directions; ++turn)
            consider(centre + std::polar(move, fullTurn * turn / directions));
    return widest;
}

} // namespace beamheat
