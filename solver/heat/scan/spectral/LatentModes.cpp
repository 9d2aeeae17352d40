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

/// A square matrix of `count` rows, within one of `width` whose rest is zero.
template <typename Real>
std::vector<Real> widened(std::span<const double> matrix, std::size_t count, std::size_t width)
{
    std::vector<Real> wide(width * width);
    for (std::size_t row = 0; row < count; ++row)
        std::ranges::copy(matrix.subspan(row * count, count), &wide[row * width]);
    return wide;
}

} // namespace

template <typename Real>
LatentModes<Real>::LatentModes(const HeatProblem &problem, const LatentGrid &grid)
    : m_grid(grid), m_rows(grid),
      m_aside(modesOfChain(problem, grid, grid.aside, grid.aside.lengths, {Face::Bore, Face::Rim})),
      m_depths(modesOfChain(problem, grid, grid.depths, grid.thicknessesInPlane,
                            {Face::Front, Face::Back})),
      m_turnsAside{widened<Real>(m_aside.byNode, m_rows.columns, m_rows.width),
                   widened<Real>(m_aside.byMode, m_rows.columns, m_rows.width)},
      m_turnsInDepth{widened<Real>(m_depths.byMode, m_rows.depths, m_rows.depths),
                     widened<Real>(m_depths.byNode, m_rows.depths, m_rows.depths)},
      m_modes(grid.behind, weightsOf(false)), m_turned(m_rows.size())
{
    if (grid.start.isStraight())
        return;
    m_rings.emplace(grid.behind, weightsOf(true));
    m_ofRings.resize(m_rows.size() + 2);
    m_links.resize(m_rows.plane() + 1);
    for (std::ptrdiff_t first = 0; first < m_rows.plane(); first += m_rows.width)
        std::ranges::copy(grid.aside.links, &m_links[first]);
}

template <typename Real>
ChainWeights<Real> LatentModes<Real>::weightsOf(bool ofRings) const
{
    const LatentAxis &aside = m_grid.aside;
    const int count = m_grid.depths.size();
    std::vector<double> storages(count);
    for (int mode = 0; mode < count; ++mode)
        for (int k = 0; k < count; ++k)
            storages[mode] += m_grid.depths.lengths[k] * m_grid.partOf(k).storage *
                              std::pow(m_depths.byMode[mode * count + k], 2);
    const std::vector<Real> zeros(m_rows.plane());
    ChainWeights<Real> weights{zeros, zeros, std::vector<Real>(m_rows.plane(), 1)};
    for (int j = 0; j < aside.size(); ++j) {
        const double width = ofRings ? aside.lengths[j] : 1;
        // A ring's own rate is the mean of the modes', which holds what a wall takes.
        double rate = ofRings ? 0 : m_aside.values[j];
        for (int mode = 0; ofRings && mode < aside.size(); ++mode)
            rate +=
                m_aside.values[mode] * width * std::pow(m_aside.byMode[mode * aside.size() + j], 2);
        for (int mode = 0; mode < count; ++mode) {
            const int chain = mode * m_rows.width + j;
            weights.storages[chain] = static_cast<Real>(width * storages[mode]);
            weights.conductions[chain] = static_cast<Real>(ofRings ? m_grid.widthsAlong[j] : 1);
            weights.drains[chain] = static_cast<Real>(width * (rate + m_depths.values[mode]));
        }
    }
    return weights;
}

template <typename Real>
void LatentModes<Real>::factor(const PlaneTransport &transport)
{
    m_modes.factor(transport);
    if (m_rings)
        m_rings->factor(transport);
}

template <typename Real>
FOR_EACH_PROCESSOR void LatentModes<Real>::solveRings(std::span<Real> loads)
{
    const std::ptrdiff_t plane = m_rows.plane();
    const std::span found = std::span(m_ofRings).subspan(1, loads.size());
    std::ranges::copy(loads, found.begin());
    m_rings->solve(found);
    for (int i = 0; i < m_rows.planes; ++i) {
        const auto length = static_cast<Real>(m_grid.behind.lengths[i]);
        const Real *own = &found[i * plane];
#pragma omp simd
        for (std::ptrdiff_t n = 0; n < plane; ++n)
            loads[i * plane + n] = length * (m_links[n] * own[n - 1] + m_links[n + 1] * own[n + 1]);
    }
}

template <typename Real>
FOR_EACH_PROCESSOR void LatentModes<Real>::solve(std::span<Real> values)
{
    const int width = m_rows.width;
    const int count = m_rows.depths;
    const auto turnInDepth = [&](int way, std::span<const Real> from, std::span<Real> to) {
        for (std::size_t first = 0; first < from.size(); first += m_rows.plane())
            multiplyRows(count, count, width, m_turnsInDepth[way].data(), &from[first], &to[first]);
    };
    const auto turnAside = [&](int way, std::span<const Real> from, std::span<Real> to) {
        multiplyRows(m_rows.size() / width, width, width, from.data(), m_turnsAside[way].data(),
                     to.data());
    };
    turnInDepth(0, values, m_turned);
    if (m_rings)
        solveRings(m_turned);
    turnAside(0, m_turned, values);
    m_modes.solve(values);
    turnAside(1, values, m_turned);
    if (m_rings) {
#pragma omp simd
        for (std::size_t n = 0; n < values.size(); ++n)
            m_turned[n] += m_ofRings[n + 1];
    }
    turnInDepth(1, m_turned, values);
}

template class LatentModes<float>;
template class LatentModes<double>;

} // namespace beamheat
