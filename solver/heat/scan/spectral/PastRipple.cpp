#include "heat/scan/spectral/PastRipple.h"

#include "heat/scan/spectral/GridLight.h"
#include "heat/time/PulseWindows.h"
#include "heat/time/Revolution.h"

#include <complex>

namespace beamheat {
namespace {

using Complex = std::complex<double>;

/// exp(a · time) for the rates a = i m ω − κ λ of one order of a grid's modes.
class Fading
{
public:
    explicit Fading(double time) : m_time(time) {}
    void setOrder(const SpectralGrid &grid, int order, double angularSpeed, double diffusivity)
    {
        m_turned = std::polar(1.0, m_time * order * angularSpeed);
        m_shares.resize(grid.section());
        grid.modes->findFading(order, m_time * diffusivity, m_shares);
    }
    Complex operator[](std::size_t mode) const { return m_turned * m_shares[mode]; }

private:
    double m_time;
    Complex m_turned;
    std::vector<double> m_shares;
};

/// `limit` is the quotient's as both vanish.
Complex quotientOf(Complex above, Complex below, double limit)
{
    constexpr double leastSize = 1e-9; // Rounding then leaves as much as the limit does.
    const double size = std::norm(below);
    return size > leastSize * leastSize ? above * std::conj(below) / size : limit;
}

/// What a Gaussian pulse has left at its end, for x = a · length.
Complex leftByGaussian(Complex x)
{
    // Where a mode fades so fast that the pulse's cut tail would count, nothing is left of it.
    constexpr double variance = PowerHistory::gaussianVariance;
    return x.real() * variance > -0.5 ? std::exp(x / 2.0 + variance / 2 * x * x) : 0;
}

} // namespace

PastRipple::PastRipple(const SpectralMedium &medium, const GridLayout &layout,
                       SpectralField::Dimming before)
    : m_medium(medium), m_train(medium.problem.histories.front()),
      m_grid(medium.problem, layout, medium.threads), m_before(before),
      m_angularSpeed(fullTurn * revolutionRate(medium.problem)), m_ofPulse(m_grid.volumes.size())
{
    GridLight light(medium.problem, nullptr);
    light.aim(m_grid, m_train.start());
    std::vector<double> heats(m_ofPulse.size());
    light.setPower(PowerHistory::amplitude(medium.problem.heatCase.beams.front()), false);
    light.shine(0, heats);
    m_grid.modes->toOrders(heats, m_ofPulse);
}

double PastRipple::factorAt(double rise, double share) const
{
    return m_medium.ofMean ? m_medium.ofMean->factorAt(rise, share) : 1;
}

double PastRipple::risePerHeat(double rise) const
{
    const KirchhoffTable &table = m_medium.tables.main();
    const auto [potential, slope] = table.potentialAt(rise);
    return table.diffusivity(potential) / slope;
}

void PastRipple::addModes(std::int64_t end, Instant time, double diffusivity, double weight,
                          std::span<double> modes) const
{
    const double period = m_train.period();
    const double length = m_train.pulseLength();
    const auto pulses = static_cast<double>(end - m_before.pulse - 1);
    const double periods = pulses + m_before.share;
    std::array fadings{Fading(length),
                       Fading(period),
                       Fading(pulses * period),
                       Fading(periods * period),
                       Fading(time - (m_train.pulseStart(end - 1) + length)),
                       Fading(time - changeoverBefore(m_train, end))};
    const auto &[inPulse, inPeriod, inPulses, inMean, sincePulse, sinceMean] = fadings;
    const std::size_t turn = m_grid.angles.size();
    const std::size_t section = m_grid.section();
    std::vector<double> rates(section);
    for (std::size_t order = 0; 2 * order < turn; ++order) {
        std::size_t own = order * section;
        std::size_t other = (turn - order) % turn * section;
        const Complex turned = std::polar(1.0, -static_cast<double>(order) * m_angularSpeed *
                                                   (time - Instant{m_train.start()}));
        m_grid.modes->findRates(static_cast<int>(order), rates);
        for (Fading &fading : fadings)
            fading.setOrder(m_grid, static_cast<int>(order), m_angularSpeed, diffusivity);
        for (std::size_t k = 0; k < section; ++k, ++own, ++other) {
            const Complex rate{-diffusivity * rates[k],
                               static_cast<double>(order) * m_angularSpeed};
            const Complex ofOne = m_train.isGaussian()
                                      ? leftByGaussian(rate * length)
                                      : quotientOf(inPulse[k] - 1.0, rate * length, 1);
            const Complex ofAll = quotientOf(inPulses[k] - 1.0, inPeriod[k] - 1.0, pulses) +
                                  m_before.share * inPulses[k];
            const Complex ofMean = quotientOf(inMean[k] - 1.0, rate * period, periods);
            const Complex heat = weight * turned *
                                 (sincePulse[k] * ofOne * ofAll - sinceMean[k] * ofMean) *
                                 Complex{m_ofPulse[own], m_ofPulse[other]};
            modes[own] += heat.real();
            if (order > 0)
                modes[other] += heat.imag();
        }
    }
}

std::vector<double> PastRipple::heatsOf(std::span<const double> modes) const
{
    std::vector<double> scratch(modes.size());
    std::vector<double> heats(modes.size());
    m_grid.modes->fromOrders(modes, scratch, heats);
    return heats;
}

std::vector<double> PastRipple::addTo(SpectralField &field, std::int64_t pulse, double rise) const
{
    constexpr double usualShare = 0.5; // Of its highest irradiance, where a Gaussian's light falls.
    std::vector<double> modes(m_ofPulse.size());
    const KirchhoffTable &table = m_medium.tables.main();
    addModes(pulse, field.now, table.diffusivity(table.potentialAt(rise).value),
             factorAt(rise, usualShare), modes);
    std::vector<double> ripple = heatsOf(modes);
    const SpectralGrid &grid = *field.grid;
    std::vector<double> heats = m_grid.sampleOn<float>(grid, ripple);
    for (std::size_t n = 0; n < heats.size(); ++n)
        heats[n] *= grid.capacities[n] / grid.volumes[n];
    field.addHeats(heats, m_medium.tables);
    return ripple;
}

double PastRipple::largestBeyond(const SpectralGrid &patch, std::span<const double> ripple) const
{
    double beyond = 0;
    const std::vector<DepthInLayer> &depths = m_grid.depths.nodes;
    for (std::size_t column = 0; column < m_grid.areas.size(); ++column) {
        const bool isHeld = patch.holds(m_grid.pointOf(column));
        for (std::size_t k = 0; k < depths.size(); ++k)
            if (!isHeld || !patch.depths.holds(depths[k]))
                beyond = std::max(beyond, std::abs(ripple[column * depths.size() + k]));
    }
    return beyond * risePerHeat(0);
}

double PastRipple::doubtOf(std::int64_t older, std::int64_t pulse, Interval rises) const
{
    if (older <= m_before.pulse + 1 ||
        !(m_medium.problem.varies || m_medium.ofMean || m_grid.depths.isLayered()))
        return 0;
    std::vector<double> modes(m_ofPulse.size());
    const auto [slow, fast] = m_medium.tables.main().diffusivitiesWithin(rises);
    const double misjudged = m_grid.depths.isLayered() ? StackModes::misjudgedShare : 0;
    const auto [dim, bright] =
        std::minmax({factorAt(rises.from, 0), factorAt(rises.to, 0), factorAt(rises.to, 1)});
    addModes(older, changeoverBefore(m_train, pulse), (1 + misjudged) * fast, dim, modes);
    addModes(older, changeoverBefore(m_train, pulse), (1 - misjudged) * slow, -bright, modes);
    const auto [least, most] = std::ranges::minmax(heatsOf(modes));
    return std::max(-least, most) * risePerHeat(rises.from);
}

} // namespace beamheat
