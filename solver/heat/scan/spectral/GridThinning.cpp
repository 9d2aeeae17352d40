#include "heat/scan/spectral/GridThinning.h"

#include "heat/scan/spectral/NodeCounts.h"

namespace beamheat {
namespace {

/// The counts of both levels along an axis, from the plan's.
std::array<int, 2> thinnedCounts(int axis, const AxisMap &map, std::array<int, 2> planned,
                                 double share)
{
    // Of the usual nodes. With fewer, the light itself could fall between them.
    constexpr double leastOfUsual = 0.45;
    const double least =
        std::max(share * planned.front(),
                 1.0 * SpectralAxis::nodesFor(map, leastOfUsual * nodesInUnit[axis]));
    return least < planned.front() ? countsOfLevels(axis, least) : planned;
}

} // namespace

std::array<GridLayout, 2> GridThinning::thinned(std::array<GridLayout, 2> levels) const
{
    auto &[coarse, fine] = levels;
    const auto found = m_needs.find(familyOf(fine, fine.origin));
    Shares shares = found == m_needs.end() ? Needs().settled : found->second.settled;
    // On fewer, a trail may come to be missed all at once. A patch can be laid again.
    constexpr double fewestAngles = 14;
    if (!fine.isPatch())
        shares[0] = std::max(shares[0], std::min(fewestAngles / coarse.counts[0], 1.0));
    for (GridLayout &layout : levels) {
        layout.planned = layout.counts;
        layout.thinning = shares;
    }
    for (const int axis : {0, 1}) {
        const std::array planned{coarse.counts[axis], fine.counts[axis]};
        std::tie(coarse.counts[axis], fine.counts[axis]) =
            std::tuple_cat(axis == 0 && coarse.isEven
                               ? countsOfEvenTurns(shares[0] * planned.front())
                               : thinnedCounts(axis, axis == 0 ? coarse.angles : coarse.rings,
                                               planned, shares[axis]));
    }
    coarse.counts[2] = fine.counts[2] = 0;
    for (std::size_t n = 0; n < coarse.strata.size(); ++n) {
        std::tie(coarse.strata[n].count, fine.strata[n].count) = std::tuple_cat(thinnedCounts(
            2, coarse.strata[n].map, {coarse.strata[n].count, fine.strata[n].count}, shares[2]));
        for (GridLayout &layout : levels)
            layout.counts[2] += layout.strata[n].count;
    }
    return levels;
}

void GridThinning::see(const SpectralGrid &fine, const std::array<double, 3> &missed)
{
    constexpr double order = 8; // That of a smooth field. At the corners of tables it is lower.
    constexpr double mostThinning = 0.77; // At one time.
    constexpr double leastShare = 0.55;
    // Shares come in steps, so that rounding does not move a count.
    constexpr double stepsInDoubling = 8;
    const GridSize &size = fine.size();
    std::optional<Shares> &seen = m_needs[familyOf(size, fine.origin)].seen;
    Shares shares = seen.value_or(Shares{});
    for (std::size_t axis = 0; axis < shares.size(); ++axis) {
        const double gain =
            std::max(std::pow(missed[axis] / m_aimedShare, 1 / order), mostThinning);
        const double share =
            size.thinning[axis] *
            std::exp2(std::ceil(stepsInDoubling * std::log2(gain)) / stepsInDoubling);
        shares[axis] = std::max(shares[axis], std::clamp(share, leastShare, 1.0));
    }
    seen = shares;
}

bool GridThinning::settle(GridUse use)
{
    bool hasChanged = false;
    for (auto &[family, needs] : m_needs) {
        if (family.use != use || !needs.seen)
            continue;
        hasChanged |= *needs.seen != needs.settled;
        needs = {*needs.seen};
    }
    return hasChanged;
}

bool GridThinning::mends(const SpectralGrid &fine, const std::array<double, 3> &missed)
{
    constexpr double alarmingExcess = 3; // A pulse may add as much again.
    Shares &settled = m_needs[familyOf(fine.size(), fine.origin)].settled;
    bool hasMended = false;
    for (std::size_t axis = 0; axis < missed.size(); ++axis) {
        if (missed[axis] > alarmingExcess * m_aimedShare && fine.size().thinning[axis] < 1) {
            settled[axis] = 1;
            hasMended = true;
        }
    }
    return hasMended;
}

GridThinning::Family GridThinning::familyOf(const GridSize &size, Point2 origin)
{
    return {size.use, origin == Point2{}, size.isEven};
}

} // namespace beamheat
