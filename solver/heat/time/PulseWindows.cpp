#include "heat/time/PulseWindows.h"

#include "light/Absorption.h"
#include "model/BeamGeometry.h"

#include <algorithm>
#include <numbers>

namespace beamheat {
namespace {

/// A changeover and its check cost about as much as this many pulses.
constexpr std::int64_t fewestSkipped = 3;
/// Windows that draw the curve of the accumulation: so many evenly over the run, where the frames
/// are fewer, and before them one each time that the count of pulses has grown by this factor.
constexpr int evenWindows = 10;
constexpr std::int64_t windowGrowth = 4;

/// Roughly, the rise from one pulse of a beam over the most that its mean power may give.
double rippleShare(const HeatProblem &problem, const Beam &beam)
{
    const double fluence = beam.pulse->energy / effectiveArea(beam);
    double ripple = 0;
    double heat = 0;
    double conductivity = std::numeric_limits<double>::infinity();
    double capacity = 0; // For each area.
    for (const LayerCrossing &crossing : crossLayers(problem.heatCase, beam)) {
        const Layer &layer = problem.heatCase.layers[crossing.layer];
        const double k = layer.material.conductivity.at(problem.initial());
        const double c = layer.material.density * layer.material.specificHeat.at(problem.initial());
        const double skin = std::sqrt(std::numbers::pi * k / c * beam.pulse->duration) / 2;
        const double atFace = capacity == 0 ? beam.surfaceAbsorptance : 0;
        const double depth = std::max(skin, std::min(crossing.penetration, layer.thickness));
        ripple = std::max(ripple, fluence / c * (atFace / skin + crossing.heat() / depth));
        heat += atFace + crossing.heat();
        conductivity = std::min(conductivity, k);
        capacity += c * layer.thickness;
    }
    const double narrowest = std::min({beam.radius.x, beam.radius.y, problem.thickness()});
    const double area = std::numbers::pi * std::pow(problem.heatCase.sample.radius, 2);
    const double most =
        beam.power * heat *
        (1 / (conductivity * narrowest) + problem.heatCase.run.duration / (capacity * area));
    return most > 0 ? ripple / most : 0;
}

/// Under a moving beam, windows say nothing of the pulses between them. So those must hardly show,
/// or be so many that an answer with their ripple as its error is better than none for hours; and
/// they must be alike all along the way.
bool mayBeAveragedInMotion(const HeatProblem &problem, const Beam &beam)
{
    const Sample &sample = problem.heatCase.sample;
    const Interval offsets = offsetRange(beam);
    const bool staysOnFace =
        offsets.to < sample.radius && (sample.boreRadius == 0 || offsets.from > sample.boreRadius);
    constexpr std::int64_t hopelessPulses = 10'000;
    const RunSettings &run = problem.heatCase.run;
    return staysOnFace && (rippleShare(problem, beam) < run.tolerance ||
                           PowerHistory(beam).pulsesBegun({run.duration}) > hopelessPulses);
}

/// The one train of a case whose other beams are continuous; or null.
const PowerHistory *trainToAverage(const HeatProblem &problem)
{
    const PowerHistory *train = nullptr;
    for (std::size_t n = 0; n < problem.histories.size(); ++n) {
        const PowerHistory &history = problem.histories[n];
        if (!history.isPulsed() && !history.isLogged())
            continue;
        if (history.period() == 0 || (train && history != *train) ||
            (problem.moves && !mayBeAveragedInMotion(problem, problem.heatCase.beams[n])))
            return nullptr;
        train = &history;
    }
    return train;
}

} // namespace

Instant changeoverBefore(const PowerHistory &train, std::int64_t pulse)
{
    return train.pulseStart(pulse - 1) + (train.period() + train.pulseLength()) / 2;
}

double changeoverOverlap(const PowerHistory &train)
{
    constexpr double mostOfGap = 0.4;
    const double duty = train.pulseLength() / train.period();
    // Of a pulse's times, in periods.
    const double variance =
        duty * duty * (train.isGaussian() ? PowerHistory::gaussianVariance : 1.0 / 12);
    // Euler and Maclaurin's first term, which x (1 − x) / 2 must match.
    const double dipole = 1.0 / 24 - variance / 2;
    return std::min((1 - std::sqrt(1 - 8 * dipole)) / 2, mostOfGap * (1 - duty));
}

std::set<std::int64_t> pulsesShown(const HeatProblem &problem, const PowerHistory &train,
                                   std::vector<double> times)
{
    const RunSettings &run = problem.heatCase.run;
    const std::int64_t last = train.pulsesBegun({run.duration}) - 1;
    const double end = train.end(run.duration);
    times.insert(times.end(), run.frameTimes.begin(), run.frameTimes.end());
    times.push_back(end - train.period()); // The last whole period holds the highest crests.
    for (const PowerHistory &history : problem.histories)
        times.insert(times.end(), {history.start(), history.end(run.duration)});
    const auto framesInTrain = std::ranges::count_if(
        run.frameTimes, [&](double time) { return time > train.start() && time <= end; });
    for (int n = 1; framesInTrain < evenWindows && n < evenWindows; ++n)
        times.push_back(std::lerp(train.start(), end, 1.0 * n / evenWindows));

    std::set<std::int64_t> pulses{last};
    for (const double time : times) {
        const std::int64_t begun = train.pulsesBegun({time});
        const bool isOfNext = begun == 0 || Instant{time} - changeoverBefore(train, begun) > 0;
        pulses.insert(std::min(isOfNext ? begun : begun - 1, last));
    }
    for (std::int64_t pulse = windowGrowth * firstPulsesShown; pulse < last / evenWindows;
         pulse *= windowGrowth)
        pulses.insert(pulse);
    return pulses;
}

PulseWindows::PulseWindows(const HeatProblem &problem, std::int64_t leadIn,
                           const std::vector<double> &times)
{
    const PowerHistory *train = trainToAverage(problem);
    if (!train)
        return;
    m_period = train->period();
    // By the comparison principle, where nothing cools the cold sample and no light grows weaker.
    const double duration = problem.heatCase.run.duration;
    m_accumulates = !problem.moves && !problem.absorptionVaries && problem.riseBounds.from >= 0 &&
                    std::ranges::all_of(problem.histories, [&](const PowerHistory &history) {
                        return history.end(duration) >= train->end(duration);
                    });
    std::int64_t next = firstPulsesShown;
    for (const std::int64_t pulse : pulsesShown(problem, *train, times)) {
        if (pulse - leadIn - next >= fewestSkipped)
            m_skips.push_back(
                {changeoverBefore(*train, next), changeoverBefore(*train, pulse - leadIn),
                 changeoverBefore(*train, pulse - leadIn / 2), changeoverBefore(*train, pulse)});
        next = std::max(next, pulse + 1);
    }
}

void PulseWindows::joinSkips()
{
    if (isEmpty())
        return;
    m_skips.back().from = m_skips.front().from;
    m_skips.erase(m_skips.begin(), std::prev(m_skips.end()));
}

const PulseWindows::Skip *PulseWindows::firstEndingAfter(Instant now) const
{
    const auto skip = std::ranges::partition_point(
        m_skips, [&](const Skip &other) { return other.shown - now <= 0; });
    return skip != m_skips.end() ? &*skip : nullptr;
}

const PulseWindows::Skip *PulseWindows::skipAfter(Instant now) const
{
    const Skip *skip = firstEndingAfter(now);
    return skip && now - skip->from >= 0 ? skip : nullptr;
}

std::optional<Instant> PulseWindows::changeAfter(Instant now) const
{
    const Skip *skip = firstEndingAfter(now);
    if (!skip)
        return std::nullopt;
    for (const Instant change : {skip->from, skip->to, skip->halfway})
        if (change - now > 0)
            return change;
    return skip->shown;
}

} // namespace beamheat
