#pragma once

#include <array>
#include <cstdint>

namespace beamheat {

/// Where memory begins that will be needed soon. A product leaves the memory bus idle, so it
/// fetches as much from each as it writes. Both or neither.
using Upcoming = std::array<const double *, 2>;

/// out[row] = in[row] · matrix, which is [inWidth][outWidth]. `out` may not overlap `in`.
/// These matrices are so small that BLAS spends much of its time packing them and taking locks.
void multiplyRows(std::int64_t rows, int inWidth, int outWidth, const double *in,
                  const double *matrix, double *out, Upcoming upcoming = {});
void multiplyRows(std::int64_t rows, int inWidth, int outWidth, const float *in,
                  const float *matrix, float *out);

} // namespace beamheat
