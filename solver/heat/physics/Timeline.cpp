#include "heat/physics/Timeline.h"

#include "light/Absorption.h"

#include <set>
#include <span>

namespace beamheat {
namespace {

constexpr int evenRows = 200;
constexpr std::int64_t pulsesShownWhole = 100;
/// Of the tolerance. A smaller gain costs less in the error estimate than in cells and steps.
constexpr double leastResolvedGain = 0.1;

/// How long a source heats for at a time.
double litTime(const PowerHistory &history, double duration)
{
    return history.isLogged()   ? history.log().peakWidth()
           : history.isPulsed() ? history.pulseLength()
                                : history.end(duration) - history.start();
}

/// How soon after an edge the history begins: early enough to show the spot warming.
double earliestRow(const HeatProblem &problem)
{
    const Case &heatCase = problem.heatCase;
    const double duration = heatCase.run.duration;
    double earliest = duration / evenRows;
    for (const Beam &beam : heatCase.beams) {
        const double radius = std::min(beam.radius.x, beam.radius.y);
        const Material &material =
            (beam.face == Face::Back ? heatCase.layers.back() : heatCase.layers.front()).material;
        const double diffusivity = material.conductivityInPlane.at(problem.initial()) /
                                   (material.density * material.specificHeat.at(problem.initial()));
        earliest =
            std::min(earliest, std::max(0.05 * radius * radius / diffusivity, 1e-7 * duration));
    }
    for (const PowerHistory &history : problem.histories) {
        const double lit = litTime(history, duration);
        if (history.start() < duration && lit > 0)
            earliest = std::min(earliest, lit / (history.isGaussian() ? 16 : 4));
    }
    return earliest;
}

/// Pulses spread evenly and logarithmically, and those on either side of each of `marks`.
std::set<std::int64_t> samplePulses(const PowerHistory &history, std::int64_t count,
                                    const std::vector<Instant> &marks)
{
    std::set<std::int64_t> pulses;
    const auto add = [&](double pulse) {
        pulses.insert(std::clamp<std::int64_t>(std::llround(pulse), 0, count - 1));
    };
    const auto last = static_cast<double>(count - 1);
    for (int n = 0; n <= pulsesShownWhole; ++n)
        add(last * n / pulsesShownWhole);
    for (int n = 0; std::exp2(n / 2.0) - 1 < last / pulsesShownWhole; ++n)
        add(std::exp2(n / 2.0) - 1);
    for (const Instant mark : marks)
        for (const int back : {0, 1, 2})
            add(static_cast<double>(history.pulsesBegun(mark) - back));
    return pulses;
}

/// Rows at shares of a pulse's length. A Gaussian pulse heats a face most at 0.58.
std::vector<double> pulsePhases(const PowerHistory &history, bool detailed)
{
    if (!history.isGaussian())
        return detailed ? std::vector{0.0, 0.25, 0.5, 0.75, 1.0} : std::vector{0.0, 1.0};
    return detailed
               ? std::vector{0.0, 0.25, 0.35, 0.42, 0.5, 0.54, 0.58, 0.63, 0.68, 0.75, 0.85, 1.0}
               : std::vector{0.0, 0.58, 0.75, 1.0};
}

/// Rows that spread out geometrically from `edge`.
void addRowsAfter(Instant edge, double first, double last, double growth,
                  std::vector<Instant> &rows)
{
    for (int n = 0; first * std::pow(growth, n) < last; ++n)
        rows.push_back(edge + first * std::pow(growth, n));
}

/// The knots of a short log. Of a long one, those that end the brightest and the darkest piece in
/// each short stretch of the run.
void addLoggedRows(const Waveform &log, double duration, std::vector<Instant> &rows)
{
    const double stretch = std::ssize(log.pieces) <= 2 * evenRows ? 0 : duration / evenRows;
    const auto sum = [](Waveform::Piece piece) { return piece.first + piece.last; };
    for (std::size_t first = 0, end = 0; first < log.pieces.size(); first = end) {
        end = first + 1;
        while (end < log.pieces.size() && log.times[end] - log.times[first] < stretch)
            ++end;
        const auto pieces = std::span(log.pieces).subspan(first, end - first);
        const auto [darkest, brightest] = std::ranges::minmax_element(pieces, {}, sum);
        for (const auto piece : {darkest, brightest})
            rows.push_back({log.times[first + (piece - pieces.begin()) + 1]});
    }
}

/// Sorts the times in (0, end]. Of those that are the same, the one listed first stays.
std::vector<Instant> ordered(std::vector<Instant> times, Instant end)
{
    std::erase_if(times, [&](Instant time) { return time.seconds() <= 0 || time - end > 0; });
    std::ranges::stable_sort(times, {}, [](Instant time) {
        const double seconds = time.seconds();
        return std::pair(seconds, time.offset - (seconds - time.base));
    });
    const auto repeats =
        std::ranges::unique(times, [](Instant a, Instant b) { return b - a == 0; });
    times.erase(repeats.begin(), repeats.end());
    return times;
}

/// Whether the power falls in a jump within the run. A ramp has a time of its own to be resolved.
bool dropsAtOnce(const PowerHistory &history, double duration)
{
    if (!history.isLogged())
        return !history.isGaussian() && (history.isPulsed() || history.end(duration) < duration);
    const Waveform &log = history.log().waveform();
    const auto drops = [](Waveform::Piece a, Waveform::Piece b) { return b.first < a.last; };
    return std::ranges::adjacent_find(log.pieces, drops) != log.pieces.end() ||
           (log.pieces.back().last > 0 && log.times.back() < duration);
}

/// How long after the beam stops each probe and contact beyond its source goes on warming. With
/// θ = (∫ dz / √diffusivity)² from the source, that is θ / (2 ln(lit time / delay)), and the
/// logarithm is near 6 for the delays that matter.
std::vector<double> crestDelays(const HeatProblem &problem, const Beam &beam)
{
    constexpr double thetaPerDelay = 12;
    const std::vector<Layer> &layers = problem.heatCase.layers;
    const std::vector<double> &depths = problem.depths;
    const auto rootTimeAt = [&](double depth) {
        double sum = 0;
        for (std::size_t n = 0; n < layers.size(); ++n) {
            const Material &material = layers[n].material;
            sum += std::clamp(depth - depths[n], 0.0, layers[n].thickness) *
                   std::sqrt(material.density * material.specificHeat.at(problem.initial()) /
                             material.conductivity.at(problem.initial()));
        }
        return sum;
    };
    const bool fromBack = beam.face == Face::Back;
    const double onward = fromBack ? -1 : 1;
    double source = fromBack ? depths.back() : 0;
    for (const LayerCrossing &crossing : crossLayers(problem.heatCase, beam)) {
        if (beam.surfaceAbsorptance > 0)
            break;
        source += onward * std::min(layers[crossing.layer].thickness, crossing.penetration);
        if (crossing.absorbs())
            break;
    }
    std::vector<double> watched(depths.begin() + 1, depths.end() - 1);
    for (const Probe &probe : problem.heatCase.probes)
        watched.push_back(probe.depth);
    std::vector<double> delays;
    for (const double depth : watched)
        if (const double root = onward * (rootTimeAt(depth) - rootTimeAt(source)); root > 0)
            delays.push_back(root * root / thetaPerDelay);
    return delays;
}

Instant latestOf(const HeatProblem &problem, Instant time,
                 std::optional<Instant> (PowerHistory::*edgeBefore)(Instant) const)
{
    Instant last;
    for (const PowerHistory &history : problem.histories)
        if (const auto edge = (history.*edgeBefore)(time); edge && *edge - last > 0)
            last = *edge;
    return last;
}

} // namespace

Instant lastEdge(const HeatProblem &problem, Instant time)
{
    return latestOf(problem, time, &PowerHistory::edgeBefore);
}

Instant lastSharpEdge(const HeatProblem &problem, Instant time)
{
    return latestOf(problem, time, &PowerHistory::sharpEdgeBefore);
}

std::optional<Instant> nextEdge(const HeatProblem &problem, Instant time)
{
    std::optional<Instant> next;
    for (const PowerHistory &history : problem.histories)
        if (const auto edge = history.edgeAfter(time); edge && (!next || *next - *edge > 0))
            next = edge;
    return next;
}

void Timeline::resolveCrests(const HeatProblem &problem, std::size_t beam)
{
    const RunSettings &run = problem.heatCase.run;
    const PowerHistory &history = problem.histories[beam];
    const double lit = litTime(history, run.duration);
    if (!(lit > 0) || !dropsAtOnce(history, run.duration))
        return;
    for (const double delay : crestDelays(problem, problem.heatCase.beams[beam])) {
        // A face warms as √t, so it would gain this share in that time.
        const double gain = delay / (2 * lit);
        if (gain < leastResolvedGain * run.tolerance)
            unresolvedGain = std::max(unresolvedGain, gain);
        else
            shortest = std::min(shortest, delay);
    }
}

Timeline::Timeline(const HeatProblem &problem, double youngestPeak)
{
    const RunSettings &run = problem.heatCase.run;
    if (run.steady)
        return;
    const Instant end{run.duration};
    const double spacing = run.duration / evenRows;
    const double earliest = earliestRow(problem);

    std::vector<Instant> marks{end};
    for (const PowerHistory &history : problem.histories)
        marks.insert(marks.end(), {{history.start()}, {history.end(run.duration)}});
    std::vector<Instant> needed = marks;
    for (const double time : run.frameTimes)
        needed.push_back({time});

    std::vector<Instant> wanted;
    std::vector<Interval> sampledTrains;
    for (std::size_t beam = 0; beam < problem.histories.size(); ++beam) {
        const PowerHistory &history = problem.histories[beam];
        const std::int64_t count = history.isPulsed() ? history.pulsesBegun(end) : 0;
        if (history.isLogged() && std::ssize(history.log().sharpEdges()) <= evenRows)
            for (const double edge : history.log().sharpEdges())
                addRowsAfter({edge}, earliest, spacing, 3, wanted);
        if (count == 0) {
            addRowsAfter({history.start()}, earliest, 4 * spacing, 1.4, wanted);
            addRowsAfter({history.end(run.duration)}, earliest, 4 * spacing, 1.4, wanted);
            continue;
        }
        const bool whole = count <= pulsesShownWhole;
        const double length = history.pulseLength();
        for (const std::int64_t pulse : samplePulses(history, count, marks)) {
            for (const double phase : pulsePhases(history, whole))
                (phase == 0 || phase == 1 ? needed : wanted)
                    .push_back(history.pulseStart(pulse) + phase * length);
            const bool isLast = pulse == count - 1;
            const double gap =
                isLast ? run.duration : history.pulseStart(1).base - history.start() - length;
            if (whole || isLast)
                addRowsAfter(history.pulseStart(pulse) + length, length / 4,
                             std::min(gap, 2 * spacing), count <= 3 ? 1.5 : 3, wanted);
        }
        if (!whole)
            sampledTrains.push_back({history.start(), history.end(run.duration)});
    }

    // Rows are much of a rough run's cost, and a quarter of them draw its curves as well as it
    // knows them.
    const int stride = run.tolerance > 0.02 ? 4 : 1;
    for (int n = stride; n < evenRows; n += stride) {
        const double time = run.duration * n / evenRows;
        const auto holds = [&](Interval train) { return time > train.from && time < train.to; };
        if (std::ranges::none_of(sampledTrains, holds))
            wanted.push_back({time});
    }
    std::erase_if(wanted, [&](Instant time) {
        return time - lastEdge(problem, time) < 0.99 * earliest ||
               (problem.heldStep && time.seconds() < 0.99 * spacing);
    });

    // Heating that has lasted tolerance² of the shortest pulse is within the tolerance of nothing.
    negligible = problem.heldStep ? 0 : earliest * run.tolerance * run.tolerance;
    shortest = std::min(earliest, youngestPeak);
    for (std::size_t beam = 0; beam < problem.histories.size(); ++beam)
        resolveCrests(problem, beam);
    for (const Instant time : ordered(needed, end))
        shortest = std::min(shortest, std::max(time - lastEdge(problem, time), negligible));
    for (const PowerHistory &history : problem.histories) {
        if (!history.isLogged())
            continue;
        shortest = std::min(shortest, history.log().shortestChange(negligible));
        addLoggedRows(history.log().waveform(), run.duration, wanted);
    }
    needed.insert(needed.end(), wanted.begin(), wanted.end());
    rows = ordered(needed, end);
}

} // namespace beamheat
