#include "heat/scan/spectral/SpectralField.h"

#include <numeric>

namespace beamheat {
namespace {

/// ∫ read(table, potential) dV.
template <typename Read>
double integralOf(const SpectralField &field, const LayerTables &tables, const Read &read)
{
    double sum = 0;
    LayerTables::forEachRun(field.grid->depths, field.potential.size(),
                            [&](int layer, std::size_t first, std::size_t count) {
                                const KirchhoffTable &table = tables[layer];
                                for (std::size_t n = first; n < first + count; ++n)
                                    sum += field.grid->volumes[n] * read(table, field.potential[n]);
                            });
    return sum;
}

} // namespace

void SpectralField::moveTo(std::shared_ptr<const SpectralGrid> other, const LayerTables &tables,
                           int threads)
{
    potential = grid ? grid->sampleOn(*other, potential, threads)
                     : std::vector<double>(other->volumes.size());
    grid = std::move(other);
    outflow.clear();
    owed.clear();
    ahead.reset();
    unsummed =
        ledger.stored - integralOf(*this, tables, [](const KirchhoffTable &table, double at) {
            return table.heat(at).value;
        });
}

void SpectralField::closeLedger(const HeatProblem &problem, const LayerTables &tables, double lost)
{
    double stored = std::reduce(owed.begin(), owed.end(), unsummed);
    double growth = 0; // Of that, with the scale.
    const double floor = tables.main().potentialAt(tables.lowestRise()).value;
    LayerTables::forEachRun(grid->depths, potential.size(),
                            [&](int layer, std::size_t first, std::size_t count) {
                                const KirchhoffTable &table = tables[layer];
                                for (std::size_t n = first; n < first + count; ++n) {
                                    const auto [heat, slope] = table.heat(potential[n]);
                                    stored += grid->volumes[n] * heat;
                                    growth += grid->volumes[n] * slope * (potential[n] - floor);
                                }
                            });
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
           (latent ? latent->integratedRise : 0) +
           integralOf(*this, tables,
                      [](const KirchhoffTable &table, double at) { return table.rise(at).value; });
}

} // namespace beamheat
