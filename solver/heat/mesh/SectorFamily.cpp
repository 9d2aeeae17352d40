#include "heat/mesh/SectorFamily.h"

#include "light/BeamMotion.h"

#include <numbers>

namespace beamheat {
namespace {

constexpr double fewEqualSectors = 24; ///< They cost little, and interpolate better.

/// The fewest sectors, an even number, that put a face at each of `angles`; zero if past `most`.
int sectorUnit(const std::vector<double> &angles, int most)
{
    for (int sectors = 2; sectors <= most; sectors += 2) {
        const auto onFace = [&](double angle) {
            return std::abs(std::remainder(angle * sectors / (2 * std::numbers::pi), 1.0)) < 1e-9;
        };
        if (std::ranges::all_of(angles, onFace))
            return sectors;
    }
    return 0;
}

/// The least number from `least` up whose only factors are 2, 3 and 5, for a quick transform.
double smoothNumber(double least)
{
    double best = std::numeric_limits<double>::infinity();
    for (int fives = 0; fives <= 3; ++fives) {
        for (int threes = 0; threes <= 4; ++threes) {
            const double odd = std::pow(5, fives) * std::pow(3, threes);
            best =
                std::min(best, odd * std::exp2(std::max(0.0, std::ceil(std::log2(least / odd)))));
        }
    }
    return best;
}

/// The distinct `angles`, in order; edges that differ by rounding are one.
std::vector<double> distinctAngles(std::vector<double> angles)
{
    constexpr double rounding = 1e-9;
    std::ranges::sort(angles);
    angles.erase(std::unique(angles.begin(), angles.end(),
                             [](double a, double b) { return b - a < rounding; }),
                 angles.end());
    if (angles.size() > 1 && angles.back() - angles.front() > fullTurn - rounding)
        angles.pop_back();
    return angles;
}

/// Each of `features` in the turns around `start`, so that their density has the period of a turn.
std::vector<Feature> inEveryTurn(const std::vector<Feature> &features, double start)
{
    // Far from all features, the field still has the lowest orders of a spot seen from aside.
    constexpr double widestCore = 1;
    const Interval everywhere{start, start + fullTurn};
    std::vector<Feature> all{{everywhere, widestCore}};
    for (const auto &[place, core] : features) {
        const double length = place.to - place.from;
        const double from = start + turnsPast(place.from, start);
        if (length >= fullTurn) {
            all.push_back({everywhere, core});
            continue;
        }
        for (const double turns : {-2, -1, 0, 1})
            all.push_back({{from + turns * fullTurn, from + turns * fullTurn + length}, core});
    }
    return all;
}

} // namespace

SectorFamily::SectorFamily(const HeatProblem &problem, const MeshNeeds &needs)
    : m_density(needs.angularDensity),
      // A held edge within a sector converges so slowly that whole degrees are worth following.
      m_unit(sectorUnit(needs.angularBreaks, problem.roughEdges.hasSingularAngle() ? 360 : 144))
{
    // Two base sectors lie across a patch, unless it is narrower than equal sectors could follow.
    constexpr double sectorsInPatch = 1.5;
    constexpr double narrowestPatch = 0.01;
    std::vector<double> cuts = distinctAngles(needs.angularBreaks);
    std::vector<Feature> features = needs.angular;
    if (!cuts.empty())
        cuts.push_back(cuts.front() + fullTurn);
    for (std::size_t n = 1; n < cuts.size(); ++n) {
        const double core = std::max(cuts[n] - cuts[n - 1], narrowestPatch) / sectorsInPatch;
        features.push_back({{cuts[n - 1], cuts[n]}, core});
        m_density = std::max(m_density, 1 / core);
    }
    if (problem.heatCase.mesh || problem.axisymmetric)
        return;

    const std::optional<double> mirror =
        cuts.empty() && problem.separable ? mirrorOfBeams(problem.heatCase) : std::nullopt;
    m_isMirrored = mirror.has_value();
    if (mirror) {
        cuts = {*mirror, *mirror + fullTurn / 2};
    } else if (cuts.empty()) { // The mesh then turns with the finest feature.
        const Interval finest = std::ranges::min(features, {}, &Feature::core).place;
        const double middle = turnsPast((finest.from + finest.to) / 2, 0);
        cuts = {middle, middle + fullTurn};
    }
    m_start = cuts.front();
    features = inEveryTurn(features, m_start);
    for (std::size_t n = 1; n < cuts.size(); ++n)
        m_graded.emplace_back(Interval{cuts[n - 1], cuts[n]},
                              [&](double at) { return combinedDensity(features, at); });

    // Measured: the dense transform doubles the time of a cell at this many base sectors.
    constexpr double sectorsThatDouble = 40;
    const double graded = gradedCount(1) / (mirror ? 2 : 1);
    // On equal sectors, a linear case at rest finds its mirror plane by itself.
    const double equal = equalCount(1) / (mirror && problem.isLinear() && !problem.moves ? 2 : 1);
    m_areEqual =
        equalCount(1) <= fewEqualSectors || equal <= graded * (1 + graded / sectorsThatDouble);
}

void SectorFamily::preferFewer()
{
    constexpr double worthGrading = 1.5; // Equal ones interpolate better.
    if (!m_graded.empty() &&
        equalCount(1) > std::max(fewEqualSectors, worthGrading * gradedCount(1)))
        m_areEqual = false;
}

double SectorFamily::equalCount(double resolution) const
{
    // At resolution 1. Graded cells grow away from a feature, and so need more for its weight.
    constexpr double sectorsPerWeight = 1.3;
    constexpr double fewest = 4;
    const double wanted = resolution * sectorsPerWeight * fullTurn * m_density;
    const int unit = std::max(m_unit, 2);
    return unit * smoothNumber(std::max(wanted, fewest) / unit);
}

double SectorFamily::gradedCount(double resolution) const
{
    double count = 0;
    for (const GradedSegment &segment : m_graded)
        count += segment.baseCells(resolution);
    return m_isMirrored ? 2 * count : count;
}

double SectorFamily::baseCount(double resolution) const
{
    return areEqual() ? equalCount(resolution) : gradedCount(resolution);
}

std::vector<double> SectorFamily::faces(double resolution, int multiple) const
{
    if (areEqual())
        return {};
    std::vector<double> laid{m_start};
    for (const GradedSegment &segment : m_graded)
        segment.appendFaces(multiple * static_cast<int>(segment.baseCells(resolution)), laid);
    for (std::size_t n = m_isMirrored ? laid.size() - 1 : 0; n-- > 0;)
        laid.push_back(2 * m_start + fullTurn - laid[n]);
    // Those whose centres lie past the first turn come first.
    std::size_t first = laid.size() - 1;
    while (first > 0 && (laid[first - 1] - fullTurn) + (laid[first] - fullTurn) >= 0)
        --first;
    std::vector<double> turned;
    for (std::size_t n = first; n + 1 < laid.size(); ++n)
        turned.push_back(laid[n] - fullTurn);
    turned.insert(turned.end(), laid.begin(),
                  laid.begin() + static_cast<std::ptrdiff_t>(first) + 1);
    return turned;
}

} // namespace beamheat
