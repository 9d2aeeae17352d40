#include "heat/linear/LossShares.h"

#include <numeric>

namespace beamheat {

LossShares::LossShares(const HeatProblem &problem, const Grid &grid)
    : m_imposed(problem.heatCase.boundaries.size())
{
    const Mesh &mesh = grid.mesh;
    const auto angleOf = [&](std::int64_t sector) {
        return Interval{mesh.angularFace(sector), mesh.angularFace(sector + 1)};
    };
    std::int64_t cell = 0;
    for (const Face face : {Face::Front, Face::Back}) {
        for (std::int64_t row = 0; row < grid.rows(); ++row, ++cell) {
            const double *radii = &mesh.radialFaces[grid.slab.first + row / mesh.sectors];
            const Interval angle = angleOf(row % mesh.sectors);
            add(problem.boundaries[face], cell, {radii[0], radii[1]}, angle,
                (angle.to - angle.from) * (radii[1] - radii[0]) * (radii[1] + radii[0]) / 2);
        }
    }
    for (const Face wall : {Face::Bore, Face::Rim}) {
        const bool isRim = wall == Face::Rim;
        const bool isOwn = isRim ? grid.ownsLastRing() : grid.hasBore() && grid.ownsFirstRing();
        const double radius = isRim ? mesh.radialFaces.back() : mesh.radialFaces.front();
        for (std::int64_t n = 0; isOwn && n < grid.ringSize(); ++n) {
            const double *depths = &mesh.axialFaces[n % mesh.slices()];
            const Interval angle = angleOf(n / mesh.slices());
            add(problem.boundaries[wall], cell + n, {depths[0], depths[1]}, angle,
                (angle.to - angle.from) * radius * (depths[1] - depths[0]));
        }
        cell += grid.ringSize();
    }
}

/// A cell that several boundaries share loses transfer · rise − inflow through each. Where one of
/// them is held, that takes all but the others' inflows.
void LossShares::add(const FaceMap &map, std::int64_t cell, Interval along, Interval angle,
                     double area)
{
    const std::vector<FaceMap::Part> parts = map.partsOf(along, angle);
    const bool isHeld = std::ranges::any_of(
        parts, [](const FaceMap::Part &part) { return part.exposure->heldRise.has_value(); });
    const auto weightOf = [&](const FaceMap::Part &part) {
        return part.share * (isHeld ? part.exposure->heldRise ? 1 : 0 : part.exposure->transfer);
    };
    double weights = 0;
    double inflow = 0;
    for (const FaceMap::Part &part : parts) {
        weights += weightOf(part);
        inflow += area * part.share * part.exposure->inflow;
    }
    for (const FaceMap::Part &part : parts) {
        if (part.owner == FaceCover::uncovered)
            continue;
        const double share = weights > 0 ? weightOf(part) / weights : 0;
        m_imposed[part.owner] += share * inflow - area * part.share * part.exposure->inflow;
        if (Run *last = m_runs.empty() ? nullptr : &m_runs.back();
            last && last->first + last->count == cell && last->boundary == part.owner &&
            last->share == share)
            ++last->count;
        else
            m_runs.push_back({cell, 1, part.owner, share});
    }
}

std::vector<double> LossShares::apportion(std::span<const double> losses, double drive) const
{
    std::vector<double> sums = m_imposed;
    for (double &sum : sums)
        sum *= drive;
    for (const Run &run : m_runs) {
        const std::span<const double> cells = losses.subspan(run.first, run.count);
        sums[run.boundary] += run.share * std::reduce(cells.begin(), cells.end());
    }
    return sums;
}

} // namespace beamheat
