#include "heat/physics/Timeline.h"

#include "heat/physics/CrestDelays.h"
#include "heat/physics/HeatReach.h"
#include "light/BeamMotion.h"

#include <numbers>
#include <set>
#include <span>

namespace beamheat {
namespace {

/// Enough for a smooth curve across a plot.
constexpr int evenRows = 200;
/// Rows are much of a preview's cost, and every fourth draws its curves as well as it knows them.
constexpr int previewRowStride = 4;
/// More pulses than this merge in a plot, so only a sample of them gets rows.
constexpr std::int64_t pulsesShownWhole = 100;
/// The ratio of the ages of rows after an edge: seven to a decade where it is the only thing to
/// see, six after one of a few pulses, and two where there are many edges.
constexpr double fineGrowth = 1.4;
constexpr double pulseGrowth = 1.5;
constexpr double coarseGrowth = 3;
constexpr std::int64_t fewPulses = 3;
/// Growing rows end where their gaps have become those of the even rows: after this many of them.
constexpr double fineRowsReach = 4;
constexpr double pulseRowsReach = 2;
/// The first row of a square pulse, and the first after it, is a quarter of its length in. A
/// Gaussian one is four widths long, and so needs four times as many.
constexpr double rowsInSquarePulse = 4;
constexpr double rowsInGaussianPulse = 16;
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
    // In this share of w² / diffusivity a Gaussian spot's face reaches a third of its steady rise.
    constexpr double warmingShare = 0.05;
    // Each decade of time costs cells and basis vectors, and no plot shows more than seven.
    constexpr double leastShareOfRun = 1e-7;
    double earliest = duration / evenRows;
    for (const Beam &beam : heatCase.beams) {
        const double radius = std::min(beam.radius.x, beam.radius.y);
        const Material &material =
            (beam.face == Face::Back ? heatCase.layers.back() : heatCase.layers.front()).material;
        const double diffusivity = material.conductivityInPlane.at(problem.initial()) /
                                   (material.density * material.specificHeat.at(problem.initial()));
        earliest = std::min(earliest, std::max(warmingShare * radius * radius / diffusivity,
                                               leastShareOfRun * duration));
    }
    for (const PowerHistory &history : problem.histories) {
        const double lit = litTime(history, duration);
        if (history.start() < duration && lit > 0)
            earliest = std::min(
                earliest, lit / (history.isGaussian() ? rowsInGaussianPulse : rowsInSquarePulse));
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
    constexpr double perDoubling = 2; // Heat builds up as a root of the count, or slower.
    for (int n = 0; std::exp2(n / perDoubling) - 1 < last / pulsesShownWhole; ++n)
        add(std::exp2(n / perDoubling) - 1);
    for (const Instant mark : marks)
        for (const int back : {0, 1, 2})
            add(static_cast<double>(history.pulsesBegun(mark) - back));
    return pulses;
}

/// Rows at shares of a pulse's length.
std::vector<double> pulsePhases(const PowerHistory &history, bool detailed)
{
    constexpr double crest = Timeline::gaussianCrest;
    if (!history.isGaussian())
        return detailed ? std::vector{0.0, 0.25, 0.5, 0.75, 1.0} : std::vector{0.0, 1.0};
    return detailed
               ? std::vector{0.0, 0.25, 0.35, 0.42, 0.5, 0.54, crest, 0.63, 0.68, 0.75, 0.85, 1.0}
               : std::vector{0.0, crest, 0.75, 1.0};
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
    constexpr int rowsInStretch = 2;
    const double stretch =
        std::ssize(log.pieces) <= rowsInStretch * evenRows ? 0 : duration / evenRows;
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

struct PlannedRows {
    std::vector<Instant> needed; ///< The meshes must resolve these.
    std::vector<Instant> wanted; ///< These only draw the curves.
};

class RowPlanner
{
public:
    RowPlanner(const HeatProblem &problem, double earliest)
        : m_problem(problem), m_run(problem.heatCase.run), m_earliest(earliest),
          m_spacing(m_run.duration / evenRows), m_marks{{m_run.duration}}
    {
        for (const PowerHistory &history : problem.histories)
            m_marks.insert(m_marks.end(), {{history.start()}, {history.end(m_run.duration)}});
    }

    PlannedRows plan()
    {
        m_rows.needed = m_marks;
        for (const double time : m_run.frameTimes)
            m_rows.needed.push_back({time});
        for (const PowerHistory &history : m_problem.histories) {
            const std::int64_t count =
                history.isPulsed() ? history.pulsesBegun({m_run.duration}) : 0;
            if (count > 0)
                addPulses(history, count);
            else
                addEdges(history);
        }
        addEvenRows();
        std::erase_if(m_rows.wanted, [&](Instant time) {
            return time - lastEdge(m_problem, time) < Timeline::ageRounding * m_earliest ||
                   (m_problem.heldStep && time.seconds() < Timeline::ageRounding * m_spacing);
        });
        for (const PowerHistory &history : m_problem.histories)
            if (history.isLogged())
                addLoggedRows(history.log().waveform(), m_run.duration, m_rows.wanted);
        return m_rows;
    }

private:
    void addEdges(const PowerHistory &history)
    {
        if (history.isLogged() && std::ssize(history.log().sharpEdges()) <= evenRows)
            for (const double edge : history.log().sharpEdges())
                addRowsAfter({edge}, m_earliest, m_spacing, coarseGrowth, m_rows.wanted);
        for (const double edge : {history.start(), history.end(m_run.duration)})
            addRowsAfter({edge}, m_earliest, fineRowsReach * m_spacing, fineGrowth, m_rows.wanted);
    }

    void addPulses(const PowerHistory &history, std::int64_t count)
    {
        const bool whole = count <= pulsesShownWhole;
        const double length = history.pulseLength();
        for (const std::int64_t pulse : samplePulses(history, count, m_marks)) {
            for (const double phase : pulsePhases(history, whole))
                (phase == 0 || phase == 1 ? m_rows.needed : m_rows.wanted)
                    .push_back(history.pulseStart(pulse) + phase * length);
            const bool isLast = pulse == count - 1;
            const double gap =
                isLast ? m_run.duration : history.pulseStart(1).base - history.start() - length;
            if (whole || isLast)
                addRowsAfter(history.pulseStart(pulse) + length, length / rowsInSquarePulse,
                             std::min(gap, pulseRowsReach * m_spacing),
                             count <= fewPulses ? pulseGrowth : coarseGrowth, m_rows.wanted);
        }
        if (!whole)
            m_sampledTrains.push_back({history.start(), history.end(m_run.duration)});
    }

    void addEvenRows()
    {
        const int stride = m_run.tolerance >= previewTolerance ? previewRowStride : 1;
        for (int n = stride; n < evenRows; n += stride) {
            const double time = m_run.duration * n / evenRows;
            const auto holds = [&](Interval train) { return time > train.from && time < train.to; };
            if (std::ranges::none_of(m_sampledTrains, holds))
                m_rows.wanted.push_back({time});
        }
    }

    const HeatProblem &m_problem;
    const RunSettings &m_run;
    double m_earliest;
    double m_spacing;
    std::vector<Instant> m_marks; ///< The end, and where each source starts and stops.
    std::vector<Interval> m_sampledTrains;
    PlannedRows m_rows;
};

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

Instant frameAfter(const RunSettings &run, Instant now)
{
    const auto frame = std::ranges::partition_point(
        run.frameTimes, [&](double time) { return Instant{time} - now <= 0; });
    return {frame == run.frameTimes.end() ? run.duration : *frame};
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
    for (const double delay : crestDelays(problem, beam, lit)) {
        // A face warms as √t, so it would gain this share in that time.
        const double gain = delay / (2 * lit);
        if (gain < leastResolvedGain * run.tolerance)
            unresolvedGain = std::max(unresolvedGain, gain);
        else
            shortest = std::min(shortest, delay);
    }
}

void Timeline::resolveMeasurements(const HeatProblem &problem)
{
    constexpr std::size_t mostLandings = 200; // Of one curve: about five times a run's own strides.
    for (const auto &measurement : problem.heatCase.measurements) {
        const auto times =
            std::span(std::ranges::upper_bound(measurement->at, 0), measurement->at.end());
        for (const double time : times)
            if (const double age = Instant{time} - lastSharpEdge(problem, {time});
                age >= negligible)
                shortest = std::min(shortest, age);
        for (const std::size_t row : thinnedRows(times.size(), mostLandings))
            measuredTimes.push_back(times[row]);
    }
    std::ranges::sort(measuredTimes);
}

Timeline::Timeline(const HeatProblem &problem, double youngestPeak)
{
    const RunSettings &run = problem.heatCase.run;
    if (run.steady)
        return;
    const Instant end{run.duration};
    const double earliest = earliestRow(problem);
    auto [needed, wanted] = RowPlanner(problem, earliest).plan();

    // The rise goes as the root of the time at most, so heating for tolerance² of the earliest
    // row's age gives under the tolerance of that row's rise.
    negligible = problem.heldStep ? 0 : earliest * run.tolerance * run.tolerance;
    shortest = std::min(earliest, youngestPeak);
    for (std::size_t beam = 0; beam < problem.histories.size(); ++beam)
        resolveCrests(problem, beam);
    for (const Instant time : ordered(needed, end))
        shortest = std::min(shortest, std::max(time - lastEdge(problem, time), negligible));
    for (const PowerHistory &history : problem.histories)
        if (history.isLogged())
            shortest = std::min(shortest, history.log().shortestChange(negligible));
    resolveMeasurements(problem);
    if (run.hasFrequencies()) // A thermal wave is as deep as heat goes in a radian of its cycle.
        shortest = std::min(shortest, 1 / (2 * std::numbers::pi * run.frequencies.back()));
    needed.insert(needed.end(), wanted.begin(), wanted.end());
    rows = ordered(needed, end);
}

} // namespace beamheat
