#pragma once

#include "heat/physics/HeatProblem.h"
#include "heat/scan/spectral/DepthAxis.h"
#include "light/Absorption.h"

namespace beamheat {

constexpr std::size_t facesOfDeposit = 2; ///< They come before its slices.

/// The first beam's, where `faces` lie within `layer`, and every other one is a single slice.
DepthDeposit depositBetween(const HeatProblem &problem, int layer,
                            const std::vector<double> &faces);

/// What becomes of the first beam's light. The `heat` is each node's share of it.
DepthDeposit depositOnAxis(const HeatProblem &problem, const DepthAxis &depths);

} // namespace beamheat
