#include "heat/scan/spectral/PulseGains.h"

#include "heat/physics/HeatReach.h"
#include "heat/physics/RoughHeating.h"
#include "heat/scan/spectral/LitColumn.h"
#include "light/BeamMotion.h"

namespace beamheat {
namespace {

// These set only how near the mean comes. A lead-in's twin measures what it misses.
constexpr double gainLevelGap = 0.08;
constexpr int stepsInPulse = 24;
constexpr double darkGrowth = 1.4;

constexpr int lastShare = HeatedColumns::count - 1;

/// They reach as far as the ripple does.
ColumnCells cellsForRipple(const HeatProblem &problem, double fluence)
{
    constexpr double growth = 0.12;
    constexpr double skinsInReach = 5;
    constexpr double penetrationsInReach = 8;
    constexpr double firstSkins = 0.3;
    const Beam &beam = problem.heatCase.beams.front();
    const auto [least, most] = diffusivitiesOf(problem);
    const LayerCrossing crossing = crossLayers(problem.heatCase, beam).front();
    const double reach =
        std::min(problem.thickness(),
                 skinsInReach * std::sqrt(most * problem.histories.front().period()) +
                     (crossing.heats() ? penetrationsInReach * crossing.penetration : 0));
    const double skin = firstSkins * std::min(reach, std::sqrt(least * beam.pulse->duration));
    const double last = std::ceil(std::log1p(reach / skin) / growth);
    const auto depthOf = [&](double node) {
        return reach * std::expm1(growth * node) / std::expm1(growth * last);
    };
    std::vector<double> nodes;
    std::vector<double> faces;
    for (int n = 0; n <= last; ++n) {
        nodes.push_back(depthOf(n));
        faces.push_back(depthOf(std::max(n - 0.5, 0.0)));
    }
    faces.push_back(reach);
    ColumnCells cells = litColumnOf(problem, nodes, faces, fluence);
    // A Gaussian's ripple, weighted by its own light, spreads at first as if at this rate.
    const double order = beam.profile == Profile::SuperGaussian ? beam.order / 2 : 1;
    cells.spreading = anisotropyOf(problem) * 2 * order *
                      (std::pow(beam.radius.x, -2) +
                       (beam.profile == Profile::Ring ? 0 : std::pow(beam.radius.y, -2)));
    return cells;
}

} // namespace

PulseGains::PulseGains(const HeatProblem &problem, KirchhoffTable table)
    : m_train(problem.histories.front()), m_face(problem.heatCase, problem.heatCase.beams.front()),
      m_table(std::move(table)), m_fluence(PowerHistory::amplitude(problem.heatCase.beams.front()) /
                                           effectiveArea(problem.heatCase.beams.front())),
      m_cells(cellsForRipple(problem, m_fluence)), m_lowest(problem.coldest() - problem.initial()),
      m_evenWithin(std::clamp(RoughHeating(problem).rise / 4, 1.0, problem.initial() + 1)),
      // Well past the last row of its tables, even a trough lies beyond that.
      m_levels(static_cast<std::size_t>(levelAt(2 * std::max(m_face.corners().back(), 0.0))) + 2)
{
}

double PulseGains::levelAt(double rise) const
{
    return std::log1p(std::max(rise - m_lowest, 0.0) / m_evenWithin) / gainLevelGap;
}

void PulseGains::step(HeatedColumns &columns, double span, double energy, const Gains &gains,
                      const Gains &ofMean) const
{
    const double mean = span / m_train.period();
    for (int n = 0; n <= lastShare; ++n) {
        WarmFace::Gain net{0, energy - mean};
        net.add(energy, gains[n]);
        net.add(-mean, ofMean[n]);
        const double share = 1.0 * n / lastShare;
        columns.relight(n, share * net.ofAll, share * m_fluence * net.atFace);
    }
    columns.step(span, HeatedColumns::middle, 1);
}

PulseGains::Gains PulseGains::throughPulse(HeatedColumns &columns, const Gains &ofMean) const
{
    const auto ageAt = [&](int row) { // A face answers an edge as the root of the time.
        return m_train.pulseLength() *
               std::pow(1.0 * row / stepsInPulse, m_train.isGaussian() ? 1 : 2);
    };
    const auto risesNow = [&] {
        HeatedColumns::Shares rises{};
        m_table.rises(std::span(columns.potentials()).first(rises.size()), rises, {});
        return rises;
    };
    Gains sums{};
    HeatedColumns::Shares before = risesNow();
    HeatedColumns::Shares now = before;
    for (int row = 0; row < stepsInPulse; ++row) {
        const double span = ageAt(row + 1) - ageAt(row);
        const double energy =
            span * m_train.meanPower(m_train.pulseStart(0) + (ageAt(row) + span / 2), span);
        Gains foreseen;
        for (int n = 0; n <= lastShare; ++n)
            foreseen[n] = m_face.at(now[n] + (now[n] - before[n]) / 2);
        step(columns, span, energy, foreseen, ofMean);
        before = std::exchange(now, risesNow());
        for (int n = 0; n <= lastShare; ++n)
            sums[n].add(energy, m_face.at((before[n] + now[n]) / 2));
    }
    return sums;
}

PulseGains::Gains PulseGains::afterPulses(int pulses, double background, const Gains &gains) const
{
    HeatedColumns columns(m_cells, m_table, {}, background);
    const double gap = m_train.period() - m_train.pulseLength();
    const auto cool = [&](double span, double first) {
        for (double age = 0; age < span;) {
            const double next = std::min(std::max(first, darkGrowth * age), span);
            step(columns, next - age, 0, {}, gains);
            age = next;
        }
    };
    // From the middle of a gap, where the mean has delivered as much as the pulses.
    constexpr double firstOfGap = 0.05;
    constexpr double firstOfPulse = 0.2;
    cool(gap / 2, firstOfGap * gap);
    for (int pulse = 1; pulse < pulses; ++pulse) {
        throughPulse(columns, gains);
        cool(gap, std::min(firstOfPulse * m_train.pulseLength(), firstOfGap * gap));
    }
    return throughPulse(columns, gains);
}

const PulseGains::Gains &PulseGains::gainsOf(int level) const
{
    Level &own = m_levels[level];
    std::call_once(own.found, [&] {
        const double rise = m_lowest + m_evenWithin * std::expm1(gainLevelGap * level);
        const double background = m_table.potentialAt(rise).value;
        own.gains.fill(m_face.at(rise));
        own.gains = afterPulses(2, background, afterPulses(1, background, own.gains));
    });
    return own.gains;
}

WarmFace::Gain PulseGains::at(double rise, double share) const
{
    const double level = std::min(levelAt(std::isnan(rise) ? 0 : rise), m_levels.size() - 1.0);
    const int below = std::min(static_cast<int>(level), static_cast<int>(m_levels.size()) - 2);
    const double place = std::min(share, 1.0) * lastShare;
    const int dimmer = std::min(static_cast<int>(place), lastShare - 1);
    const double hotter = std::expm1(gainLevelGap * (level - below)) / std::expm1(gainLevelGap);
    WarmFace::Gain gain;
    for (const auto &[index, weight] : {std::pair{below, 1 - hotter}, {below + 1, hotter}}) {
        const Gains &gains = gainsOf(index);
        gain.add(weight * (dimmer + 1 - place), gains[dimmer]);
        gain.add(weight * (place - dimmer), gains[dimmer + 1]);
    }
    return gain;
}

double PulseGains::factorAt(double rise, double share) const
{
    return m_face.factorOf(at(rise, share));
}

} // namespace beamheat
