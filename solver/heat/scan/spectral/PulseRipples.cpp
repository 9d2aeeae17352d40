#include "heat/scan/spectral/PulseRipples.h"

#include "compute/cpu/Processors.h"
#include "heat/physics/HeatReach.h"
#include "heat/scan/spectral/ExitFace.h"
#include "heat/scan/spectral/LitColumn.h"
#include "light/Absorption.h"
#include "light/BeamMotion.h"
#include "model/Lagrange.h"

#include <numeric>

namespace beamheat {
namespace {

constexpr int shareCount = HeatedColumns::count;
/// Chebyshev's points over the light of a blurred edge, which passes zero and one.
const HeatedColumns::Shares tabulatedShares = [] {
    constexpr double reach = 0.66;
    HeatedColumns::Shares shares{};
    for (int n = 0; n < shareCount; ++n)
        shares[n] = 0.5 - reach * std::cos(fullTurn / 2 * (n + 0.5) / shareCount);
    return shares;
}();

/// Of the tabulated values, in a sum of ripples.
HeatedColumns::Shares weightsOf(std::initializer_list<PulseRipples::AtTime::Term> terms)
{
    static const HeatedColumns::Shares barycentric = [] {
        HeatedColumns::Shares all{};
        for (int n = 0; n < shareCount; ++n)
            all[n] = (n % 2 == 0 ? 1 : -1) * std::sin(fullTurn / 2 * (n + 0.5) / shareCount);
        return all;
    }();
    constexpr double nearest = 1e-100; // Keeps a tabulated share from dividing by zero.
    HeatedColumns::Shares weights{};
    for (const PulseRipples::AtTime::Term term : terms) {
        HeatedColumns::Shares own{};
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int n = 0; n < shareCount; ++n)
            sum += own[n] = barycentric[n] / (term.share - tabulatedShares[n] + nearest);
#pragma omp simd
        for (int n = 0; n < shareCount; ++n)
            weights[n] += term.factor * term.share / sum * own[n];
    }
    return weights;
}

/// In the logarithm of the temperature plus its offset. Ripples are interpolated linearly between
/// two.
constexpr double levelGap = 0.025;

/// From the first temperature above zero in the tables that vary, to their last.
Interval spanOfTables(const Material &material)
{
    Interval span{HUGE_VAL, 0};
    for (const Curve *curve : {&material.conductivity, &material.specificHeat})
        for (const Curve::Point &point : curve->points)
            if (point.temperature > 0 && !curve->isConstant())
                span = {std::min(span.from, point.temperature),
                        std::max(span.to, point.temperature)};
    return span;
}

/// Of the pulse's length. After it, steps grow with the age.
constexpr double firstDarkShare = 0.25;

constexpr double litRowsInGrowth = 3; ///< Their count, times the growth.

/// Of cells and steps. The table is of second order in it.
double growthFor(double tolerance)
{
    constexpr double usual = 0.05;
    constexpr Interval growths{0.02, 0.15};
    return std::clamp(usual * std::sqrt(tolerance / usualTolerance), growths.from, growths.to);
}

} // namespace

bool PulseRipples::suit(const HeatProblem &problem, double blur)
{
    constexpr double leastRange = 1.001; // Under it the linear response is the more exact.
    constexpr double mostSpread = 2;     // Over the blur.
    constexpr double mostMove = 0.6;     // Over its root.
    const PowerHistory &train = problem.histories.front();
    const Beam &beam = problem.heatCase.beams.front();
    const auto [least, most] = diffusivitiesOf(problem);
    const double width = std::sqrt(blur) * beam.radius.x;
    const double length = train.pulseLength();
    return train.isPulsed() && most > leastRange * least &&
           anisotropyOf(problem) * most * length < mostSpread * width * width &&
           timeToMove(beam, problem.heatCase.sample.spin, train.start(), mostMove * width,
                      2 * length) > length;
}

