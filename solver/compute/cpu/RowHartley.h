#pragma once

#include <cstdint>
#include <vector>

namespace beamheat {

/// The transform of compute/Hartley.h, for the counts of sectors that meshes have. Its butterflies
/// join whole rows, a vector of columns at a time, so nothing is gathered or shuffled.
class RowHartley
{
public:
    /// Whether `sectors` is over 1 and has no prime factor over 7.
    static bool suits(int sectors);

    /// `width` is even.
    RowHartley(int sectors, int width);

    /// `out` may not overlap `in`.
    void operator()(const double *in, double *out) const;

    /// Joins each `radix` transforms of length `done` into one.
    struct Pass {
        int radix;
        int done;
        std::vector<double> turns; ///< cos, sin of 2π q f / (radix done), as [f][q - 1].
    };

private:
    int m_sectors;
    int m_width;
    std::vector<Pass> m_passes;
    std::vector<int> m_firsts; ///< The first input row of each of the first pass's transforms.
    std::size_t m_passesInCache = 1;
};

} // namespace beamheat
