#include "heat/scan/spectral/LeadIns.h"

#include "compute/Threads.h"
#include "heat/time/LeadInCheck.h"
#include "heat/time/Revolution.h"

namespace beamheat {
namespace {

/// A first lead-in of more than two pulses has been found to be needed.
std::int64_t shortestFor(std::int64_t first)
{
    return first > 2 ? first : 1;
}

} // namespace

LeadIns::LeadIns(SpectralMarch &march, SpectralReader &reader, const WindowPlan &windows,
                 SpectralState start, std::int64_t pulse, std::int64_t length,
                 const MeanCourse::Beat &beat)
    : m_march(march), m_windows(windows), m_train(march.problem.histories.front()), m_beat(beat),
      m_start(std::move(start)), m_firstAveraged(pulse), m_firstLength(length), m_length(length),
      m_shortest(shortestFor(length)), m_longest(mostGrowth * length),
      m_mean(march, windows.revolvingMean.get(), startOfMean(), reader.ripple(), reader.outlines,
             [beat](double seconds) { beat(WindowPlan::forMeanStep * seconds); })
{
    if (windows.needsRipple())
        takeUpRipple();
}

void LeadIns::takeUpRipple()
{
    for (const GridLayout &layout : *m_windows.rippleLayouts)
        m_ripples.emplace_back(m_march.medium, layout,
                               SpectralField::Dimming{m_firstAveraged, changeoverOverlap(m_train)});
    m_length = m_firstLength;
    m_shortest = shortestFor(m_firstLength);
    m_refused = {};
}

double LeadIns::addRipple(SpectralState &state, std::int64_t first, std::int64_t shown,
                          double meanRise)
{
    const double bulkRise =
        state.fine().integratedRise(m_march.medium.tables) / m_march.problem.volume();
    const auto inHalfTurn = std::llround(m_windows.halfTurn() / m_train.period());
    double beyond = 0;
    double doubt = 0;
    inParallel(m_march.threads, [&](Team team) {
        if (team.member == 0)
            m_ripples.back().addTo(state.levels.back(), first, meanRise);
        if (team.member + 1 < team.size)
            return;
        const std::vector<double> ripple =
            m_ripples.front().addTo(state.levels.front(), first, meanRise);
        if (state.isInWindowPatch)
            beyond = m_ripples.front().largestBeyond(*state.coarse().grid, ripple);
        doubt = m_ripples.front().doubtOf(
            std::min<std::int64_t>(first, shown - inHalfTurn), shown,
            {bulkRise / 2, std::max(meanRise, highestRiseOf(state.coarse()))});
    });
    m_beat(m_windows.secondsOfRipple());
    return beyond + doubt;
}

double LeadIns::shareInMotion(std::int64_t length) const
{
    // Any other beam is wider than its finest detail, so more of its pulses overlap.
    const Beam &beam = m_march.problem.heatCase.beams.front();
    if (m_ripples.empty() || beam.profile != Profile::Gaussian || !isRound(beam))
        return 1;
    // What the tables make of a pulse fades as the power 3/2 of its age. This sums it.
    const auto sumOver = [](double from, double count) {
        return 1 / std::sqrt(from) - 1 / std::sqrt(from + count);
    };
    const auto pulses = static_cast<double>(length);
    const double overlapping = std::max(
        m_march.plan.pulsesOverlapping(m_train.start(), 2 * pulses * m_train.period()), 1.0);
    const double ofOlder =
        sumOver(pulses, overlapping) / sumOver(pulses / 2, std::min(overlapping, pulses / 2));
    const double turns = pulses * m_train.period() * std::abs(revolutionRate(m_march.problem));
    return std::min(std::max(ofOlder, 1.0) * (std::numbers::sqrt2 - 1) + turns, 1.0);
}

SpectralState LeadIns::startOfMean()
{
    const double share = changeoverOverlap(m_train);
    SpectralState state = m_start;
    for (SpectralField &field : state.levels)
        field.dimming = {m_firstAveraged, share};
    passUnseen(state, changeoverBefore(m_train, m_firstAveraged + 1) + -share * m_train.period());
    return state;
}

double LeadIns::highestRiseOf(const SpectralField &field) const
{
    const LayerTables &tables = m_march.medium.tables;
    return tables.main().rise(tables.highest(field.grid->depths, field.potential)).value;
}

double LeadIns::overlap() const
{
    // The pulses of the shortest are read so soon that they would show their dimming.
    return m_length > 2 && m_ripples.empty() ? changeoverOverlap(m_train) : 0;
}

Instant LeadIns::endOfMean(std::int64_t first) const
{
    return changeoverBefore(m_train, first) + overlap() * m_train.period();
}

std::optional<SpectralState> LeadIns::into(std::int64_t pulse, Instant end, double room)
{
    const std::int64_t first = pulse - m_length;
    if (first <= m_firstAveraged + 1) {
        SpectralState state = m_start;
        passUnseen(state, changeoverBefore(m_train, pulse), true);
        return state;
    }
    SpectralState state = m_mean.branch(endOfMean(first), end);
    const auto [error, ofRipple] = leadIn(state, first, pulse);
    if (m_march.wasTooThin(state))
        return std::nullopt;
    if (error > room && m_ripples.empty() && !m_hasStalled &&
        m_windows.gainsByRipple(2 * m_length, m_firstLength)) {
        takeUpRipple();
        return std::nullopt;
    }
    // It falls by √2 or more with each doubling, until it is only what the steps leave. What
    // the ripple leaves falls only once the lead-in is longer than the patch, or than a turn.
    constexpr double stalledShare = 0.85;
    if (pulse == m_refused.pulse && error - ofRipple > stalledShare * m_refused.error) {
        m_longest = m_length /= 2;
        m_hasStalled = true;
    }
    // Twice a long one may leave no pulse to skip, which is too dear for a near miss.
    constexpr std::int64_t longLength = 16;
    constexpr double nearMiss = 1.2;
    if (error > (m_length >= longLength ? nearMiss : 1) * room && m_length < m_longest) {
        m_refused = {pulse, error};
        m_length *= 2;
        m_shortest = m_hasShrunk ? m_length : m_shortest;
        return std::nullopt;
    }
    m_refused = {};
    m_error = std::max(m_error, error);
    // The first windows need the longest, since the mean still changes fast and the rise is low.
    constexpr double spareRoom = 3.5; // Half the length leaves at most about three times the error.
    // The twin of a single pulse has only just left the mean. That is close enough only where the
    // light goes in, or leaves next to nothing.
    constexpr double forSinglePulse = 25;
    if ((m_length > 2 ? spareRoom : forSinglePulse) * error < room && m_length > m_shortest) {
        m_length /= 2;
        m_hasShrunk = true;
    }
    return state;
}

LeadIns::Left LeadIns::leadIn(SpectralState &state, std::int64_t first, std::int64_t shown)
{
    const LayerTables &tables = m_march.medium.tables;
    const double meanRise = highestRiseOf(state.fine());
    const Energy before = state.coarse().ledger;
    const std::int64_t halfway = (first + shown + 1) / 2;
    for (SpectralField &field : state.levels)
        field.dimming = {first, overlap()};
    // Sparse pulses have grids and strides on which the mean power could not shine.
    const bool branches =
        !state.isInWindowPatch && (m_march.plan.hasSkinPatches() || !m_ripples.empty());
    if (!branches)
        state.twin = state.coarse();
    double unshown = 0;
    if (!m_ripples.empty()) {
        m_march.layGridsFor(m_march.plan.strideAfter(state, endOfMean(halfway)), state);
        unshown = addRipple(state, first, shown, meanRise);
    }
    state.twinAverages = true;
    passUnseen(state, endOfMean(halfway), halfway == shown);
    state.twinAverages = false;
    if (branches) {
        state.twin = m_mean.onwardTo(state.now).coarse();
        state.twin->moveTo(state.coarse().grid, tables, m_march.medium.threads);
    }
    if (!m_ripples.empty())
        m_ripples.front().addTo(*state.twin, halfway, meanRise);
    state.twin->dimming = {halfway, overlap()};
    passUnseen(state, changeoverBefore(m_train, shown), true);
    const Energy &resolved = state.coarse().ledger;
    const double error = leadInError(
        shareInMotion(shown - first) *
            m_march.pictureOf(state.coarse()).distanceTo(m_march.pictureOf(*state.twin)),
        meanRise, lostBeyondMean(m_march.problem.heatCase, resolved, state.twin->ledger),
        (resolved.absorbed - before.absorbed) / 2);
    // An overlap leaves none.
    const double lingering =
        overlap() > 0 ? 0
                      : lingeringError(m_march.problem, meanRise, before, resolved, shown - first);
    const double unabsorbed = errorOfGains(state, before, meanRise);
    state.twin.reset();
    std::array left{error + lingering + unshown + unabsorbed, unshown + unabsorbed};
    m_march.ranks.max(left);
    return {left[0], left[1]};
}

/// The share by which the twin has missed the pulses' heat has been missing all along.
double LeadIns::errorOfGains(const SpectralState &state, const Energy &before,
                             double meanRise) const
{
    const Case &heatCase = m_march.problem.heatCase;
    if (!m_march.medium.ofMean)
        return 0;
    const double absorbed = state.coarse().ledger.absorbed;
    const double share =
        2 * std::abs(absorbed - state.twin->ledger.absorbed) / (absorbed - before.absorbed);
    return share * meanRise *
           WarmFace(heatCase, heatCase.beams.front()).feedbackUpTo(m_march.scaleOf(state.coarse()));
}

void LeadIns::passUnseen(SpectralState &state, Instant end, bool isReadNext)
{
    while (end - state.now > 0) {
        Stride stride = m_march.plan.strideAfter(state, end);
        stride.isReported = false;
        stride.endsLeadIn = isReadNext && end - stride.to <= 0;
        m_march.cross(stride, state);
        m_beat(WindowPlan::withTwin * m_march.secondsFor(stride, state));
    }
}

} // namespace beamheat