PulseRipples::PulseRipples(const HeatProblem &problem, KirchhoffTable table)
    : m_problem(problem), m_train(problem.histories.front()), m_table(std::move(table)),
      m_growth(growthFor(problem.heatCase.run.tolerance)),
      m_litRows(static_cast<int>(litRowsInGrowth / m_growth))
{
    constexpr double lastingLengths = 200; // A twentieth of a ripple is left after them.
    constexpr double skinsInReach = 8;
    constexpr double penetrationsInReach = 14;
    constexpr double firstSkins = 0.25;
    const double length = m_train.pulseLength();
    m_lastAge =
        std::min(lastingLengths * length, m_train.period() > 0 ? m_train.period() : HUGE_VAL);
    m_rows = static_cast<int>(rowAt(m_lastAge)) + 4; // A cubic needs so many.

    const Case &heatCase = problem.heatCase;
    // Far below its tables a column hardly depends on its background.
    constexpr double offsetShare = 0.25;
    const Interval tables = spanOfTables(heatCase.layers.front().material);
    m_offsetInitial = problem.initial() + offsetShare * tables.from;
    m_lastLevel =
        std::log1p(std::max(tables.to - problem.initial(), 0.0) / m_offsetInitial) / levelGap;
    const auto [least, most] = diffusivitiesOf(problem);
    const LayerCrossing crossing = crossLayers(heatCase, heatCase.beams.front()).front();
    const double reach =
        std::min(problem.thickness(),
                 skinsInReach * std::sqrt(most * m_lastAge) +
                     (crossing.heats() ? penetrationsInReach * crossing.penetration : 0));
    const bool hasTwoSkins = lightEndsOnHeldFace(problem);
    m_widestAt = hasTwoSkins ? problem.thickness() / 2 : HUGE_VAL;
    const double graded = std::min(reach, m_widestAt);
    const double skin = std::min(graded, std::sqrt(least * heatCase.beams.front().pulse->duration));
    const int last = static_cast<int>(std::log1p(graded / (firstSkins * skin)) / m_growth) + 1;
    m_skin = graded / std::expm1(m_growth * last);
    const auto depthOf = [&](double node) {
        return node <= last ? m_skin * std::expm1(m_growth * node)
                            : 2 * graded - m_skin * std::expm1(m_growth * (2 * last - node));
    };
    std::vector<double> nodes;
    std::vector<double> faces;
    for (int n = 0; n <= (hasTwoSkins ? 2 * last : last); ++n) {
        nodes.push_back(depthOf(n));
        faces.push_back(depthOf(std::max(n - 0.5, 0.0)));
    }
    faces.push_back(hasTwoSkins ? problem.thickness() : reach);
    const Beam &beam = heatCase.beams.front();
    m_cells =
        litColumnOf(problem, nodes, faces, PowerHistory::amplitude(beam) / effectiveArea(beam));
}

double PulseRipples::nodeAt(double depth) const
{
    const bool isFront = m_problem.heatCase.beams.front().face == Face::Front;
    const double below = isFront ? depth : m_problem.thickness() - depth;
    const auto nodesWithin = [&](double distance) {
        return std::log1p(std::max(distance, 0.0) / m_skin) / m_growth;
    };
    return below <= m_widestAt
               ? nodesWithin(below)
               : 2 * nodesWithin(m_widestAt) - nodesWithin(m_problem.thickness() - below);
}

/// A face answers an edge as the root of the time.
double PulseRipples::rowAt(double age) const
{
    const double share = age / m_train.pulseLength();
    if (share > 1)
        return m_litRows + std::log1p(std::sqrt((share - 1) / firstDarkShare)) / m_growth;
    return m_litRows * (m_train.isGaussian() ? share : std::sqrt(share));
}

double PulseRipples::ageOf(int row) const
{
    const double share = 1.0 * row / m_litRows;
    return m_train.pulseLength() *
           (share > 1 ? 1 + firstDarkShare * std::pow(std::expm1(m_growth * (row - m_litRows)), 2)
            : m_train.isGaussian() ? share
                                   : share * share);
}

double PulseRipples::levelAt(double background) const
{
    const double rise = std::max(m_table.rise(background).value, -m_problem.initial());
    return std::min(std::log1p(rise / m_offsetInitial) / levelGap, m_lastLevel);
}

double PulseRipples::bytesAt(double rise) const
{
    return (levelAt(m_table.potentialAt(rise).value) + 2) * m_rows *
           static_cast<double>(m_cells.lengths.size() * shareCount * sizeof(float));
}

PulseRipples::Course PulseRipples::courseOver(double background) const
{
    HeatedColumns columns(m_cells, m_table, tabulatedShares, background);
    const auto energyBy = [&](double age) {
        const double lit = std::min(age, m_train.pulseLength());
        return lit > 0 ? lit * m_train.meanPower(m_train.pulseStart(0) + lit / 2, lit) : 0;
    };
    Course course{std::vector<float>(columns.potentials().size()), {0}};
    std::vector<float> &values = course.values;
    values.reserve(m_rows * values.size());
    const HeatedColumns::Shares ofBend = weightsOf({{0.5, 1}, {1, -0.5}});
    for (int row = 1; row < m_rows; ++row) {
        const double from = ageOf(row - 1);
        const double span = ageOf(row) - from;
        columns.step(span, energyBy(from + HeatedColumns::middle * span) - energyBy(from),
                     energyBy(from + span) - energyBy(from));
        for (const double potential : columns.potentials())
            values.push_back(static_cast<float>((potential - background) /
                                                tabulatedShares[values.size() % shareCount]));
        const auto atFace = values.end() - std::ssize(columns.potentials());
        const double bend = std::inner_product(ofBend.begin(), ofBend.end(), atFace, 0.0);
        course.bends.push_back(std::max(course.bends.back(), std::abs(bend)));
    }
    return course;
}

