#include "heat/scan/spectral/AxisDeposit.h"

#include "compute/Multiply.h"

#include <numeric>

namespace beamheat {
namespace {

/// The heat at each node stands for its whole length. A slice about it would not do: in the skin of
/// a short pulse, its faces may differ only in their last digits.
std::vector<double> sampledHeat(const HeatProblem &problem, int layer, const SpectralAxis &depths)
{
    const Case &heatCase = problem.heatCase;
    std::vector<double> shares(depths.size());
    for (const LayerCrossing &crossing : crossLayers(heatCase, heatCase.beams.front()))
        for (int n = 0; crossing.layer == layer && n < depths.size(); ++n)
            shares[n] += crossing.heatPerDepth(depths.nodes[n]) * depths.lengths[n];
    return shares;
}

/// Thin slices give their heat to the nodes, by the weights at their middles.
std::vector<double> projectedHeat(const HeatProblem &problem, int layer, const SpectralAxis &depths)
{
    constexpr int slicesForNode = 48;
    const int slices = slicesForNode * depths.size();
    const AxisMap &map = depths.map();
    const auto faceAt = [&](double slice) { // They crowd at the ends, as the nodes do.
        return map.placeAt(map.units() * std::pow(std::sin(fullTurn / 4 * slice / slices), 2));
    };
    std::vector<double> faces;
    std::vector<double> middles;
    for (int n = 0; n < slices; ++n) {
        if (n > 0)
            faces.push_back(faceAt(n));
        middles.push_back(faceAt(n + 0.5));
    }
    std::vector<double> shares(depths.size());
    multiplyRows(1, slices, depths.size(),
                 &depositBetween(problem, layer, faces).heat[facesOfDeposit + layer],
                 depths.weightsAt(middles).data(), shares.data());
    return shares;
}

} // namespace

DepthDeposit depositBetween(const HeatProblem &problem, int layer, const std::vector<double> &faces)
{
    Mesh mesh{.radialFaces = {0, problem.heatCase.sample.radius}};
    for (int n = 0; n + 1 < std::ssize(problem.depths); ++n) {
        if (n > 0)
            mesh.contacts.push_back(static_cast<int>(mesh.axialFaces.size()));
        mesh.axialFaces.push_back(problem.depths[n]);
        if (n == layer)
            mesh.axialFaces.insert(mesh.axialFaces.end(), faces.begin(), faces.end());
    }
    mesh.axialFaces.push_back(problem.thickness());
    return depositInDepth(problem.heatCase, problem.heatCase.beams.front(), mesh);
}

DepthDeposit depositOnAxis(const HeatProblem &problem, const DepthAxis &depths)
{
    DepthDeposit deposit = depositBetween(problem, 0, {});
    std::vector<double> all;
    for (const DepthAxis::Part &part : depths.parts) {
        const double inDepth = deposit.heat[facesOfDeposit + part.layer];
        std::vector<double> shares = sampledHeat(problem, part.layer, part.axis);
        // Sampling is the better where the nodes resolve the light: a projection's error falls on
        // the thinnest of them too. Where they do not, the samples miss their sum by more than
        // this.
        constexpr double resolvedShare = 0.01;
        const double sum = std::reduce(shares.begin(), shares.end());
        if (std::abs(sum - inDepth) > resolvedShare * inDepth)
            shares = projectedHeat(problem, part.layer, part.axis);
        else if (sum > 0)
            for (double &share : shares)
                share *= inDepth / sum;
        all.insert(all.end(), shares.begin(), shares.end());
    }
    all.front() += deposit.heat[0];
    all.back() += deposit.heat[1];
    deposit.heat = all;
    return deposit;
}

} // namespace beamheat
