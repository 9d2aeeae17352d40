#pragma once

#include "heat/physics/HeatProblem.h"
#include "heat/scan/spectral/HeatedColumns.h"

namespace beamheat {

/// The cells of a single layer under a pulse of that `fluence`. Their faces lie at `faces` from
/// the lit one, and their nodes at `nodes`.
ColumnCells litColumnOf(const HeatProblem &problem, std::span<const double> nodes,
                        std::span<const double> faces, double fluence);

} // namespace beamheat
