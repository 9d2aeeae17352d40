#include "heat/scan/spectral/StackModes.h"

#include "compute/Multiply.h"
#include "compute/cpu/Processors.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace beamheat {

StackModes::StackModes(const std::vector<double> &axialFactor, std::vector<double> capacities,
                       std::vector<double> conductions, std::span<const Eigenpairs> ringModes)
    : m_capacities(std::move(capacities)), m_conductions(std::move(conductions)),
      m_depths(static_cast<int>(m_capacities.size())), m_bands{bandAt(axialFactor, 0)}
{
    // What the diagonal leaves out is then under a tenth of it, and moves a rate by about the
    // square of that.
    constexpr double ratioInBand = 1.5;
    // The plane leaves the modes of z alone, until it conducts this share of what any but the
    // slowest of them do.
    constexpr double firstShare = misjudgedShare;
    const Band &still = m_bands.front();
    double first = HUGE_VAL;
    for (int mode = 0; mode + 1 < m_depths; ++mode)
        first = std::min(first, firstShare * still.modes.values[mode] / still.spreading[mode]);
    std::map<int, std::size_t> known;
    const auto bandOf = [&](double rate) -> std::size_t {
        if (!(rate > first))
            return 0;
        const auto step = static_cast<int>(std::log(rate / first) / std::log(ratioInBand));
        const auto [place, isNew] = known.emplace(step, m_bands.size());
        if (isNew)
            m_bands.push_back(
                bandAt(axialFactor, first * std::pow(ratioInBand, step) * (1 + ratioInBand) / 2));
        return place->second;
    };
    for (const Eigenpairs &rings : ringModes) {
        m_ringRates.push_back(rings.values);
        std::vector<Run> &runs = m_runs.emplace_back();
        for (int ring = 0; ring < std::ssize(rings.values); ++ring) {
            const std::size_t band = bandOf(rings.values[ring]);
            if (runs.empty() || runs.back().band != band)
                runs.push_back({band, ring});
            ++runs.back().count;
        }
    }
}

StackModes::Band StackModes::bandAt(std::vector<double> factor, double rate) const
{
    const std::size_t count = m_capacities.size();
    const std::size_t before = factor.size();
    factor.resize(before + count * count);
    for (std::size_t node = 0; node < count; ++node)
        factor[before + node * count + node] = std::sqrt(rate * m_conductions[node]);
    Band band{rate, eigenpairsOfFactor(std::move(factor), m_capacities)};
    std::vector<double> conducted;
    for (std::size_t node = 0; node < count; ++node) {
        const double spreading = m_conductions[node] / m_capacities[node];
        for (std::size_t mode = 0; mode < count; ++mode) {
            const double value = band.modes.byNode[node * count + mode];
            band.ofJoined.push_back((band.modes.values[mode] - rate * spreading) * value);
            band.ofPlanar.push_back(spreading * value);
            conducted.push_back(m_conductions[node] * value);
        }
    }
    band.ofHeat.resize(conducted.size());
    multiplyRows(m_depths, m_depths, m_depths, band.modes.byMode.data(), conducted.data(),
                 band.ofHeat.data());
    for (std::size_t mode = 0; mode < count; ++mode)
        band.spreading.push_back(std::exchange(band.ofHeat[mode * count + mode], 0));
    return band;
}

void StackModes::toModes(int order, const double *load, double *modes) const
{
    for (const auto &[band, first, count] : m_runs[order]) {
        const std::ptrdiff_t at = std::ptrdiff_t{first} * m_depths;
        multiplyRows(count, m_depths, m_depths, load + at, m_bands[band].modes.byNode.data(),
                     modes + at);
    }
}

void StackModes::fromModes(int order, const double *modes, double *field) const
{
    for (const auto &[band, first, count] : m_runs[order]) {
        const std::ptrdiff_t at = std::ptrdiff_t{first} * m_depths;
        multiplyRows(count, m_depths, m_depths, modes + at, m_bands[band].modes.byMode.data(),
                     field + at);
    }
}

void StackModes::findRates(int order, std::span<double> rates) const
{
    auto rate = rates.begin();
    for (const Run &run : m_runs[order]) {
        const Band &band = m_bands[run.band];
        for (const double ofRing : std::span(m_ringRates[order]).subspan(run.first, run.count))
            for (int mode = 0; mode < m_depths; ++mode)
                *rate++ = std::max(
                    band.modes.values[mode] + (ofRing - band.rate) * band.spreading[mode], 0.0);
    }
}

FOR_EACH_PROCESSOR void StackModes::subtractConduction(int order, Excess excess, const double *heat,
                                                       double diffusivity, double *forcing) const
{
    const std::vector<double> &rates = m_ringRates[order];
    const std::size_t section = rates.size() * m_depths;
    std::vector<double> products(3 * section);
    double *ofJoined = products.data();
    double *ofPlanar = ofJoined + section;
    double *ofHeat = ofPlanar + section;
    for (const Run &run : m_runs[order]) {
        const Band &band = m_bands[run.band];
        std::size_t at = static_cast<std::size_t>(run.first) * m_depths;
        const auto multiply = [&](const double *from, const std::vector<double> &by, double *to) {
            multiplyRows(run.count, m_depths, m_depths, from + at, by.data(), to + at);
        };
        multiply(excess.joined, band.ofJoined, ofJoined);
        multiply(excess.planar, band.ofPlanar, ofPlanar);
        multiply(heat, band.ofHeat, ofHeat);
        for (const double rate : std::span(rates).subspan(run.first, run.count)) {
            const double beyond = diffusivity * (rate - band.rate);
#pragma omp simd
            for (std::size_t n = at; n < at + m_depths; ++n)
                forcing[n] -= ofJoined[n] + rate * ofPlanar[n] + beyond * ofHeat[n];
            at += m_depths;
        }
    }
}

} // namespace beamheat
