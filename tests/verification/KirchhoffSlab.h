#pragma once

#include "Exact.h"

namespace beamheat::verification {

/// One layer with k(T) and a constant c. Its first beam floods the front until it stops, and its
/// first boundary cools the back toward the initial temperature. Lumped linear elements in
/// U = ∫ k dT on a mesh of `elements`, with BDF2 steps of `step`.
Exact kirchhoffSlab(const Case &heatCase, int elements, double step);

} // namespace beamheat::verification
