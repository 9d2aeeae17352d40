#include "heat/accuracy/Extrapolation.h"

namespace beamheat {
namespace {

/// The weight of mesh `level` in the polynomial through meshes [first, end), at h = 0.
double weightAtZero(const std::vector<int> &multiples, int order, int level, int first, int end)
{
    double weight = level >= first && level < end ? 1 : 0;
    for (int other = first; other < end; ++other)
        if (other != level)
            weight /= 1 - std::pow(static_cast<double>(multiples[other]) / multiples[level], order);
    return weight;
}

} // namespace

Scheme Scheme::richardson(std::vector<int> multiples, int order)
{
    Scheme scheme{std::move(multiples)};
    const int count = scheme.coarser() + 1;
    for (int level = 0; level < scheme.coarser(); ++level) {
        const double weight = weightAtZero(scheme.multiples, order, level, 1, count);
        scheme.correction.push_back(-weight);
        scheme.discrepancy.push_back(weightAtZero(scheme.multiples, order, level, 0, count - 1) -
                                     weight);
    }
    return scheme;
}

Scheme Scheme::forProblem(const HeatProblem &problem, bool alignsAngularEdges)
{
    if (problem.heatCase.mesh)
        return {{4}};
    // The edge of a held patch leaves an error in h everywhere, which is regular if it lies on
    // faces.
    const RoughEdges &edges = problem.roughEdges;
    const bool firstOrder =
        edges.hasSingularPatch() && (alignsAngularEdges || !edges.hasSingularAngle());
    return firstOrder ? richardson({2, 3, 4, 6}, 1) : richardson({2, 3, 4}, 2);
}

Scheme Scheme::withoutCorrection() const
{
    Scheme scheme{multiples, std::vector<double>(coarser()), std::vector<double>(coarser())};
    if (coarser() > 0)
        scheme.discrepancy[0] = 1;
    return scheme;
}

void ErrorTally::add(double discrepancySeen, double stepSeen, bool corrected)
{
    // Written so that a NaN stays.
    const auto raise = [](double &largest, double value) {
        if (!(std::abs(value) <= largest) && !std::isnan(largest))
            largest = std::abs(value);
    };
    raise(corrected ? discrepancy : uncorrectedDiscrepancy, discrepancySeen);
    if (corrected)
        raise(step, stepSeen);
}

double ErrorTally::estimate() const
{
    // discrepancy / step gives the observed order: it is near 0 at order 2 and 0.69 at order 1,
    // where the true error is about 1 and 2.5 times the discrepancy. Lower orders belong to the
    // exempt zones.
    const double ratio = step > 0 ? std::min(discrepancy / step / 0.69, 1.0) : 0;
    return std::max((1.5 + ratio * ratio) * discrepancy, 1.25 * uncorrectedDiscrepancy);
}

double ErrorTally::estimateWithScatter() const
{
    return ErrorTally{discrepancy, 0, uncorrectedDiscrepancy}.estimate();
}

} // namespace beamheat
