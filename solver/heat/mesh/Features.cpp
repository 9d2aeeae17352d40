#include "heat/mesh/Features.h"

#include "heat/mesh/FeatureList.h"
#include "light/BeamMotion.h"

namespace beamheat {
namespace {

void addPoolAcross(FeatureList &list, const Pool &pool)
{
    constexpr double coresAcross = 4.5;
    constexpr double leastRadii = 0.15; // A smaller pool has little latent heat to scatter.
    const Case &heatCase = list.heatCase;
    const double half = pool.width / 2;
    for (const Beam &beam : heatCase.beams) {
        if (!list.problem.lands(beam))
            continue;
        const double core = std::max(pool.width / coresAcross, leastRadii * detailSize(beam));
        const Interval offsets = offsetRange(beam);
        list.addRadial({std::max(offsets.from - half, 0.0), offsets.to + half}, core);
        if (isCentred(beam))
            continue;
        for (const auto &[angle, offset] :
             trackOf(beam, heatCase.sample.spin, heatCase.run.duration, pool.width)) {
            const double flank = half < offset ? std::asin(half / offset) : fullTurn / 2;
            list.addAngular({angle.from - flank, angle.to + flank}, std::max(offset, half) / core);
        }
    }
}

/// The numbers are empirical.
void addPoolFeatures(FeatureList &list, const Pool &pool)
{
    // Under a dish the front lies flat, and it is its depth that the cells must follow.
    constexpr double mostOfThickness = 0.7;
    constexpr double leastRadii = 1.1;
    const std::vector<Layer> &layers = list.heatCase.layers;
    const bool isDish =
        pool.depth < mostOfThickness * list.problem.thickness() &&
        std::ranges::all_of(
            list.heatCase.beams,
            [&](const Beam &beam) { return pool.width > leastRadii * detailSize(beam); });
    const double coresInDepth = isDish ? 8 : 2.5;
    if (!isDish)
        addPoolAcross(list, pool);
    for (std::size_t layer = 0; layer < layers.size(); ++layer)
        if (layers[layer].material.latentHeat > 0)
            list.needs.axial[layer].push_back(
                {{pool.z - pool.depth, pool.z + pool.depth}, pool.depth / coresInDepth});
}

} // namespace

MeshNeeds findMeshNeeds(const HeatProblem &problem, double shortest,
                        const std::optional<Pool> &pool)
{
    FeatureList list(problem, shortest);
    // Around a bore the field goes as ln r, so cells stay at half of their distance from the axis.
    if (const double bore = problem.heatCase.sample.boreRadius; bore > 0)
        list.addRadial({0, 0}, bore / 2);
    for (const Beam &beam : problem.heatCase.beams)
        if (problem.lands(beam))
            addBeamFeatures(list, beam);
    for (const Defect &defect : problem.heatCase.defects)
        if (const Beam disc = defectAsBeam(defect, problem.heatCase.sample); problem.lands(disc))
            addBeamFeatures(list, disc);
    addBoundaryFeatures(list);
    if (pool)
        addPoolFeatures(list, *pool);
    if (problem.axisymmetric)
        list.needs.angularDensity = 0;
    return list.needs;
}

} // namespace beamheat
