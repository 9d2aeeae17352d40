#include "heat/scan/spectral/NodeCounts.h"

#include <algorithm>
#include <cmath>

namespace beamheat {
namespace {

int quickOddCount(double least)
{
    constexpr double most = 1e6; // No grid takes so many, and the count stays an int.
    for (int count = static_cast<int>(std::min(least, most)) | 1;; count += 2) {
        int rest = count;
        for (const int factor : {3, 5, 7, 11, 13})
            while (rest % factor == 0)
                rest /= factor;
        if (rest == 1)
            return count;
    }
}

} // namespace

std::array<int, 2> countsOfLevels(int axis, double least)
{
    constexpr int leastExtra = 2;
    constexpr int lanes = 2; // Depths are the inner index of every product.
    const auto rounded = [&](int count) {
        return axis < 2 ? count : (count + lanes - 1) / lanes * lanes;
    };
    const int count = rounded(static_cast<int>(std::ceil(least)));
    return {count, rounded(std::max(count + leastExtra,
                                    static_cast<int>(std::lround(fineNodes * count))))};
}

std::array<int, 2> countsOfEvenTurns(double least)
{
    const int count = quickOddCount(least);
    return {count, quickOddCount(fineNodes * count)};
}

} // namespace beamheat
