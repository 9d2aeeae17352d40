#pragma once

#include "compute/Backend.h"

// How work is laid over the work items of an OpenCL device.
namespace beamheat {

/// Of one kernel on one device.
struct GroupLimits {
    bool wide = false;      ///< See LaneLayout. Otherwise a group is one item.
    std::int64_t units = 1; ///< The device's compute units.
    std::int64_t items = 1; ///< The most in a group, each way and in all.

    std::int64_t mostGroups() const;
};

/// A group has `lanes` items in dimension 0 and `tiers` in dimension 1, along which groups follow
/// each other.
struct LaunchShape {
    std::int64_t lanes = 1;
    std::int64_t tiers = 1;
    std::int64_t groups = 1;

    std::int64_t items() const { return lanes * tiers * groups; }
};

/// In a large wide product, a work item keeps this many rows and columns of sums in registers.
constexpr int productBlock = 4;

/// The most items that a group of the wide program is compiled for, within a device's own limit
/// and its local memory.
std::int64_t groupSizeWithin(std::int64_t mostItems, std::int64_t localValues);

/// A tier for each row, with as many lanes as the row is long, so that short rows leave none idle.
LaunchShape shapeForRows(const GroupLimits &limits, Work work);

/// For RingScan.cl: the rings are cut into as many segments as it takes to fill the device.
LaunchShape shapeForRings(const GroupLimits &limits, std::int64_t modes, std::int64_t rings);

/// What a matrix product writes.
struct ProductSize {
    std::int64_t batches = 1;
    std::int64_t rows = 0;
    std::int64_t columns = 0;
};

/// Whether a product still fills the device when each item takes a `productBlock`.
bool paysInBlocks(const GroupLimits &limits, ProductSize size);
LaunchShape shapeForProduct(const GroupLimits &limits, ProductSize size, int block);

} // namespace beamheat
