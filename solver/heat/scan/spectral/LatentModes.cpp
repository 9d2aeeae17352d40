#include "heat/scan/spectral/LatentModes.h"

#include "compute/Multiply.h"
#include "compute/cpu/Processors.h"
#include "heat/scan/spectral/GridModes.h"

namespace beamheat {
namespace {

/// With what its two `faces` lose at the initial temperature.
Eigenpairs modesOfChain(const HeatProblem &problem, const LatentGrid &grid, const LatentAxis &axis,
                        std::span<const double> masses, std::array<Face, 2> faces)
{
    const std::size_t count = axis.size();
    const auto rootOfRate = [&](Face face, double link) {
        return grid.nodeOn(problem, face) ? std::sqrt(faceRateOf(problem, face, 1 / link)) : 0;
    };
    std::vector<double> factor((count + 1) * count);
    factor.front() = rootOfRate(faces[0], axis.links[1]);
    factor.back() = rootOfRate(faces[1], axis.links[count - 1]);
    for (std::size_t n = 1; n < count; ++n) {
        factor[n * count + n] = std::sqrt(axis.links[n]);
        factor[n * count + n - 1] = -std::sqrt(axis.links[n]);
    }
    return eigenpairsOfFactor(std::move(factor), masses);
}

} // namespace

LatentModes::LatentModes(const HeatProblem &problem, const LatentGrid &grid)
    : m_grid(grid),
      m_aside(modesOfChain(problem, grid, grid.aside, grid.aside.lengths, {Face::Bore, Face::Rim})),
      m_depths(modesOfChain(problem, grid, grid.depths, grid.thicknessesInPlane,
                            {Face::Front, Face::Back})),
      m_modes(grid.behind, weightsOf(false)), m_ofRings(grid.size()), m_turned(grid.size())
{
    if (!grid.start.isStraight())
        m_rings.emplace(grid.behind, weightsOf(true));
}

TrackChains::Weights LatentModes::weightsOf(bool ofRings) const
{
    const LatentAxis &aside = m_grid.aside;
    const int count = m_grid.depths.size();
    std::vector<double> storages(count);
    for (int mode = 0; mode < count; ++mode)
        for (int k = 0; k < count; ++k)
            storages[mode] += m_grid.depths.lengths[k] * m_grid.partOf(k).storage *
                              std::pow(m_depths.byMode[mode * count + k], 2);
    TrackChains::Weights weights;
    for (int j = 0; j < aside.size(); ++j) {
        const double width = ofRings ? aside.lengths[j] : 1;
        // A ring's own rate is the mean of the modes', which holds what a wall takes.
        double rate = ofRings ? 0 : m_aside.values[j];
        for (int mode = 0; ofRings && mode < aside.size(); ++mode)
            rate +=
                m_aside.values[mode] * width * std::pow(m_aside.byMode[mode * aside.size() + j], 2);
        for (int mode = 0; mode < count; ++mode) {
            weights.storages.push_back(width * storages[mode]);
            weights.conductions.push_back(ofRings ? m_grid.widthsAlong[j] : 1);
            weights.drains.push_back(width * (rate + m_depths.values[mode]));
        }
    }
    return weights;
}

void LatentModes::factor(const PlaneTransport &transport)
{
    m_modes.factor(transport);
    if (m_rings)
        m_rings->factor(transport);
}

FOR_EACH_PROCESSOR void LatentModes::solveRings(std::span<double> loads)
{
    const LatentAxis &aside = m_grid.aside;
    const std::ptrdiff_t count = m_grid.depths.size();
    std::ranges::copy(loads, m_ofRings.begin());
    m_rings->solve(m_ofRings);
    for (std::ptrdiff_t i = 0, first = 0; i < m_grid.behind.size(); ++i) {
        for (int j = 0; j < aside.size(); ++j, first += count) {
            const double inward = m_grid.behind.lengths[i] * aside.links[j];
            const double outward = m_grid.behind.lengths[i] * aside.links[j + 1];
            const double *inner = &m_ofRings[first - (j > 0 ? count : 0)];
            const double *outer = &m_ofRings[first + (j + 1 < aside.size() ? count : 0)];
#pragma omp simd
            for (std::ptrdiff_t k = 0; k < count; ++k)
                loads[first + k] = inward * inner[k] + outward * outer[k];
        }
    }
}

void LatentModes::solve(std::span<double> values)
{
    const int across = m_grid.aside.size();
    const int count = m_grid.depths.size();
    const int columns = across * m_grid.behind.size();
    const auto turnPlanes = [&](const std::vector<double> &by, std::span<const double> from,
                                std::span<double> to) {
        for (std::size_t first = 0; first < from.size(); first += m_grid.plane())
            multiplyRows(across, across, count, by.data(), &from[first], &to[first]);
    };
    multiplyRows(columns, count, count, values.data(), m_depths.byNode.data(), m_turned.data());
    if (m_rings)
        solveRings(m_turned);
    turnPlanes(m_aside.byMode, m_turned, values);
    m_modes.solve(values);
    turnPlanes(m_aside.byNode, values, m_turned);
    if (m_rings)
        std::ranges::transform(m_turned, m_ofRings, m_turned.begin(), std::plus());
    multiplyRows(columns, count, count, m_turned.data(), m_depths.byMode.data(), values.data());
}

} // namespace beamheat
