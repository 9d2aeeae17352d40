#include "heat/scan/spectral/JoinedLayers.h"

#include <numeric>

namespace beamheat {

template <typename Visit>
void JoinedLayers::forEachContact(const SpectralGrid &grid, const Visit &visit)
{
    const std::vector<DepthAxis::Part> &parts = grid.depths.parts;
    m_lifts.resize(parts.size());
    m_gains.resize(parts.size());
    for (std::size_t part = 0; part < parts.size(); ++part) {
        m_lifts[part].resize(grid.areas.size());
        m_gains[part].resize(grid.areas.size());
    }
    std::ranges::fill(m_lifts[grid.base], 0);
    std::ranges::fill(m_gains[grid.base], 1);
    for (int part = grid.base - 1; part >= 0; --part)
        visit(part, parts[part].last(), part + 1, parts[part + 1].first);
    for (int part = grid.base + 1; part < std::ssize(parts); ++part)
        visit(part, parts[part].first, part - 1, parts[part - 1].last());
}

void JoinedLayers::join(const SpectralGrid &grid, std::span<const double> own,
                        std::span<double> joined)
{
    const DepthAxis &depths = grid.depths;
    const double perKelvin = 1 / m_tables.main().rise(0).slope;
    forEachContact(grid, [&](int part, int node, int inner, int innerNode) {
        const KirchhoffTable &table = m_tables[depths.parts[part].layer];
        const KirchhoffTable &innerTable = m_tables[depths.parts[inner].layer];
        for (std::size_t column = 0; column < grid.areas.size(); ++column) {
            const double here = own[column * depths.size() + node];
            const double there = own[column * depths.size() + innerNode];
            const double jump = table.rise(here).value - innerTable.rise(there).value;
            m_lifts[part][column] = here - (there - m_lifts[inner][column] + perKelvin * jump);
        }
    });
    for (std::size_t column = 0, n = 0; column < grid.areas.size(); ++column)
        for (std::size_t part = 0; part < depths.parts.size(); ++part)
            for (int left = depths.parts[part].axis.size(); left > 0; --left, ++n)
                joined[n] = own[n] - m_lifts[part][column];
}

void JoinedLayers::part(const SpectralGrid &grid, std::span<const double> joined,
                        std::span<double> own)
{
    part(grid, 0, joined, own);
}

void JoinedLayers::partAgain(const SpectralGrid &grid, double shift, std::span<const double> joined,
                             std::span<double> own)
{
    constexpr double leastShare = 0.1; // For what the lifts conduct in the plane.
    std::vector<double> admittances;
    for (std::size_t n = 0; n < grid.scales.size(); ++n) {
        const LayerScales &scales = grid.scales[n];
        const auto [from, to] = grid.depths.parts[n].axis.map().range;
        const double perSkin = std::sqrt(shift * scales.capacity / scales.alongZ);
        admittances.push_back(scales.alongZ * perSkin * std::tanh((to - from) * perSkin));
    }
    const double ofBase =
        admittances[grid.base] / std::reduce(admittances.begin(), admittances.end());
    part(grid, std::max(1 - ofBase, leastShare), joined, own);
}

void JoinedLayers::part(const SpectralGrid &grid, double feedback, std::span<const double> joined,
                        std::span<double> own)
{
    const DepthAxis &depths = grid.depths;
    const double inKelvin = m_tables.main().rise(0).slope;
    forEachContact(grid, [&](int part, int node, int inner, int innerNode) {
        const KirchhoffTable &table = m_tables[depths.parts[part].layer];
        const KirchhoffTable &innerTable = m_tables[depths.parts[inner].layer];
        for (std::size_t column = 0; column < grid.areas.size(); ++column) {
            const double here = joined[column * depths.size() + node];
            const double there = joined[column * depths.size() + innerNode];
            const auto [rise, riseSlope] = innerTable.rise(there + m_lifts[inner][column]);
            const auto [potential, slope] = table.potentialAt(rise + inKelvin * (here - there));
            const double gain = m_gains[part][column] = m_gains[inner][column] * riseSlope * slope;
            const double held = feedback * std::max(gain - 1, 0.0);
            m_lifts[part][column] = (potential - here + held * m_lifts[part][column]) / (1 + held);
        }
    });
    for (std::size_t column = 0, n = 0; column < grid.areas.size(); ++column)
        for (std::size_t part = 0; part < depths.parts.size(); ++part)
            for (int left = depths.parts[part].axis.size(); left > 0; --left, ++n)
                own[n] = joined[n] + m_lifts[part][column];
}

void JoinedLayers::subtractSkew(const SpectralGrid &grid, std::span<const double> own,
                                std::span<double> heating)
{
    for (std::vector<double> *room : {&m_skew, &m_scratch, &m_outflow})
        room->resize(own.size());
    m_tables.planars(grid.depths, own, m_skew);
    std::ranges::transform(m_skew, own, m_skew.begin(), std::minus());
    grid.modes->conductInPlanes(m_skew, m_scratch, m_outflow);
    const std::vector<double> &conductions = grid.modes->conductions();
    for (std::size_t first = 0; first < own.size(); first += conductions.size())
        for (std::size_t k = 0; k < conductions.size(); ++k)
            heating[first + k] -= conductions[k] * m_outflow[first + k];
}

void JoinedLayers::subtractOutflow(const SpectralGrid &grid, std::span<const double> own,
                                   std::span<double> heating)
{
    const DepthAxis &depths = grid.depths;
    if (m_tables.isSkewed())
        subtractSkew(grid, own, heating);
    for (int index = 0; index < std::ssize(depths.parts); ++index) {
        if (index == grid.base)
            continue;
        const DepthAxis::Part &part = depths.parts[index];
        std::vector<double> outflow(grid.areas.size());
        m_scratch.resize(outflow.size());
        grid.modes->conductInPlanes(m_lifts[index], m_scratch, outflow);
        const double scale = grid.scales[index].inPlane;
        for (std::size_t column = 0; column < outflow.size(); ++column)
            for (int node = part.first; node <= part.last(); ++node)
                heating[column * depths.size() + node] -=
                    scale * depths.lengths[node] * outflow[column];
    }
}

std::vector<double> JoinedLayers::outflowOf(const SpectralGrid &grid, std::span<const double> own)
{
    std::vector<double> outflow(own.size());
    std::vector<double> work(own.size());
    if (grid.depths.isLayered())
        join(grid, own, outflow);
    grid.modes->conduct(grid.depths.isLayered() ? outflow : own, work, outflow);
    std::ranges::fill(work, 0);
    subtractOutflow(grid, own, work);
    std::ranges::transform(outflow, work, outflow.begin(), std::minus());
    return outflow;
}

} // namespace beamheat
