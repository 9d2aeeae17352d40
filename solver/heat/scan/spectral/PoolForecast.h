#pragma once

#include "heat/scan/spectral/SpectralMarch.h"

#include <functional>

namespace beamheat {

/// For how long the light heats one place at a time: a pulse, or until it has passed.
double dwellOf(const HeatProblem &problem);

/// A guess at the melt from the `rise` of RoughHeating, good only to foresee the work.
PoolReach roughPool(const HeatProblem &problem, double rise);

/// The largest melt of a run, from a `march` that knows no latent heat; nothing if that stays well
/// below the melting point. `beat` is called at each stride. Collective.
std::optional<PoolReach> foreseePool(SpectralMarch &march, const std::function<void()> &beat);

} // namespace beamheat
