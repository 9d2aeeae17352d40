#include "heat/mesh/Footprint.h"

#include "light/Irradiance.h"

#include <numeric>

namespace beamheat {

Footprint footprintOn(const Grid &grid, const Beam &beam, const BeamPose &pose, bool precise)
{
    Footprint lit{std::vector<double>(grid.rows())};
    integrateFootprint(
        beam, pose, std::span(grid.mesh.radialFaces).subspan(grid.slab.first, grid.slab.count + 1),
        grid.mesh, precise, lit.shares);
    lit.landed = grid.ranks.sum(std::reduce(lit.shares.begin(), lit.shares.end()));
    // This mends only the quadrature's error: light that misses the face stays missed.
    if (lit.landed > 1 || landsWhole(beam, pose, grid.mesh)) {
        const double correction = 1 / lit.landed;
        for (double &share : lit.shares)
            share *= correction;
        lit.landed = 1;
    }
    return lit;
}

SourceField sourceFieldOn(const Grid &grid, const Beam &beam, const BeamPose &pose,
                          const DepthDeposit &deposit, bool precise)
{
    const auto footprintAt = [&](double depth) {
        return footprintOn(grid, beamAtDepth(beam, depth), pose, precise);
    };
    const std::array faces{0.0, grid.mesh.axialFaces.back()};
    const std::int64_t levels = std::ssize(deposit.heat);
    SourceField source{std::vector<double>(grid.rows() * levels),
                       footprintAt(faces[beam.face == Face::Back]).landed};
    for (int level = 0; level < levels; ++level) {
        const double heat = deposit.heat[level];
        if (heat == 0)
            continue;
        const Footprint lit = footprintAt(level < 2 ? faces[level] : grid.depth(level - 2));
        for (std::int64_t row = 0; row < grid.rows(); ++row)
            source.shares[row * levels + level] = heat * lit.shares[row];
        source.spilled += heat * (source.landed - lit.landed);
    }
    return source;
}

} // namespace beamheat
