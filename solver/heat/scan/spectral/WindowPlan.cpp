#include "heat/scan/spectral/WindowPlan.h"

#include "heat/scan/spectral/MeanCourse.h"
#include "heat/scan/spectral/StepSeconds.h"
#include "heat/time/Revolution.h"

namespace beamheat {

WindowPlan::WindowPlan(const HeatProblem &problem, const SpectralPlan &plan)
    : revolvingMean(RevolvingMean::of(problem, plan.fineness())), m_problem(problem), m_plan(plan)
{
    const PowerHistory &train = problem.histories.front();
    const double duration = problem.heatCase.run.duration;
    const std::int64_t count = train.pulsesBegun({duration});
    std::set<std::int64_t> shown = pulsesShown(problem, train, {});
    for (std::int64_t pulse = 0; pulse < std::min(firstPulsesShown, count); ++pulse)
        shown.insert(pulse);
    pulses.assign(shown.begin(), shown.end());

    constexpr int samples = 64;
    const double lit = train.end(duration) - train.start();
    for (int n = 0; problem.moves && n < samples; ++n)
        m_radii += lit / samples / plan.timeToPass(train.start() + lit * n / samples, 1);
    if (!isPossible())
        return;
    m_whole = plan.typicalLayout(false);
    if (plan.hasSkinPatches())
        if (const auto skin = plan.skinLayouts(train.pulseStart(count / 2).seconds()))
            m_skin = skin->back();
    m_pulse = workOfPulse(std::nullopt);
    m_cooling = secondsOfCooling(train.pulseStart(count));
    if (revolvingMean)
        rippleLayouts = plan.rippleLayouts();
    constexpr double stridesAtRest = 25;
    const SpectralPlan &ofMean = revolvingMean ? revolvingMean->plan : plan;
    const double strides = revolvingMean ? ofMean.stridesFrom({}) : m_radii + stridesAtRest;
    m_meanStep = forMeanStep * secondsForStep(problem, ofMean.typicalLayout(!revolvingMean));
    m_meanPeriod = strides *
                   (ofMean.stepsIn({.averages = true}, SpectralPlan::fine) * m_meanStep +
                    ofMean.secondsForPool({.isReported = false, .averages = true})) /
                   static_cast<double>(count);
}

WindowPlan::PulseWork WindowPlan::workOfPulse(const std::optional<GridSize> &patch) const
{
    // A period that is very long for its pulse or its beam is counted only in part.
    constexpr int mostStrides = 3000;
    const PowerHistory &train = m_problem.histories.front();
    const int pulse = m_problem.heldStep ? 1 : 0; // That step slows the first.
    const Instant end = train.pulseStart(pulse + 1);
    SpectralClock clock{.now = train.pulseStart(pulse), .isInWindowPatch = patch.has_value()};
    const bool hasSkin = m_skin && !patch;
    const double ofKnots = hasSkin ? m_plan.secondsForKnots(m_whole) : 0;
    PulseWork work{ofKnots, withTwin * ofKnots};
    for (int strides = 0; end - clock.now > 0 && strides < mostStrides; ++strides) {
        Stride stride = m_plan.strideAfter(clock, end);
        const GridSize grid =
            hasSkin && m_plan.endOfSkin(stride.from, stride.to) ? *m_skin : patch.value_or(m_whole);
        work.shown += m_plan.secondsFor(stride, grid);
        stride.isReported = false;
        work.unseen += withTwin * m_plan.secondsFor(stride, grid);
        clock.now = stride.to;
    }
    return work;
}

double WindowPlan::secondsOfCooling(Instant from) const
{
    double seconds = 0;
    double horizon = -1;
    GridSize grid;
    for (const Instant end{m_problem.heatCase.run.duration}; end - from > 0;) {
        const Stride stride = m_plan.strideAfter({from}, end);
        if (stride.to.seconds() > horizon) {
            horizon = m_plan.horizonFor(stride, std::nullopt);
            grid = m_plan.layouts(from.seconds(), horizon, std::nullopt).back();
        }
        seconds += m_plan.secondsFor(stride, grid);
        from = stride.to;
    }
    return seconds;
}

double WindowPlan::secondsOfWindow(std::int64_t leadIn) const
{
    if (const auto known = m_windows.find(leadIn); known != m_windows.end())
        return known->second;
    constexpr double forChangeover = 0.5; // In pulses: new grids, and two more strides.
    const auto secondsWith = [&](const PulseWork &work) {
        return static_cast<double>(leadIn) * work.unseen + (forChangeover + 1) * work.shown;
    };
    if (const auto patch = m_plan.typicalPatch(leadIn + 1))
        return m_windows[leadIn] = secondsWith(workOfPulse(patch->layout)) +
                                   m_meanStep * m_plan.knotSteps(patch->window, SpectralPlan::fine);
    return m_windows[leadIn] = secondsWith(m_pulse);
}

double WindowPlan::halfTurn() const
{
    return 0.5 / std::abs(revolutionRate(m_problem));
}

bool WindowPlan::needsRipple() const
{
    const double start = m_problem.histories.front().start();
    return rippleLayouts && !m_plan.hasMerged(start, start + halfTurn());
}

bool WindowPlan::gainsByRipple(std::int64_t leadIn, std::int64_t shorter) const
{
    return rippleLayouts && secondsOfWindow(shorter) + secondsOfRipple() < secondsOfWindow(leadIn);
}

double WindowPlan::secondsOfRipple() const
{
    constexpr double ofStep = 0.45; // Measured.
    return ofStep * secondsForStep(m_problem, rippleLayouts->back());
}

bool WindowPlan::skips(std::int64_t next, std::int64_t pulse, std::int64_t leadIn) const
{
    const auto periods = static_cast<double>(pulse + 1 - next);
    constexpr double worthwhileShare = 0.75; // A skip also brings a search, and an error.
    return allowsMean(m_problem, m_plan.fineness()) && pulse - leadIn > next + 1 &&
           periods * m_meanPeriod + secondsOfWindow(leadIn) <
               worthwhileShare * periods * m_pulse.shown;
}

std::int64_t WindowPlan::lastOfWindow(std::int64_t first, std::int64_t leadIn) const
{
    const auto last =
        std::adjacent_find(std::ranges::lower_bound(pulses, first), pulses.end(),
                           [&](std::int64_t a, std::int64_t b) { return skips(a + 1, b, leadIn); });
    return last == pulses.end() ? pulses.back() : *last;
}

double WindowPlan::secondsFrom(std::int64_t next, std::int64_t leadIn) const
{
    const bool isToCome = next <= pulses.back();
    double seconds = 0;
    for (auto pulse = std::ranges::lower_bound(pulses, next); pulse != pulses.end(); ++pulse) {
        const auto periods = static_cast<double>(*pulse + 1 - next);
        seconds += skips(next, *pulse, leadIn) ? periods * m_meanPeriod + secondsOfWindow(leadIn)
                                               : periods * m_pulse.shown;
        next = *pulse + 1;
    }
    return seconds + (isToCome ? m_cooling : 0) + secondsToSearch(leadIn);
}

double WindowPlan::usualSeconds(std::int64_t firstLeadIn) const
{
    // Where that would cost a window its patch, it may as well not come.
    constexpr double mostGain = 1.5;
    return std::min(secondsFrom(0, usualGrowth * firstLeadIn),
                    mostGain * secondsFrom(0, firstLeadIn));
}

double WindowPlan::secondsToSearch(std::int64_t leadIn) const
{
    constexpr double windowsForTarget = 5;
    if (!m_problem.moves || lastOfWindow(0, leadIn) == pulses.back())
        return 0;
    // The mean goes again to each, from a state that was kept on average so many periods before.
    const double periodsAgain = static_cast<double>(pulses.back()) / MeanCourse::keptStates / 2;
    return windowsForTarget * static_cast<double>(m_problem.heatCase.probes.size() + 1) *
           (secondsOfWindow(leadIn) + periodsAgain * m_meanPeriod);
}

double WindowPlan::steps(std::int64_t leadIn) const
{
    return secondsFrom(0, leadIn) / secondsForStep(m_problem, m_skin.value_or(m_whole));
}

} // namespace beamheat
