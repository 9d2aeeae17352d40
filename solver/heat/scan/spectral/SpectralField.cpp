#include "heat/scan/spectral/SpectralField.h"

namespace beamheat {

void SpectralField::moveTo(std::shared_ptr<const SpectralGrid> other, const KirchhoffTable &table)
{
    potential =
        grid ? grid->sampleOn(*other, potential) : std::vector<double>(other->volumes.size());
    grid = std::move(other);
    outflow = grid->isEven() ? std::vector<double>(potential.size()) : grid->conduct(potential);
    unsummed = ledger.stored;
    for (std::size_t n = 0; n < potential.size(); ++n)
        unsummed -= grid->volumes[n] * table.heat(potential[n]).value;
}

void SpectralField::closeLedger(const KirchhoffTable &table)
{
    double stored = unsummed;
    double growth = 0; // Of that, with the scale.
    double largest = 0;
    for (std::size_t n = 0; n < potential.size(); ++n) {
        const auto [heat, slope] = table.heat(potential[n]);
        stored += grid->volumes[n] * heat;
        growth += grid->volumes[n] * slope * potential[n];
        largest = std::max(largest, potential[n]);
    }
    largestPotential = std::max(largestPotential, largest);
    // Of a sample that has lost nearly all of its heat, what is left may be no more than the
    // errors.
    constexpr double mostScaling = 0.01;
    const double missing = ledger.absorbed - ledger.lost - stored;
    const double scaling = growth > 0 ? std::clamp(missing / growth, -mostScaling, mostScaling) : 0;
    ledger.stored = stored + scaling * growth;
#pragma omp simd
    for (std::size_t n = 0; n < potential.size(); ++n) {
        potential[n] *= 1 + scaling;
        outflow[n] *= 1 + scaling;
    }
}

double SpectralField::integratedRise(const KirchhoffTable &table) const
{
    double sum = surroundings ? surroundings->integratedRise : 0;
    for (std::size_t n = 0; n < potential.size(); ++n)
        sum += grid->volumes[n] * table.rise(potential[n]).value;
    return sum;
}

} // namespace beamheat
