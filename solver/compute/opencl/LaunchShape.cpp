#include "compute/opencl/LaunchShape.h"

#include <algorithm>
#include <bit>

namespace beamheat {
namespace {

/// A GPU's compute unit needs about so many items to hide the time that memory takes.
constexpr std::int64_t itemsToFillAUnit = 1024;

std::int64_t partsOf(std::int64_t count, std::int64_t size)
{
    return (count + size - 1) / size;
}

/// The fewest lanes that cover `count` in as few turns as `most` do.
std::int64_t evenLanes(std::int64_t count, std::int64_t most)
{
    return partsOf(count, partsOf(count, most));
}

/// A group runs on one unit, so a small launch reaches more units in smaller groups.
std::int64_t itemsInGroup(const GroupLimits &limits, std::int64_t items)
{
    constexpr std::int64_t inLockstep = 64; // AMD's wavefront, and two of NVIDIA's warps.
    return std::min(limits.items, std::max(inLockstep, items / limits.units));
}

} // namespace

std::int64_t GroupLimits::mostGroups() const
{
    // Several for each unit even out their times. Beyond that the items loop.
    constexpr std::int64_t forWideUnit = 16;
    constexpr std::int64_t forCore = 4;
    return units * (wide ? forWideUnit : forCore);
}

std::int64_t groupSizeWithin(std::int64_t mostItems, std::int64_t localValues)
{
    constexpr std::int64_t usual = 256; // Larger groups only wait longer at barriers.
    // The strips of a product take the most. Half of the memory is left for a second group.
    constexpr std::int64_t valuesForItem = 2 * 2 * productBlock;
    const std::int64_t most = std::min({usual, mostItems, localValues / valuesForItem});
    return std::bit_floor<std::uint64_t>(std::max<std::int64_t>(most, 1));
}

LaunchShape shapeForRows(const GroupLimits &limits, Work work)
{
    if (!limits.wide || work.rows == 0) {
        constexpr std::int64_t valuesWorthACore = 4096;
        return {1, 1,
                std::min({work.rows, limits.mostGroups(), 1 + work.values / valuesWorthACore})};
    }
    const std::int64_t length = work.lanes > 0 ? work.lanes : work.values / work.rows;
    const std::int64_t lanes = evenLanes(std::max<std::int64_t>(length, 1), limits.items);
    const std::int64_t tiers =
        std::clamp<std::int64_t>(itemsInGroup(limits, work.rows * lanes) / lanes, 1, work.rows);
    return {lanes, tiers, std::min(partsOf(work.rows, tiers), limits.mostGroups())};
}

LaunchShape shapeForRings(const GroupLimits &limits, std::int64_t modes, std::int64_t rings)
{
    constexpr std::int64_t valuesInOneRead = 4; // Memory is read in pieces of 32 bytes at least.
    const std::int64_t fewestLanes = std::min({valuesInOneRead, modes, limits.items});
    const std::int64_t tiers = std::clamp<std::int64_t>(
        limits.units * itemsToFillAUnit / modes, 1, std::min(rings, limits.items / fewestLanes));
    const std::int64_t lanes =
        std::clamp(itemsInGroup(limits, modes * tiers) / tiers, fewestLanes, modes);
    return {lanes, tiers, std::min(partsOf(modes, lanes), limits.mostGroups())};
}

bool paysInBlocks(const GroupLimits &limits, ProductSize size)
{
    constexpr std::int64_t fewestColumns = 32; // A shorter sum waits for memory in any case.
    const std::int64_t values = size.batches * size.rows * size.columns;
    // A block's sums are independent, so fewer items hide as much.
    return limits.wide && size.columns >= fewestColumns &&
           values / productBlock >= limits.units * itemsToFillAUnit;
}

LaunchShape shapeForProduct(const GroupLimits &limits, ProductSize size, int block)
{
    if (!limits.wide) // An item takes four rows at a time.
        return shapeForRows(limits, {size.batches * partsOf(size.rows, 4),
                                     4 * size.batches * size.rows * size.columns});
    constexpr std::int64_t squareTile = 16; // Reads the least for the sums of a full group.
    const std::int64_t across = partsOf(size.columns, block);
    const std::int64_t down = partsOf(size.rows, block);
    const std::int64_t lanes = evenLanes(across, std::min(squareTile, limits.items));
    const std::int64_t tiers =
        evenLanes(down, itemsInGroup(limits, size.batches * down * across) / lanes);
    const std::int64_t tiles = size.batches * partsOf(down, tiers) * partsOf(across, lanes);
    return {lanes, tiers, std::min(tiles, limits.mostGroups())};
}

} // namespace beamheat
