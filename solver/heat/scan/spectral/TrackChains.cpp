#include "heat/scan/spectral/TrackChains.h"

#include "compute/cpu/Processors.h"

#include <algorithm>
#include <utility>

namespace beamheat {

template <typename Real>
TrackChains<Real>::TrackChains(const LatentAxis &behind, ChainWeights<Real> weights)
    : m_behind(behind), m_weights(std::move(weights)),
      m_links(behind.links.begin(), behind.links.end()),
      m_pivots(behind.size() * m_weights.drains.size()), m_flows(m_weights.drains.size())
{
    m_links.front() = m_links.back() = 0;
}

/// A plane is tied to the two before it and the one after.
template <typename Real>
FOR_EACH_PROCESSOR void TrackChains<Real>::factor(const PlaneTransport &transport)
{
    const std::ptrdiff_t plane = std::ssize(m_flows);
    m_transport.resize(transport.size());
    for (std::size_t i = 0; i < transport.size(); ++i)
        std::ranges::copy(transport[i], m_transport[i].begin());
    m_seamSpeed = -std::exchange(m_transport.front()[1], 0);
    m_transport.back()[0] -= m_seamSpeed;
    for (int i = 0; i < m_behind.size(); ++i) {
        const std::array<Real, 4> carried = m_transport[i];
        const std::array links{m_links[i], m_links[i + 1], m_links[std::max(i - 1, 0)]};
        const auto length = static_cast<Real>(m_behind.lengths[i]);
        Real *pivots = &m_pivots[i * plane];
        const Real *last = pivots - (i > 0 ? plane : 0);
        const Real *beforeLast = pivots - (i > 1 ? 2 * plane : 0);
#pragma omp simd
        for (std::ptrdiff_t n = 0; n < plane; ++n) {
            const Real storage = m_weights.storages[n];
            const Real along = m_weights.conductions[n];
            const Real second = storage * carried[1] - along * links[0] +
                                storage * carried[2] * along * links[2] * beforeLast[n];
            pivots[n] = 1 / (storage * carried[0] + along * (links[0] + links[1]) +
                             length * m_weights.drains[n] + second * along * links[0] * last[n]);
        }
    }
    if (m_behind.period == 0)
        return;
    // The seam adds a matrix of rank one, as in Sherman and Morrison's formula.
    m_ofSeam.assign(m_pivots.size(), 0);
    std::fill_n(m_ofSeam.begin(), plane, -1);
    std::fill_n(m_ofSeam.rbegin(), plane, 1);
    solveOpen(m_ofSeam);
    findFlows(m_ofSeam);
    for (std::ptrdiff_t first = 0; first < std::ssize(m_ofSeam); first += plane)
        for (std::ptrdiff_t n = 0; n < plane; ++n)
            m_ofSeam[first + n] /= 1 + m_flows[n];
}

template <typename Real>
void TrackChains<Real>::findFlows(std::span<const Real> values)
{
    const std::span<const Real> last = values.last(m_flows.size());
    for (std::size_t n = 0; n < m_flows.size(); ++n)
        m_flows[n] = m_weights.storages[n] * m_seamSpeed * last[n] +
                     m_weights.conductions[n] * static_cast<Real>(m_behind.links.front()) *
                         (last[n] - values[n]);
}

template <typename Real>
FOR_EACH_PROCESSOR void TrackChains<Real>::solveOpen(std::span<Real> values) const
{
    const std::ptrdiff_t plane = std::ssize(m_flows);
    const Real *storages = m_weights.storages.data();
    const Real *along = m_weights.conductions.data();
    for (int i = 0; i < m_behind.size(); ++i) {
        Real *own = &values[i * plane];
        const Real *pivots = &m_pivots[i * plane];
        const std::array<Real, 4> carried = m_transport[i];
        const std::array links{m_links[i], m_links[std::max(i - 1, 0)]};
        const std::ptrdiff_t last = i > 0 ? -plane : 0;
        const std::ptrdiff_t beforeLast = i > 1 ? -2 * plane : 0;
#pragma omp simd
        for (std::ptrdiff_t n = 0; n < plane; ++n) {
            const Real third = storages[n] * carried[2];
            const Real second = storages[n] * carried[1] +
                                along[n] * (third * links[1] * pivots[beforeLast + n] - links[0]);
            own[n] = pivots[n] * (own[n] - third * own[beforeLast + n] - second * own[last + n]);
        }
    }
    for (int i = m_behind.size() - 1; i > 0; --i) {
        const Real link = m_links[i];
        Real *own = &values[i * plane];
        const Real *pivots = &m_pivots[(i - 1) * plane];
#pragma omp simd
        for (std::ptrdiff_t n = 0; n < plane; ++n)
            own[n - plane] += link * along[n] * pivots[n] * own[n];
    }
}

template <typename Real>
FOR_EACH_PROCESSOR void TrackChains<Real>::solve(std::span<Real> values)
{
    solveOpen(values);
    if (m_behind.period == 0)
        return;
    findFlows(values);
    for (std::size_t first = 0; first < values.size(); first += m_flows.size()) {
#pragma omp simd
        for (std::size_t n = 0; n < m_flows.size(); ++n)
            values[first + n] -= m_flows[n] * m_ofSeam[first + n];
    }
}

template class TrackChains<float>;
template class TrackChains<double>;

} // namespace beamheat
