#include "heat/scan/spectral/SpectralField.h"

#include "compute/cpu/Processors.h"

#include <numeric>

namespace beamheat {
namespace {

using Reading = void (KirchhoffTable::*)(std::span<const double>, std::span<double>,
                                         std::span<double>) const;

struct Integrals {
    double ofValue = 0;
    double ofGrowth = 0; ///< Of that, with the scale of the potential over a floor.
};

FOR_EACH_PROCESSOR Integrals integralsOver(std::span<const double> potentials,
                                           const double *volumes, const KirchhoffTable &table,
                                           Reading read, double floor)
{
    constexpr std::size_t inCache = 256;
    double values[inCache];
    double slopes[inCache];
    double ofValue = 0;
    double ofGrowth = 0;
    for (std::size_t first = 0; first < potentials.size(); first += inCache) {
        const std::size_t count = std::min(inCache, potentials.size() - first);
        (table.*read)(potentials.subspan(first, count), {values, count}, {slopes, count});
#pragma omp simd reduction(+ : ofValue, ofGrowth)
        for (std::size_t n = 0; n < count; ++n) {
            ofValue += volumes[first + n] * values[n];
            ofGrowth += volumes[first + n] * slopes[n] * (potentials[first + n] - floor);
        }
    }
    return {ofValue, ofGrowth};
}

/// Over the volume, of what the tables give.
Integrals integralsOf(const SpectralField &field, const LayerTables &tables, Reading read,
                      double floor = 0)
{
    Integrals sums;
    LayerTables::forEachRun(field.grid->depths, field.potential.size(),
                            [&](int layer, std::size_t first, std::size_t count) {
                                const Integrals run = integralsOver(
                                    std::span(field.potential).subspan(first, count),
                                    &field.grid->volumes[first], tables[layer], read, floor);
                                sums.ofValue += run.ofValue;
                                sums.ofGrowth += run.ofGrowth;
                            });
    return sums;
}

} // namespace

void SpectralField::moveTo(std::shared_ptr<const SpectralGrid> other, const LayerTables &tables,
                           int threads)
{
    if (std::vector<SpectralGrid::NodeLoss> faces;
        grid && other->size().revolves && lossesBeforeMove.empty())
        lossesBeforeMove = grid->findLosses(tables, potential, faces);
    potential = grid ? grid->sampleOn(*other, potential, threads)
                     : std::vector<double>(other->volumes.size());
    grid = std::move(other);
    outflow.clear();
    owed.clear();
    ahead.reset();
    unsummed = ledger.stored - heldHeat(tables);
}

void SpectralField::addHeats(std::span<const double> more, const LayerTables &tables)
{
    std::vector<double> heats(more.size());
    std::vector<double> slopes(more.size());
    const double before = heldHeat(tables);
    tables.heats(grid->depths, potential, heats, {});
    std::ranges::transform(heats, more, heats.begin(), std::plus());
    tables.findPotentials(grid->depths, heats, potential, slopes);
    outflow.clear();
    unsummed += before - heldHeat(tables);
}

double SpectralField::heldHeat(const LayerTables &tables) const
{
    return integralsOf(*this, tables, &KirchhoffTable::heats).ofValue;
}

void SpectralField::closeLedger(const HeatProblem &problem, const LayerTables &tables, double lost)
{
    lossesBeforeMove.clear();
    const double floor = tables.main().potentialAt(tables.lowestRise()).value;
    const auto [held, growth] = integralsOf(*this, tables, &KirchhoffTable::heats, floor);
    const double stored = std::reduce(owed.begin(), owed.end(), unsummed + held);
    largestPotential = std::max(largestPotential, tables.highest(grid->depths, potential));
    // Of a sample that has lost nearly all of its heat, what is left may be no more than the
    // errors.
    constexpr double mostScaling = 0.01;
    const double missing = ledger.absorbed - ledger.lost - stored;
    if (problem.heldStep) { // Its first loss has no bound, and steps cannot sum it.
        ledger.stored = stored;
        return loseMore(missing);
    }
    if (grid->isDriven && std::abs(ledger.lost) > ledger.absorbed) {
        unsummed += missing;
        ledger.stored = stored + missing;
        return;
    }
    // A step that loses more heat than it leaves has its field more exactly than its loss. That
    // through a held face is a tiny potential times a huge rate, and is the less exact.
    constexpr double ofHeldFace = 100;
    const double doubted = std::abs(lost) * (problem.boundaries.holdsAnyFace() ? ofHeldFace : 1);
    const double ofLosses = doubted > 0 ? missing * doubted / (doubted + std::abs(stored)) : 0;
    loseMore(ofLosses);
    const double scaling =
        growth > 0 ? std::clamp((missing - ofLosses) / growth, -mostScaling, mostScaling) : 0;
    ledger.stored = stored + scaling * growth;
    for (double &value : potential)
        value += scaling * (value - floor);
    if (floor < 0)
        outflow.clear();
    for (double &value : outflow)
        value *= 1 + scaling;
}

void SpectralField::loseMore(double energy)
{
    std::vector<double> sizes = ledger.lostThrough;
    for (double &size : sizes)
        size = std::abs(size);
    if (const double sum = std::reduce(sizes.begin(), sizes.end()); sum > 0) {
        addLosses(ledger.lostThrough, energy / sum, sizes);
        ledger.lost += energy;
    }
}

double SpectralField::integratedRise(const LayerTables &tables) const
{
    return (surroundings ? surroundings->integratedRise : 0) +
           (latent ? latent->integratedRise(tables) : 0) +
           integralsOf(*this, tables, &KirchhoffTable::rises).ofValue;
}

} // namespace beamheat
