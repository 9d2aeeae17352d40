#include "heat/scan/spectral/SpectralReader.h"

#include "heat/scan/spectral/BeamEdge.h"
#include "heat/scan/spectral/TableCorners.h"
#include "light/BeamMotion.h"

#include <numeric>
#include <utility>

namespace beamheat {

SpectralReader::SpectralReader(SpectralMarch &march)
    : m_problem(march.problem), m_plan(march.plan), m_march(march), m_ranks(march.ranks),
      m_peaks(Targets::countIn(m_problem.heatCase)), m_ceilings(m_peaks.size())
{
    m_last.probes.resize(m_problem.heatCase.probes.size());
    rows.push_back(m_last);
    if (m_problem.driven && !m_plan.fineness().isDriven)
        m_drive.emplace(m_problem);
    if (m_plan.fineness().pool)
        m_melt.emplace(m_problem, m_plan.fineness(), m_ranks);
    for (std::size_t target = 0; target < m_peaks.size(); ++target)
        outlines.emplace_back(m_problem.histories.front(), m_plan,
                              march.medium.ofEdge && target > 0);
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
    m_rates.clear();
    m_rises = m_march.targetsOf(state.fine()).rises;
    if (const auto &[coarse, fine] = state.backdrops; fine)
        compare(m_march.pictureOf(fine->lastKnot()), m_march.pictureOf(coarse->lastKnot()),
                fine->lastKnot().now, 0);
}

/// In the dark, strides grow so fast that a point beside the spot may crest and cool again within
/// one step.
StrideTrace::Crest SpectralReader::crestIn(const Stride &stride, const StrideTrace &trace,
                                           std::size_t target) const
{
    constexpr double shortShare = 0.5; // Of the age: a cubic follows any crest in such steps.
    StrideTrace::Crest crest = trace.crestOf(target);
    const double age = stride.from - lastEdge(m_problem, stride.to);
    if (m_rates.empty() || m_problem.histories.front().powerBefore(stride.to) > 0 || !(age > 0) ||
        stride.span < shortShare * age * trace.steps())
        return crest;
    const StrideTrace::Crest early = trace.crestInFirstStep(target, m_rates[target] * stride.span);
    return early.ceiling > crest.ceiling
               ? StrideTrace::Crest{early.share, crest.value, early.ceiling}
               : crest;
}

/// The summit under a continuous scan is nearly level, and wavers with the beam's place among the
/// nodes.
double SpectralReader::noiseOf(std::size_t target) const
{
    // The fine level wavers by about this. Its highest row is then above the true peak more often
    // than below.
    constexpr double ofDifference = 0.3;
    const bool isSummit = target == 0 || target >= Targets::firstLayerIn(m_problem.heatCase);
    return isSummit && m_plan.isContinuousScan() ? ofDifference * m_difference.total : 0;
}

void SpectralReader::cross(const Stride &stride, SpectralState &state, int cuts)
{
    constexpr int mostCuts = 4;         // Each leaves a crest several times lower between the rows.
    constexpr double slackShare = 0.05; // Of the tolerance. A lower one needs no row.
    if (stride.from.seconds() < m_plan.unread() / 2) {
        m_march.cross(stride, state);
        return read(state);
    }
    m_march.layGridsFor(stride, state);
    SpectralState before = state;
    StrideTrace trace(m_rises);
    std::optional<SpectralPicture> picture;
    SpectralSummit summit;
    m_march.cross(stride, state, [&](const SpectralField &field) {
        const Targets targets(m_problem, picture.emplace(m_march.pictureOf(field)), field.now);
        summit = targets.summit;
        trace.add(targets.rises);
    });
    trace.agree(m_ranks);
    // A film follows the light at once.
    if (stride.followsEdge && state.fine().grid->depths.isLayered() &&
        m_problem.histories.front().powerBefore(stride.to) > 0)
        trace.jumpAtStart();

    const std::vector<double> rises = trace.last();
    std::vector<StrideTrace::Crest> crests;
    double excess =
        slackShare * m_problem.heatCase.run.tolerance * std::max(scale(), rises.front());
    double cutShare = 0;
    for (std::size_t target = 0; target < rises.size(); ++target) {
        StrideTrace::Crest &crest = crests.emplace_back(crestIn(stride, trace, target));
        crest.ceiling -= noiseOf(target);
        if (const double over = crest.ceiling - std::max(highest(target), rises[target]);
            over > excess && crest.share > 0) {
            excess = over;
            cutShare = crest.share;
        }
    }
    // No grid resolves the first moments after an edge. But in the dark a point may truly crest
    // when the skin is half as thick as they are laid for.
    const double soonestShare = m_problem.histories.front().powerBefore(stride.to) > 0 ? 1 : 0.25;
    const double unresolved =
        soonestShare * m_plan.youngest() - (stride.from - lastEdge(m_problem, stride.to));
    const double span = cutShare > 0 ? std::max(cutShare * stride.span, unresolved) : 0;
    const Instant cut = stride.from + span;
    if (cuts < mostCuts && cut - stride.from > 0 && stride.to - cut > 0 &&
        unresolved < Timeline::ageRounding * stride.span) {
        state = std::move(before);
        for (const Instant end : {cut, stride.to})
            while (end - state.now > 0)
                cross(m_plan.strideAfter(state, end), state, cuts + 1);
        return;
    }

    m_rises = rises;
    m_rates.resize(rises.size());
    for (std::size_t target = 0; target < rises.size(); ++target)
        m_rates[target] = trace.lastSlope(target) / stride.span;
    readRow(state, *picture, summit);
    const PowerHistory &train = m_problem.histories.front();
    const std::int64_t pulse = train.pulsesBegun(stride.to) - 1;
    for (std::size_t target = 0; target < rises.size(); ++target) {
        m_ceilings[target] = std::max(m_ceilings[target], crests[target].ceiling);
        if (train.isPulsed() && pulse >= m_firstPulse &&
            stride.from - train.pulseStart(pulse + 1) < 0)
            outlines[target].addCrest(pulse, crests[target].value);
    }
    if (pulse == 0) { // A face that heats of itself may be hotter than the spot.
        const Case &heatCase = m_problem.heatCase;
        const Point2 centre =
            poseInSample(heatCase.beams.front(), heatCase.sample.spin, state.now.seconds()).centre;
        const double rise =
            m_problem.driven
                ? picture->riseAt(brightestOf(heatCase.beams.front(), centre), m_plan.source())
                : rises.front();
        const KirchhoffTable &table = m_march.medium.tables.main();
        m_ripple = std::max(m_ripple, m_ranks.max(table.heat(table.potentialAt(rise).value).value));
    }
}

void SpectralReader::read(const SpectralState &state)
{
    const SpectralPicture picture = m_march.pictureOf(state.fine());
    const Targets targets(m_problem, picture, state.now);
    m_rises = targets.rises;
    m_rates.clear();
    m_ranks.max(m_rises);
    if (state.now.seconds() >= m_plan.unread() / 2)
        readRow(state, picture, targets.summit);
}

void SpectralReader::compare(const SpectralPicture &fine, const SpectralPicture &coarse,
                             Instant time, double ofTargets)
{
    // The axes' shares hardly change until the difference has grown by this.
    constexpr double notableGrowth = 1.15;
    // Where the levels agree by chance, what they miss beside a target shows that target's error.
    constexpr double nearSummit = 0.85;
    const bool exempts = m_march.medium.ofEdge &&
                         std::ranges::none_of(m_problem.heatCase.probes, [&](const Probe &probe) {
                             return isBesideEdge(m_problem, probe.position, time);
                         });
    // A train has so many rows, and in a revolving beam's frame the field changes so little between
    // two frames, that a part of the columns of each row shows the largest difference.
    constexpr std::size_t sparse = 3;
    const bool isOneOfMany =
        m_problem.histories.front().isPulsed() ||
        (m_plan.revolving() &&
         !std::ranges::binary_search(m_problem.heatCase.run.frameTimes, time.seconds()));
    std::array<double, 2> largest{ofTargets, 0};
    std::size_t column = 0;
    for (const auto [rise, size] : fine.differencesTo(coarse, isOneOfMany ? sparse : 1)) {
        const auto isExemptAt = [&, own = rise](Point2 point) {
            // A target on a pulse's edge has its own doubt, which is the greater.
            return isBesideEdge(m_problem, point, time) &&
                   ((exempts && own < nearSummit * m_rises.front()) || fine.isOnEdge(point));
        };
        const bool isExempt =
            m_march.medium.ofEdge && size > largest[0] && isExemptAt(fine.grid().pointOf(column));
        largest[isExempt] = std::max(largest[isExempt], size);
        ++column;
    }
    m_ranks.max(largest);
    m_differenceBesideEdge = std::max(m_differenceBesideEdge, largest[1]);
    const double difference = largest[0];
    if (difference > notableGrowth * m_differenceAtShares) {
        m_differenceAtShares = difference;
        m_difference.alongAxes = fine.missedBy(coarse.grid());
        m_ranks.max(m_difference.alongAxes);
    }
    m_difference.total = std::max(m_difference.total, difference);
}

void SpectralReader::readRow(const SpectralState &state, const SpectralPicture &picture,
                             const SpectralSummit &summit)
{
    const auto probes = std::span(m_rises).subspan(1, m_problem.heatCase.probes.size());
    const SpectralField &fine = state.fine();
    HistoryRow row{.time = state.now.seconds(),
                   .peak = m_rises.front(),
                   .mean = std::max(fine.integratedRise(m_march.medium.tables) / m_problem.volume(),
                                    picture.floor()),
                   .minimum = lowestRiseOf(m_problem, picture),
                   .probes = {probes.begin(), probes.end()},
                   .energy = fine.ledger};
    row.minimum = std::min({row.minimum, row.mean, std::ranges::min(m_rises)});
    std::array extremes{-std::min(m_lowest, row.minimum), std::max(m_highestMean, row.mean)};
    m_ranks.max(extremes);
    m_lowest = -extremes[0];
    m_highestMean = extremes[1];
    if (m_drive)
        m_drive->addTo(row);
    if (fine.latent) {
        const std::vector<double> &more = fine.latent->lostThrough;
        const double lost = std::reduce(more.begin(), more.end());
        addLosses(row.energy.lostThrough, 1, more);
        row.energy.lost += lost;
        row.energy.stored += fine.latent->light.absorbed - lost;
        accumulate(row.energy, 1, fine.latent->light);
    }

    const SpectralPicture coarse = m_march.pictureOf(state.coarse());
    const std::vector<double> others = Targets(m_problem, coarse, state.now).rises;
    const bool hasMelted = m_melt && state.hasMelt(m_ranks);
    std::vector<double> differences(others.size());
    std::ranges::transform(m_rises, others, differences.begin(),
                           [](double ours, double theirs) { return std::abs(ours - theirs); });
    m_ranks.max(differences);
    for (std::size_t target = 0; target < others.size(); ++target) {
        if (m_rises[target] <= highest(target))
            continue;
        m_peaks[target] = {m_rises[target], row.time};
        if (target == 0)
            m_hottest = summit;
    }
    compare(picture, coarse, state.now, hasMelted ? 0 : std::ranges::max(differences));
    const bool isKept =
        !hasMelted || m_melt->readTargets(m_rises, differences, state.now, m_last.time);
    if (hasMelted)
        m_melt->readField(picture, coarse, state.now);
    const std::vector<double> doubts =
        m_march.medium.ofEdge
            ? m_edgeDoubt.read(m_march.medium, picture, state.now, summit, rises(), m_ranks)
            : std::vector<double>();
    const bool isSetAside = isKept && maySetAside(row, doubts);
    if (isSetAside)
        m_setAside.push_back({row, doubts});
    else
        m_edgeDoubt.count(doubts);
    if (m_problem.histories.front().endsPeriod(state.now))
        addTrough(m_troughs, {row.time, row.peak});
    if (!isKept || isSetAside)
        return;
    if (row.time >= m_last.time)
        m_last = row;
    if (!m_problem.heldStep || row.time >= Timeline::ageRounding * m_plan.shortest())
        rows.push_back(std::move(row));
}

/// Where most pulses are skipped, a history can do without the one whose edge fell on a probe.
bool SpectralReader::maySetAside(const HistoryRow &row, std::span<const double> doubts) const
{
    constexpr double slightShare = 0.2; // Of the tolerance: the other errors leave about that.
    const RunSettings &run = m_problem.heatCase.run;
    const double slight = std::max(edgeDoubt(), slightShare * run.tolerance * scale());
    return m_firstPulse > 0 && m_plan.seeksCrests() && row.time < run.duration &&
           !std::ranges::binary_search(run.frameTimes, row.time) &&
           std::ranges::any_of(doubts, [&](double doubt) { return doubt > slight; });
}

void SpectralReader::end()
{
    for (auto &[row, doubts] : std::exchange(m_setAside, {})) {
        const bool holdsPeak = std::ranges::count(m_peaks, row.time, &ProbePeak::time) > 0;
        for (std::size_t probe = 0; !holdsPeak && probe < doubts.size(); ++probe)
            doubts[probe] -= highest(probe + 1) - row.probes[probe];
        m_edgeDoubt.count(doubts);
        if (holdsPeak)
            rows.push_back(std::move(row));
    }
}

void SpectralReader::requireForeseen() const
{
    const Case &heatCase = m_problem.heatCase;
    for (int layer = 0; layer < std::ssize(heatCase.layers); ++layer)
        if (highest(Targets::firstLayerIn(heatCase) + layer) >= m_problem.riseToMeltIn(layer) &&
            !(m_melt && m_melt->follows(layer)))
            throw UnforeseenMelt();
}

bool SpectralReader::isPastMending(double doubt) const
{
    constexpr double mendableShare = 1.5; // Of the tolerance. At best it falls as the blur's root.
    return doubt > mendableShare * m_problem.heatCase.run.tolerance * scale();
}

double SpectralReader::edgeDoubt() const
{
    return std::max(m_edgeDoubt.ofTargets,
                    m_problem.roughEdges.hasSharpBeams() ? 0 : m_edgeDoubt.anywhere);
}

double SpectralReader::foreseenEdgeDoubt() const
{
    // A probe of a train is likely to meet the edge, if it has not yet.
    const bool willMeet =
        m_problem.histories.front().isPulsed() && !m_problem.heatCase.probes.empty();
    return std::max(edgeDoubt(), willMeet ? m_edgeDoubt.ofPassing : 0);
}

double SpectralReader::errorBesideEdge() const
{
    return std::max(SpectralPlan::errorPerDifference * m_differenceBesideEdge,
                    m_melt ? m_melt->besideEdge() : 0) +
           m_edgeDoubt.anywhere;
}

GridError SpectralReader::errorOfLevels() const
{
    const TableCorners corners(m_problem, scale());
    GridError error =
        m_difference.times(corners.errorPerDifference(SpectralPlan::errorPerDifference));
    error.total = std::max(error.total, corners.scatterAt(m_plan.fineness().time) * scale());
    return error;
}

double SpectralReader::error() const
{
    const double ofLevels = errorOfLevels().total;
    return (m_melt ? std::max(ofLevels, m_melt->error()) + m_melt->forgotten() : ofLevels) +
           edgeDoubt() + (m_drive ? m_drive->change() : 0) +
           neglectedShare * m_problem.heatCase.run.tolerance * scale();
}

GridError SpectralReader::gridError() const
{
    GridError error = errorOfLevels();
    error.ofMelt = m_melt ? m_melt->error() : 0;
    return error.times(1 /
                       std::max(m_problem.heatCase.run.tolerance * scale(), foreseenEdgeDoubt()));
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
    const Case &heatCase = m_problem.heatCase;
    const auto probes = std::span(m_peaks).subspan(1, heatCase.probes.size());
    std::vector<double> layers(heatCase.layers.size());
    for (std::size_t layer = 0; layer < heatCase.layers.size(); ++layer)
        layers[layer] = highest(Targets::firstLayerIn(heatCase) + layer);
    return {.scale = scale(),
            .peak = highest(0),
            .peakTime = m_peaks.front().time,
            .peakPosition = {m_hottest.point.x, m_hottest.point.y, m_hottest.depth.z},
            .probes = m_last.probes,
            .energy = m_last.energy,
            .layerPeaks = layers,
            .probePeaks = {probes.begin(), probes.end()},
            .troughs = m_troughs,
            .melt = m_melt ? m_melt->greatest() : std::nullopt};
}

} // namespace beamheat
