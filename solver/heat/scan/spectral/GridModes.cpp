#include "heat/scan/spectral/GridModes.h"

#include "compute/Multiply.h"
#include "compute/Threads.h"
#include "compute/cpu/Processors.h"
#include "heat/scan/spectral/FieldTerms.h"
#include "model/FaceCover.h"

namespace beamheat {
namespace {

double rateOf(const FaceRates &rates, Face face)
{
    return rates[static_cast<int>(face)];
}

/// For each area and potential, between `upper` and the part behind it.
double linkBehind(const Case &heatCase, const DepthAxis &depths, const DepthAxis::Part &upper)
{
    const int node = upper.last();
    const double perfect =
        overConduction / (depths.lengths[node] / LayerScales(heatCase, upper.layer).alongZ +
                          depths.lengths[node + 1] / LayerScales(heatCase, upper.layer + 1).alongZ);
    const double unit = heatCase.layers[mainLayerOf(heatCase)].material.conductivity.at(
        heatCase.sample.initialTemperature);
    return std::min(perfect,
                    heatCase.layers[upper.layer].contactConductance.value_or(HUGE_VAL) / unit);
}

/// out = V Λ Vᵀ in, or with the inverse of Λ. `ofRings` has modes for each of the angle's.
/// `in` may be `out`.
template <bool Inverts, typename Real>
FOR_EACH_PROCESSOR void inModes(const EigenpairsIn<Real> &ofAngles,
                                const std::vector<EigenpairsIn<Real>> &ofRings,
                                const EigenpairsIn<Real> &inDepth, std::span<const Real> in,
                                std::span<Real> scratch, std::span<Real> out)
{
    const auto turn = static_cast<int>(ofRings.size());
    const auto across = static_cast<int>(ofRings.front().values.size());
    const auto through = static_cast<int>(inDepth.values.size());
    const int section = across * through;
    // A section's rates come from a product too, since its rows are too short for vectors.
    std::vector<Real> ringsAndOnes(2 * across, 1);
    std::vector<Real> onesAndDepths(through, 1);
    onesAndDepths.insert(onesAndDepths.end(), inDepth.values.begin(), inDepth.values.end());
    multiplyRows(turn, turn, section, ofAngles.byMode.data(), in.data(), scratch.data());
    for (int mode = 0; mode < turn; ++mode) {
        Real *own = &scratch[static_cast<std::size_t>(mode) * section];
        Real *spare = out.data();
        const EigenpairsIn<Real> &radial = ofRings[mode];
        multiplyRows(across, through, through, own, inDepth.byNode.data(), spare);
        multiplyRows(across, across, through, radial.byMode.data(), spare, own);
        for (int ring = 0; ring < across; ++ring)
            ringsAndOnes[2 * ring] = radial.values[ring];
        multiplyRows(across, 2, through, ringsAndOnes.data(), onesAndDepths.data(), spare);
#pragma omp simd
        for (int n = 0; n < section; ++n)
            own[n] = Inverts ? own[n] / spare[n] : own[n] * spare[n];
        multiplyRows(across, across, through, radial.byNode.data(), own, spare);
        multiplyRows(across, through, through, spare, inDepth.byMode.data(), own);
    }
    multiplyRows(turn, turn, section, ofAngles.byNode.data(), scratch.data(), out.data());
}

} // namespace

double faceRateOf(const HeatProblem &problem, Face face, double length)
{
    const Exposure &exposure = problem.boundaries[face].at(0, 0);
    const Material &material = problem.heatCase.layers[mainLayerOf(problem.heatCase)].material;
    return exposure.heldRise ? overConduction / length
                             : exposure.transfer / material.conductivity.at(problem.initial());
}

bool GridSize::isPossible() const
{
    constexpr int mostEvenAngles = 4000; // Reading a field between them takes their count squared.
    constexpr int mostAlongAxis = 600;   // Its modes then take as long as all the steps on a grid.
    return counts[0] <= (isEven ? mostEvenAngles : mostAlongAxis) &&
           std::max(counts[1], counts[2]) <= mostAlongAxis;
}

GridModes::GridModes(const Case &heatCase, const SpectralAxis &angles, const SpectralAxis &rings,
                     const DepthAxis &depths, const GridSize &size, const FaceRates &cooling,
                     int threads)
    : m_counts{angles.size(), rings.size(), depths.size()}, m_isLayered(depths.isLayered()),
      m_axialFactor(axialFactor(heatCase, depths, cooling)), m_angleLengths(angles.lengths),
      m_ringStiffness(rings.stiffness(true))
{
    for (const DepthAxis::Part &part : depths.parts) {
        const LayerScales scales(heatCase, part.layer);
        for (const double length : part.axis.lengths) {
            m_capacities.push_back(length * scales.capacity);
            m_conductions.push_back(length * scales.inPlane);
        }
    }
    const bool hasStack = size.revolves && m_isLayered;
    if (!hasStack)
        m_depthModes =
            eigenpairsOfFactor(m_axialFactor, size.revolves ? m_capacities : m_conductions);

    if (size.isEven) {
        m_hartley.emplace(angles.size(), section());
        for (int order = 0; 2 * order < angles.size(); ++order)
            m_angleModes.values.push_back(1.0 * order * order);
    } else {
        m_angleStiffness = angles.stiffness(false);
        m_angleModes = eigenpairsOf(m_angleStiffness, angles.lengths);
        m_angleModes.values.front() = 0; // The constant, which carries all the heat.
        if (size.revolves)
            pairAngleModes(angles);
    }

    m_ringStiffness.front() += rateOf(cooling, Face::Bore) * rings.nodes.front();
    m_ringStiffness.back() += rateOf(cooling, Face::Rim) * rings.nodes.back();
    findRingModes(rings,
                  size.revolves && !hasStack ? m_conductions.front() / m_capacities.front() : 1,
                  rateOf(cooling, Face::Bore) + rateOf(cooling, Face::Rim) > 0, threads);
    m_roundedAngleModes = m_angleModes.as<float>();
    if (hasStack)
        m_stack.emplace(m_axialFactor, m_capacities, m_conductions, m_ringModes);
    if (size.revolves)
        return;
    for (const Eigenpairs &modes : m_ringModes)
        m_roundedRingModes.push_back(modes.as<float>());
}

std::vector<double> GridModes::axialFactor(const Case &heatCase, const DepthAxis &depths,
                                           const FaceRates &cooling)
{
    std::vector<double> factor;
    const auto newRow = [&] {
        factor.resize(factor.size() + depths.size());
        return std::span(factor).last(depths.size());
    };
    for (const DepthAxis::Part &part : depths.parts) {
        const double scale = std::sqrt(LayerScales(heatCase, part.layer).alongZ);
        const std::vector<double> slopes = part.axis.slopeFactor(false);
        const std::size_t count = part.axis.size();
        for (std::size_t first = 0; first < slopes.size(); first += count)
            std::ranges::transform(std::span(slopes).subspan(first, count), &newRow()[part.first],
                                   [&](double slope) { return scale * slope; });
        if (&part == &depths.parts.back())
            break;
        const std::span link = newRow().subspan(part.last());
        link[0] = std::sqrt(linkBehind(heatCase, depths, part));
        link[1] = -link[0];
    }
    if (const double rate = rateOf(cooling, Face::Front); rate > 0)
        newRow().front() = std::sqrt(rate);
    if (const double rate = rateOf(cooling, Face::Back); rate > 0)
        newRow().back() = std::sqrt(rate);
    return factor;
}

/// The stiffness is the square of the slope, so its modes come in pairs, of which each is the
/// other's slope.
void GridModes::pairAngleModes(const SpectralAxis &angles)
{
    const std::size_t turn = angles.size();
    const std::vector<double> slopes = angles.slopeFactor(false);
    const Eigenpairs found = m_angleModes;
    m_angleModes.values.resize(turn / 2 + 1);
    for (std::size_t n = 1; 2 * n < turn; ++n) {
        const double *mode = &found.byMode[2 * n * turn];
        m_angleModes.values[n] = found.values[2 * n];
        for (std::size_t node = 0; node < turn; ++node) {
            const double slope = std::inner_product(mode, mode + turn, &slopes[node * turn], 0.0) /
                                 std::sqrt(angles.lengths[node] * found.values[2 * n]);
            for (const auto &[row, value] : {std::pair{n, mode[node]}, {turn - n, slope}})
                m_angleModes.byMode[row * turn + node] = m_angleModes.byNode[node * turn + row] =
                    value;
        }
    }
}

void GridModes::findRingModes(const SpectralAxis &rings, double scale, bool losesAtWall,
                              int threads)
{
    const int count = rings.size();
    for (int ring = 0; ring < count; ++ring) {
        m_ringAreas.push_back(rings.lengths[ring] * rings.nodes[ring]);
        m_ringLinks.push_back(rings.lengths[ring] / rings.nodes[ring]);
    }
    const auto orders = static_cast<int>(m_angleModes.values.size());
    m_ringModes.resize(orders);
    inParallel(std::min(threads, orders), [&](Team team) {
        for (std::int64_t order = team.begin(orders); order < team.end(orders); ++order) {
            std::vector<double> stiffness = m_ringStiffness;
            for (int ring = 0; ring < count; ++ring)
                stiffness[ring * count + ring] += m_angleModes.values[order] * m_ringLinks[ring];
            m_ringModes[order] = eigenpairsOf(std::move(stiffness), m_ringAreas);
            for (double &value : m_ringModes[order].values)
                value = scale * std::max(value, 0.0);
        }
    });
    if (!losesAtWall)
        m_ringModes.front().values.front() = 0;
}

void GridModes::findRates(int order, std::span<double> rates) const
{
    if (m_stack)
        return m_stack->findRates(order, rates);
    auto rate = rates.begin();
    for (const double ofRing : m_ringModes[order].values)
        for (const double ofDepth : m_depthModes.values)
            *rate++ = ofRing + ofDepth;
}

void GridModes::findFading(int order, double spread, std::span<double> shares) const
{
    const auto faded = [&](double rate) { return std::exp(-spread * rate); };
    if (m_stack) {
        m_stack->findRates(order, shares);
        return void(std::ranges::transform(shares, shares.begin(), faded));
    }
    std::vector<double> ofRings(m_counts[1]);
    std::vector<double> ofDepths(m_counts[2]);
    std::ranges::transform(m_ringModes[order].values, ofRings.begin(), faded);
    std::ranges::transform(m_depthModes.values, ofDepths.begin(), faded);
    multiplyRows(m_counts[1], 1, m_counts[2], ofRings.data(), ofDepths.data(), shares.data());
}

FOR_EACH_PROCESSOR void GridModes::subtractConduction(StackModes::Excess excess, const double *heat,
                                                      double diffusivity, double *forcing) const
{
    const auto [turn, across, through] = m_counts;
    const double *depthRates = m_depthModes.values.data();
    for (int row = 0; row < turn; ++row) {
        const int order = std::min(row, turn - row);
        std::size_t at = static_cast<std::size_t>(row) * section();
        if (m_stack) {
            m_stack->subtractConduction(order, {excess.joined + at, excess.planar + at}, heat + at,
                                        diffusivity, forcing + at);
            continue;
        }
        for (const double ringRate : m_ringModes[order].values) {
#pragma omp simd
            for (int k = 0; k < m_counts[2]; ++k)
                forcing[at + k] -=
                    ringRate * excess.planar[at + k] + depthRates[k] * excess.joined[at + k];
            at += through;
        }
    }
}

Eigenpairs GridModes::depthModesAt(double shift) const
{
    if (!m_isLayered) {
        Eigenpairs modes = m_depthModes;
        for (double &value : modes.values)
            value += shift * m_capacities.front() / m_conductions.front();
        return modes;
    }
    const std::size_t count = m_capacities.size();
    std::vector<double> factor = m_axialFactor;
    factor.resize(factor.size() + count * count);
    for (std::size_t node = 0; node < count; ++node)
        factor[m_axialFactor.size() + node * count + node] = std::sqrt(shift * m_capacities[node]);
    return eigenpairsOfFactor(std::move(factor), m_conductions);
}

FOR_EACH_PROCESSOR void GridModes::transformTurn(bool toModes, std::span<double> in,
                                                 std::span<double> out,
                                                 std::vector<float> *floats) const
{
    if (m_hartley)
        return (*m_hartley)(in.data(), out.data());
    const auto multiply = [&](const auto &modes, const auto *from, auto *to) {
        multiplyRows(m_counts[0], m_counts[0], section(),
                     (toModes ? modes.byMode : modes.byNode).data(), from, to);
    };
    if (!floats)
        return multiply(m_angleModes, in.data(), out.data());
    const std::size_t count = in.size();
    floats->resize(2 * count);
    float *rounded = floats->data();
#pragma omp simd
    for (std::size_t n = 0; n < count; ++n)
        rounded[n] = static_cast<float>(in[n]);
    multiply(m_roundedAngleModes, rounded, rounded + count);
#pragma omp simd
    for (std::size_t n = 0; n < count; ++n)
        out[n] = rounded[count + n];
}

void GridModes::toPlanes(std::span<double> load, std::span<double> modes,
                         std::vector<float> *floats) const
{
    const auto [turn, across, through] = m_counts;
    const double scale = m_hartley ? 1 / fullTurn : 1; // By the integral of a row's cas².
    if (m_stack) {
        addTerms<double>({}, std::array{FieldTerm<double>{scale, load.data()}}, modes);
    } else {
        std::vector<double> inDepth = m_depthModes.byNode;
        for (double &value : inDepth)
            value *= scale;
        multiplyRows(std::int64_t{turn} * across, through, through, load.data(), inDepth.data(),
                     modes.data());
    }
    transformTurn(true, modes, load, floats);
    for (int row = 0; row < turn; ++row) {
        const std::size_t at = static_cast<std::size_t>(row) * section();
        multiplyRows(across, across, through, m_ringModes[std::min(row, turn - row)].byMode.data(),
                     &load[at], &modes[at]);
    }
}

void GridModes::toOrders(std::span<double> load, std::span<double> modes,
                         std::vector<float> *floats) const
{
    toPlanes(load, modes, floats);
    for (int row = 0; m_stack && row < m_counts[0]; ++row) {
        const std::span own = modes.subspan(static_cast<std::size_t>(row) * section(), section());
        std::ranges::copy(own, load.begin());
        m_stack->toModes(std::min(row, m_counts[0] - row), load.data(), own.data());
    }
}

void GridModes::fromOrders(std::span<const double> modes, std::span<double> scratch,
                           std::span<double> field, std::vector<float> *floats) const
{
    const auto [turn, across, through] = m_counts;
    for (int row = 0; row < turn; ++row) {
        const int order = std::min(row, turn - row);
        const std::size_t at = static_cast<std::size_t>(row) * section();
        if (m_stack)
            m_stack->fromModes(order, &modes[at], field.data());
        else
            multiplyRows(across, through, through, &modes[at], m_depthModes.byMode.data(),
                         field.data());
        multiplyRows(across, across, through, m_ringModes[order].byNode.data(), field.data(),
                     &scratch[at]);
    }
    transformTurn(false, scratch, field, floats);
}

template <typename Real>
void GridModes::solve(const EigenpairsIn<Real> &inDepth, std::span<const Real> load,
                      std::span<Real> scratch, std::span<Real> out) const
{
    if constexpr (std::is_same_v<Real, float>)
        inModes<true>(m_roundedAngleModes, m_roundedRingModes, inDepth, load, scratch, out);
    else
        inModes<true>(m_angleModes, m_ringModes, inDepth, load, scratch, out);
}

template void GridModes::solve(const EigenpairsIn<float> &, std::span<const float>,
                               std::span<float>, std::span<float>) const;
template void GridModes::solve(const Eigenpairs &, std::span<const double>, std::span<double>,
                               std::span<double>) const;

FOR_EACH_PROCESSOR void GridModes::conduct(std::span<const double> field, std::span<double> scratch,
                                           std::span<double> out) const
{
    std::vector<double> ofSection(section());
    multiplyRows(m_counts[1], 1, m_counts[2], m_ringAreas.data(), m_conductions.data(),
                 ofSection.data());
    const auto weigh = [&](const double *values, double *product) {
        for (const double angle : m_angleLengths) {
#pragma omp simd
            for (std::size_t n = 0; n < ofSection.size(); ++n)
                product[n] = angle * ofSection[n] * values[n];
            values += ofSection.size();
            product += ofSection.size();
        }
    };
    weigh(field.data(), out.data());
    inModes<false, double>(m_angleModes, m_ringModes, m_depthModes, out, scratch, out);
    weigh(out.data(), out.data());
}

void GridModes::conductInPlanes(std::span<const double> planes, std::span<double> scratch,
                                std::span<double> out) const
{
    const int turn = m_counts[0];
    const int across = m_counts[1];
    const int count = static_cast<int>(planes.size()) / (turn * across);
    const int section = across * count;
    if (count == 1)
        multiplyRows(turn, across, across, planes.data(), m_ringStiffness.data(), out.data());
    for (std::size_t at = 0; count > 1 && at < planes.size(); at += section)
        multiplyRows(across, across, count, m_ringStiffness.data(), &planes[at], &out[at]);
    multiplyRows(turn, turn, section, m_angleStiffness.data(), planes.data(), scratch.data());
    std::size_t n = 0;
    for (const double angle : m_angleLengths)
        for (const double link : m_ringLinks)
            for (int left = count; left > 0; --left, ++n)
                out[n] = angle * out[n] + link * scratch[n];
}

} // namespace beamheat
