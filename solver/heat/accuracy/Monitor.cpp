#include "heat/accuracy/Monitor.h"

#include "heat/accuracy/EdgeProbes.h"
#include "heat/accuracy/SlabOfField.h"

#include <stdexcept>
#include <utility>

namespace beamheat {
namespace {

std::runtime_error overflow()
{
    return std::runtime_error("the temperatures are past what this precision can hold: check the "
                              "case's powers, sizes and units");
}

} // namespace

Monitor::Monitor(const HeatProblem &problem, const Timeline &timeline, Hierarchy &levels,
                 RunObserver &observer)
    : peaks(problem, timeline), m_problem(problem), m_timeline(timeline), m_levels(levels),
      m_observer(observer), m_last(peaks.size()), m_fronts(problem), m_mush(problem, levels),
      m_melt(problem)
{
    for (const Probe &probe : problem.heatCase.probes) {
        m_probes.push_back(probePlace(problem, probe));
        m_probeStencils.push_back(stencilAt(levels.finestGrid(), m_probes.back(), levels.points()));
    }
    const double none = peaks[0].rise.value;
    m_layerRises.assign(problem.heatCase.layers.size(), {-none, none});
}

bool Monitor::isExempt(const Place &place) const
{
    return m_problem.roughEdges.zoneAt(place.r, place.theta, place.z) == Zone::Singular;
}

double Monitor::bounded(double rise) const
{
    return std::clamp(rise, m_problem.riseBounds.from, ceiling());
}

void Monitor::noteRise(int layer, double rise)
{
    Interval &range = m_layerRises[layer];
    range = {std::min(range.from, rise), std::max(range.to, rise)};
    const Material &material = m_problem.heatCase.layers[layer].material;
    if (m_problem.melts && material.latentHeat > 0 && m_levels.corrects()) {
        const double melting = *material.meltingPoint - m_problem.initial();
        // A front that lies between cells is felt a little before any point has melted.
        constexpr double foreshadowing = 0.05;
        const bool isSmooth = m_fronts.areSmoothIn(layer);
        const double margin = isSmooth ? foreshadowing * std::abs(melting) : 0;
        if (range.from > melting + margin || range.to < melting - margin ||
            (range.from == range.to && !isSmooth))
            return;
        m_fronts.noteMelted(layer);
        if (!isSmooth) {
            m_fronts.forget();
            m_levels.stopCorrecting();
        }
    }
}

double Monitor::estimateOf(const ErrorTally &tally) const
{
    return m_fronts.hasMelted() ? tally.estimateWithScatter() : tally.estimate();
}

std::vector<Summit> Monitor::summits(Instant time)
{
    return findSummits(m_problem, m_levels.finestGrid(), m_levels.finest(), time.seconds(),
                       m_levels.points());
}

std::vector<double> Monitor::finestRises(const std::vector<Summit> &summits)
{
    std::vector<double> rises(summits.size());
    std::ranges::transform(summits, rises.begin(), &Summit::value);
    if (!m_probes.empty())
        std::ranges::copy(evaluate(m_levels.finestGrid(), m_levels.finest(), m_probeStencils),
                          std::back_inserter(rises));
    m_mush.followFinest(rises.front());
    for (double &rise : rises)
        rise = std::min(rise, m_mush.ceiling());
    return rises;
}

std::vector<Hierarchy::Estimate> Monitor::readTargets(const std::vector<Summit> &summits,
                                                      const std::vector<Place> &others)
{
    std::vector<Place> places(summits.size());
    std::ranges::transform(summits, places.begin(), &Summit::place);
    places.insert(places.end(), m_probes.begin(), m_probes.end());
    places.insert(places.end(), others.begin(), others.end());
    const std::vector<Hierarchy::Estimate> estimates = m_levels.read(places);
    if (!std::ranges::all_of(estimates, [](const auto &read) { return std::isfinite(read.value); }))
        throw overflow();

    m_last.assign(estimates.begin(), estimates.begin() + peaks.size());
    m_mush.mend(m_probes, m_last);
    for (int target = 0; target < peaks.size(); ++target) {
        Hierarchy::Estimate &rise = m_last[target];
        // A summit at the maximum principle's bound is a held face's, and exact.
        if (target < peaks.layers() && rise.finest >= m_problem.riseBounds.to)
            rise = {rise.finest, rise.finest};
        rise.value = bounded(rise.value);
        if (const Place &place = places[target]; target >= peaks.layers() && !isExempt(place))
            m_last[place.layer].value = std::max(m_last[place.layer].value, rise.value);
    }
    return {estimates.begin() + peaks.size(), estimates.end()};
}

void Monitor::offerTargets(Instant time, const std::vector<Summit> &summits)
{
    for (int target = 0; target < peaks.size(); ++target)
        peaks.offer(target, m_last[target], m_levels.corrects(),
                    target < peaks.layers() ? summits[target].place
                                            : m_probes[target - peaks.layers()],
                    time);
    for (int layer = 0; layer < peaks.layers(); ++layer)
        noteRise(layer, m_last[layer].value);
    for (int target = 0; target < peaks.size(); ++target)
        m_fronts.follow(target, m_last[target].value, time);
    m_hasFeltFront |= m_levels.finest().hasFeltFront();
    if (std::exchange(m_lastMeasured, time) - time != 0 || time.seconds() == 0)
        m_melt.measure(m_levels.finestGrid(), m_levels.finest(), summits);
}

void Monitor::readPeaks(Instant time, const std::vector<Summit> &summits)
{
    readTargets(summits, {});
    offerTargets(time, summits);
}

HistoryRow Monitor::readRow(Instant time, const std::vector<Summit> &summits)
{
    // Where the heat has not yet come, the lowest point wanders with the rounding, and is not worth
    // correcting.
    constexpr double untouchedShare = 0.1; // Of the tolerance.
    constexpr int pointsForLowest = 4;
    const auto [lowest, uncorrected] =
        findLowest(m_levels.finestGrid(), m_levels.finest(), pointsForLowest);
    const bool isUntouched =
        std::abs(uncorrected) < untouchedShare * m_problem.heatCase.run.tolerance * scale();
    const std::vector<Hierarchy::Estimate> others =
        readTargets(summits, isUntouched ? std::vector<Place>() : std::vector{lowest});
    // It lies where the cells are widest, and a polynomial through more of them would swing.
    const double minimum =
        bounded(uncorrected + (isUntouched ? 0 : others[0].value - others[0].finest));
    const auto [energy, mean] = m_levels.totals();
    if (!std::isfinite(mean.value + energy.residual()))
        throw overflow();

    const auto count = [&](const Hierarchy::Estimate &estimate) {
        m_figures.add(estimate.discrepancy, estimate.step, m_levels.corrects());
        m_all.add(estimate.discrepancy, estimate.step, m_levels.corrects());
    };
    const Hierarchy::Estimate &highest = *std::ranges::max_element(
        m_last.begin(), m_last.begin() + peaks.layers(), {}, &Hierarchy::Estimate::value);
    HistoryRow row{.time = time.seconds(),
                   .peak = highest.value,
                   .mean = bounded(mean.value),
                   .minimum = minimum,
                   .energy = energy};
    count(mean);
    count(highest);
    for (std::size_t n = 0; n < m_probes.size(); ++n) {
        const Hierarchy::Estimate &probe = m_last[summits.size() + n];
        row.probes.push_back(probe.value);
        if (isExempt(m_probes[n]))
            continue;
        count(probe);
        countEdge(m_probes[n], probe.value, time);
        row.minimum = std::min(row.minimum, probe.value);
    }
    offerTargets(time, summits);
    noteRise(lowest.layer, row.minimum);
    noteTrough(time, row.peak);
    m_lastRowTime = row.time;
    return row;
}

void Monitor::countEdge(const Place &probe, double rise, Instant time)
{
    const auto [clear, shares, jump] =
        unresolvedEdgesAt(m_problem, m_levels.finestGrid().mesh, probe, time);
    if (clear.empty())
        return;
    const std::vector<Hierarchy::Estimate> rises = m_levels.read(clear);
    for (std::size_t n = 0; n < shares.size(); ++n) {
        const double onLine = std::lerp(rises[2 * n].value, rises[2 * n + 1].value, shares[n]);
        for (ErrorTally *tally : {&m_figures, &m_all})
            tally->add(std::min(std::abs(onLine - rise), jump), 0, false);
    }
}

void Monitor::noteTrough(Instant time, double peak)
{
    bool endsPeriod = false;
    for (const PowerHistory &history : m_problem.histories) {
        if (history.isPulsed() && history.powerBefore(time) > 0 && !history.endsPeriod(time))
            return;
        endsPeriod |= history.endsPeriod(time);
    }
    if (endsPeriod)
        addTrough(m_troughs, {time.seconds(), peak});
}

std::optional<HistoryRow> Monitor::readOptionalRow(Instant time, const std::vector<Summit> &summits)
{
    if (m_levels.corrects())
        return readRowOffFront(time, summits);
    const ErrorTally figures = m_figures;
    const ErrorTally all = m_all;
    HistoryRow row = readRow(time, summits);
    const double peak = peaks.ofSample().rise.value;
    const double allowed = m_problem.heatCase.run.tolerance * peak;
    m_skippedRow = !m_skippedRow && m_figures.estimate() > std::max(allowed, figures.estimate()) &&
                   row.peak + m_figures.estimate() < peak;
    if (!m_skippedRow)
        return row;
    m_figures = figures;
    m_all = all;
    return std::nullopt;
}

std::optional<HistoryRow> Monitor::readRowOffFront(Instant time, const std::vector<Summit> &summits)
{
    const RunSettings &run = m_problem.heatCase.run;
    if (!m_problem.melts || scale() < m_problem.riseToMelt / 2)
        return readRow(time, summits);
    readPeaks(time, summits);
    double worst = 0;
    for (int target = 0; target < peaks.size(); ++target) {
        ErrorTally own;
        own.add(m_last[target].discrepancy, m_last[target].step, true);
        if (m_fronts.isNear(target, m_last[target].value, time))
            worst = std::max(worst, estimateOf(own));
    }
    if (!(worst > MeltFronts::rowShare(m_problem) * run.tolerance * scale()))
        return readRow(time, summits);
    if (time.seconds() - m_lastRowTime < MeltFronts::longestGap * run.duration)
        return std::nullopt;
    const std::array tallies{m_figures, m_all};
    HistoryRow row = readRow(time, summits);
    m_frontRowsError = std::max(m_frontRowsError, m_figures.estimate());
    m_figures = tallies[0];
    m_all = tallies[1];
    return row;
}

void Monitor::writeFrame(int index, double time)
{
    const Grid &grid = m_levels.finestGrid();
    std::array<Hierarchy::Estimate, 2> worst;
    std::vector<double> layerPeaks(peaks.size());
    std::ranges::transform(m_last, layerPeaks.begin(), &Hierarchy::Estimate::value);
    const Hierarchy::ZoneMarker markFronts = [&](const Grid &on, std::span<const double> values,
                                                 std::vector<Zone> &zones) {
        m_fronts.markZones(on, values, layerPeaks, {time}, zones);
    };
    const std::span<double> field =
        m_levels.field(time, worst, m_fronts.hasMelted() ? markFronts : nullptr);
    m_all.add(worst[0].discrepancy, worst[0].step, m_levels.corrects());
    m_sharp.add(worst[1].discrepancy, worst[1].step, m_levels.corrects());
    const Interval bounds{m_problem.riseBounds.from, ceiling()};
#pragma omp simd
    for (std::size_t n = 0; n < field.size(); ++n)
        field[n] = std::min(std::max(field[n], bounds.from), bounds.to);

    std::vector<double> axis = axisValues(grid, field, m_levels.points());
    for (double &value : axis)
        value = bounded(value);
    m_observer.frame(slabOfField(grid, field, axis, index, time));
}

std::optional<Pool> Monitor::pool() const
{
    const std::optional<MeltSize> melt = m_melt.greatest();
    if (!melt || !(melt->width > 0))
        return std::nullopt;
    return Pool{melt->width, melt->depth, peaks.ofSample().place.z, melt->depth < melt->depthCell};
}

double Monitor::scale() const
{
    double largest = 0;
    for (const Interval range : m_layerRises)
        if (range.from <= range.to)
            largest = std::max({largest, std::abs(range.from), std::abs(range.to)});
    return largest;
}

/// No mesh sees how a melt that is thinner than its cells holds the peak back, so they may agree
/// and all be off. The true peak lies between theirs and a little over the melting point.
double Monitor::thinMeltError() const
{
    // A peak that a front has held below the melting point was seen to be off by 1.4 times that.
    constexpr double ofShortfall = 2;
    const std::optional<Pool> melt = pool();
    if (!m_fronts.hasMelted() || (melt && !melt->isThin))
        return 0;
    double excess = -HUGE_VAL;
    for (int layer = 0; layer < peaks.layers(); ++layer)
        if (const Material &material = m_problem.heatCase.layers[layer].material;
            material.latentHeat > 0 && *material.meltingPoint > m_problem.initial())
            excess = std::max(excess, m_problem.initial() + peaks[layer].rise.value -
                                          *material.meltingPoint);
    const bool isHeldBack = m_hasFeltFront && std::isfinite(excess);
    return std::max(excess, isHeldBack ? -ofShortfall * excess : 0);
}

double Monitor::rowsError() const
{
    ErrorTally tally = m_figures;
    peaks.countIn(tally);
    return estimateOf(tally);
}

double Monitor::figuresError() const
{
    return std::max({rowsError(), peaks.unresolved().error, thinMeltError()}) + peaks.unseen() +
           m_timeline.unresolvedGain * scale();
}

HeatResult Monitor::result(const HistoryRow &last) const
{
    const Mesh &mesh = m_levels.finestGrid().mesh;
    const PeakRecords::Peak &peak = peaks.ofSample();
    const Place &place = peak.place;
    const double theta = mesh.sectors == 1 ? 0 : place.theta;
    HeatResult result{
        .cells = {mesh.rings(), mesh.sectors, mesh.slices()},
        .scale = scale(),
        .peak = peak.rise.value,
        .peakTime = peak.time,
        .peakPosition = {place.r * std::cos(theta), place.r * std::sin(theta), place.z},
        .probes = last.probes,
        .energy = last.energy,
        .troughs = m_troughs,
        .melt = m_melt.greatest()};
    if (m_problem.heatCase.boundaries.size() == 1)
        result.energy.lostThrough = {result.energy.lost};
    for (int target = 0; target < peaks.size(); ++target) {
        if (target < peaks.layers())
            result.layerPeaks.push_back(peaks[target].rise.value);
        else
            result.probePeaks.push_back({peaks[target].rise.value, peaks[target].time});
    }
    if (m_levels.size() > 1)
        result.errorEstimate = std::max(estimateOf(m_all), figuresError());
    return result;
}

void Monitor::save(CheckpointState &state) const
{
    peaks.save(state);
    std::vector<double> &errors = state["errors"];
    for (const ErrorTally *tally : {&m_figures, &m_all, &m_sharp})
        errors.insert(errors.end(),
                      {tally->discrepancy, tally->step, tally->uncorrectedDiscrepancy});
    state["last_row"] = {m_lastRowTime, m_frontRowsError};
    if (m_hasFeltFront)
        state["felt_front"] = {1};
    m_fronts.save(state);
    m_melt.save(state);
    std::vector<double> &troughs = state["troughs"];
    for (const auto &[time, rise] : m_troughs)
        troughs.insert(troughs.end(), {time, rise});
    std::vector<double> &rises = state["layer_rises"];
    for (const Interval range : m_layerRises)
        rises.insert(rises.end(), {range.from, range.to});
}

bool Monitor::restore(const CheckpointState &state)
{
    const std::vector<double> &errors = state.at("errors");
    m_figures = {errors.at(0), errors.at(1), errors.at(2)};
    m_all = {errors.at(3), errors.at(4), errors.at(5)};
    m_sharp = {errors.at(6), errors.at(7), errors.at(8)};
    for (std::size_t n = 0; n < 2 * m_layerRises.size(); ++n)
        noteRise(static_cast<int>(n / 2), state.at("layer_rises").at(n));
    if (const auto troughs = state.find("troughs"); troughs != state.end())
        for (std::size_t n = 0; n + 1 < troughs->second.size(); n += 2)
            m_troughs.push_back({troughs->second[n], troughs->second[n + 1]});
    if (const auto last = state.find("last_row"); last != state.end())
        std::tie(m_lastRowTime, m_frontRowsError) =
            std::pair(last->second.at(0), last->second.at(1));
    m_hasFeltFront = state.contains("felt_front");
    m_fronts.restore(state);
    m_mush.restore(m_layerRises.front().to);
    m_melt.restore(state, m_layerRises);
    return peaks.restore(state);
}

} // namespace beamheat