std::optional<PulseRipples::AtTime> PulseRipples::at(Instant time, Interval backgrounds) const
{
    const std::int64_t begun = m_train.pulsesBegun(time);
    const double age = begun > 0 ? time - m_train.pulseStart(begun - 1) : HUGE_VAL;
    if (age > m_lastAge * (1 + 1e-9) || !std::isfinite(backgrounds.to - backgrounds.from))
        return std::nullopt;
    // A cubic through rows on one side of the pulse's end.
    constexpr std::array<double, 4> rows{0, 1, 2, 3};
    const double row = rowAt(age);
    const bool isLit = row <= m_litRows;
    const int first = std::clamp(static_cast<int>(row) - 1, isLit ? 0 : m_litRows,
                                 (isLit ? m_litRows + 1 : m_rows) - 4);
    std::array<double, rows.size()> weights{};
    polynomialWeights(rows, row - first, weights);

    AtTime ripples;
    ripples.m_whole = this;
    ripples.age = m_train.isGaussian() ? (age - m_train.pulseLength() / 2) /
                                                 m_problem.heatCase.beams.front().pulse->duration +
                                             0.5
                                       : age / m_train.pulseLength();
    const std::size_t size = m_cells.lengths.size() * shareCount;
    const std::scoped_lock lock(m_mutex);
    ripples.m_firstLevel = static_cast<int>(std::floor(levelAt(backgrounds.from)));
    for (int level = ripples.m_firstLevel; level <= std::floor(levelAt(backgrounds.to)) + 1;
         ++level) {
        Course &course = m_courses[level];
        if (course.values.empty())
            course = courseOver(
                m_table.potentialAt(m_offsetInitial * std::expm1(levelGap * level)).value);
        ripples.m_bends.push_back(course.bends[static_cast<int>(row) + 1]);
        std::vector<float> &values = ripples.m_values.emplace_back(size);
        for (std::size_t k = 0; k < rows.size(); ++k) {
            const float *ofRow = &course.values[(first + k) * size];
            const auto weight = static_cast<float>(weights[k]);
#pragma omp simd
            for (std::size_t n = 0; n < size; ++n)
                values[n] += weight * ofRow[n];
        }
    }
    return ripples;
}

double PulseRipples::AtTime::levelAt(double background) const
{
    return std::clamp(m_whole->levelAt(background) - m_firstLevel, 0.0,
                      static_cast<double>(m_values.size() - 1));
}

FOR_EACH_PROCESSOR void PulseRipples::AtTime::add(std::initializer_list<Term> terms,
                                                  double background, std::span<const double> places,
                                                  std::span<double> values) const
{
    const HeatedColumns::Shares weights = weightsOf(terms);
    const double level = levelAt(background);
    const std::size_t below = std::min(static_cast<std::size_t>(level), m_values.size() - 2);
    const double above = level - static_cast<double>(below);
    const auto lastNode = static_cast<int>(m_whole->m_cells.lengths.size()) - 1;
    for (std::size_t n = 0; n < places.size(); ++n) {
        constexpr double rounding = 1e-6;
        if (places[n] > lastNode + rounding)
            continue;
        const int node = std::min(static_cast<int>(places[n]), lastNode - 1);
        const double deeper = places[n] - node;
        const float *colder = &m_values[below][node * shareCount];
        const float *hotter = &m_values[below + 1][node * shareCount];
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int k = 0; k < shareCount; ++k) {
            const double first = colder[k] + above * (hotter[k] - colder[k]);
            const double second =
                colder[shareCount + k] + above * (hotter[shareCount + k] - colder[shareCount + k]);
            sum += weights[k] * (first + deeper * (second - first));
        }
        values[n] += sum;
    }
}

double PulseRipples::AtTime::at(double share, double background, double place) const
{
    double value = 0;
    add({{share, 1}}, background, {&place, 1}, {&value, 1});
    return value;
}

double PulseRipples::AtTime::bendOver(double background) const
{
    constexpr double lastingAge = 1.5;
    return m_bends[std::lround(levelAt(background))] * lastingAge / std::max(age, lastingAge);
}

/// By the secant method.
double PulseRipples::AtTime::backgroundOf(double share, double potential, double place) const
{
    constexpr int mostIterations = 8;
    constexpr double settledShare = 1e-6;
    constexpr double leastSlope = 0.1; // A hotter column stays the hotter.
    double background = 0;
    double miss = at(share, background, place) - potential;
    double slope = 1;
    for (int n = 0; n < mostIterations && std::abs(miss) > settledShare * std::abs(potential);
         ++n) {
        const double move = -miss / slope;
        background += move;
        const double next = background + at(share, background, place) - potential;
        slope = std::max((next - miss) / move, leastSlope);
        miss = next;
    }
    return background;
}

} // namespace beamheat
