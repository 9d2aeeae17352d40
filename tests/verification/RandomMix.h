#pragma once

#include "model/Case.h"

namespace beamheat::verification {

/// Up to three Gaussian beams on a slab of two like layers, with probes on and under its face.
/// The beams are trains, single pulses, logs and delayed or hopping beams of like heat. A
/// `stepped` case has few pulses, and is one that the solver takes in steps.
Case randomMix(std::uint64_t seed, bool stepped);

} // namespace beamheat::verification
