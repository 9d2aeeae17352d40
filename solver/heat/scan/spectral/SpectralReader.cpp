#include "heat/scan/spectral/SpectralReader.h"

#include "heat/scan/spectral/StrideTrace.h"

namespace beamheat {
namespace {

/// A smooth field leaves a third of the difference, or less. The corners of tables leave a
/// scatter that falls more slowly.
constexpr double errorPerDifference = 0.8;

} // namespace

SpectralReader::SpectralReader(SpectralMarch &march)
    : outlines(march.problem.heatCase.probes.size() + 1,
               CrestOutline(march.problem.histories.front(), march.plan)),
      m_problem(march.problem), m_plan(march.plan), m_march(march), m_ranks(march.ranks),
      m_peaks(outlines.size()), m_ceilings(outlines.size()),
      m_last{.probes = std::vector<double>(m_problem.heatCase.probes.size())}
{
    rows.push_back(m_last);
}

SpectralState SpectralReader::start()
{
    SpectralState state;
    m_march.layGridsFor(m_plan.strideAfter(state, {m_problem.heatCase.run.duration}), state);
    m_rises.assign(m_peaks.size(), 0);
    return state;
}

void SpectralReader::begin(const SpectralState &state, std::int64_t pulse)
{
    m_firstPulse = pulse;
    const SpectralPicture picture = m_march.pictureOf(state.fine());
    m_rises = m_march.targetsOf(picture, m_march.summitOf(picture, state.now));
    if (const auto &[coarse, fine] = state.backdrops; fine)
        compare(m_march.pictureOf(fine->lastKnot()), m_march.pictureOf(coarse->lastKnot()), 0);
}

void SpectralReader::cross(const Stride &stride, SpectralState &state, int cuts)
{
    constexpr int mostCuts = 4;         // Each leaves a crest several times lower between the rows.
    constexpr double slackShare = 0.05; // Of the tolerance. A lower one needs no row.
    m_march.layGridsFor(stride, state);
    SpectralState before = state;
    StrideTrace trace(m_rises);
    std::optional<SpectralPicture> picture;
    SpectralPicture::Summit summit;
    m_march.cross(stride, state, [&](const SpectralField &field, Instant time) {
        summit = m_march.summitOf(picture.emplace(m_march.pictureOf(field)), time);
        trace.add(m_march.targetsOf(*picture, summit));
    });
    trace.agree(m_ranks);

    const std::vector<double> rises = trace.last();
    std::vector<StrideTrace::Crest> crests;
    double excess =
        slackShare * m_problem.heatCase.run.tolerance * std::max(scale(), rises.front());
    double cutShare = 0;
    for (std::size_t target = 0; target < rises.size(); ++target) {
        const StrideTrace::Crest &crest = crests.emplace_back(trace.crestOf(target));
        if (const double over = crest.ceiling - std::max(highest(target), rises[target]);
            over > excess && crest.share > 0) {
            excess = over;
            cutShare = crest.share;
        }
    }
    const Instant cut = stride.from + cutShare * stride.span;
    if (cuts < mostCuts && cut - stride.from > 0 && stride.to - cut > 0) {
        state = std::move(before);
        for (const Instant end : {cut, stride.to})
            while (end - state.now > 0)
                cross(m_plan.strideAfter(state, end), state, cuts + 1);
        return;
    }

    m_rises = rises;
    readRow(state, *picture, summit);
    const PowerHistory &train = m_problem.histories.front();
    const std::int64_t pulse = train.pulsesBegun(stride.to) - 1;
    for (std::size_t target = 0; target < rises.size(); ++target) {
        m_ceilings[target] = std::max(m_ceilings[target], crests[target].ceiling);
        if (train.isPulsed() && pulse >= m_firstPulse &&
            stride.from - train.pulseStart(pulse + 1) < 0)
            outlines[target].addCrest(pulse, crests[target].value);
    }
    if (pulse == 0)
        m_ripple = std::max(m_ripple,
                            m_ranks.max(m_march.table.heat(state.fine().largestPotential).value));
}

void SpectralReader::read(const SpectralState &state)
{
    const SpectralPicture picture = m_march.pictureOf(state.fine());
    const SpectralPicture::Summit summit = m_march.summitOf(picture, state.now);
    m_rises = m_march.targetsOf(picture, summit);
    m_ranks.max(m_rises);
    readRow(state, picture, summit);
}

void SpectralReader::compare(const SpectralPicture &fine, const SpectralPicture &coarse,
                             double ofTargets)
{
    // The axes' shares hardly change until the difference has grown by this.
    constexpr double notableGrowth = 1.15;
    const double difference = m_ranks.max(std::max(fine.distanceTo(coarse), ofTargets));
    if (difference > notableGrowth * m_differenceAtShares) {
        m_differenceAtShares = difference;
        m_difference.alongAxes = fine.missedBy(coarse.grid());
        m_ranks.max(m_difference.alongAxes);
    }
    m_difference.total = std::max(m_difference.total, difference);
}

void SpectralReader::readRow(const SpectralState &state, const SpectralPicture &picture,
                             const SpectralPicture::Summit &summit)
{
    const KirchhoffTable &table = m_march.table;
    const Sample &sample = m_problem.heatCase.sample;
    const SpectralField &fine = state.fine();
    const double volume = fullTurn / 2 * m_problem.thickness() *
                          (sample.radius * sample.radius - sample.boreRadius * sample.boreRadius);
    HistoryRow row{.time = state.now.seconds(),
                   .peak = m_rises.front(),
                   .mean = std::max(fine.integratedRise(table) / volume, 0.0),
                   .minimum = picture.lowestRise(),
                   .probes = {m_rises.begin() + 1, m_rises.end()},
                   .energy = fine.ledger};
    row.minimum = std::min({row.minimum, row.mean, std::ranges::min(m_rises)});

    const SpectralPicture coarse = m_march.pictureOf(state.coarse());
    const std::vector<double> others =
        m_march.targetsOf(coarse, m_march.summitOf(coarse, state.now));
    double difference = 0;
    for (std::size_t target = 0; target < others.size(); ++target) {
        difference = std::max(difference, std::abs(m_rises[target] - others[target]));
        if (m_rises[target] <= highest(target))
            continue;
        m_peaks[target] = {m_rises[target], row.time};
        if (target == 0)
            m_hottest = summit;
    }
    compare(picture, coarse, difference);
    if (m_problem.histories.front().endsPeriod(state.now))
        addTrough(m_troughs, {row.time, row.peak});
    if (row.time >= m_last.time)
        m_last = row;
    rows.push_back(std::move(row));
}

double SpectralReader::error() const
{
    return errorPerDifference * m_difference.total +
           neglectedShare * m_problem.heatCase.run.tolerance * scale();
}

GridError SpectralReader::gridError() const
{
    return m_difference.times(errorPerDifference / (m_problem.heatCase.run.tolerance * scale()));
}

double SpectralReader::unseen() const
{
    double most = 0;
    for (std::size_t target = 0; target < m_peaks.size(); ++target)
        most = std::max(most, m_ceilings[target] - highest(target));
    return most;
}

HeatResult SpectralReader::result() const
{
    return {.scale = scale(),
            .peak = scale(),
            .peakTime = m_peaks.front().time,
            .peakPosition = {m_hottest.point.x, m_hottest.point.y, m_hottest.depth},
            .probes = m_last.probes,
            .energy = m_last.energy,
            .layerPeaks = {scale()},
            .probePeaks = {m_peaks.begin() + 1, m_peaks.end()},
            .troughs = m_troughs};
}

} // namespace beamheat
