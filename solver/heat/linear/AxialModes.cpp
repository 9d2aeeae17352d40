#include "heat/linear/AxialModes.h"

#include "compute/kernels/Layout.h"
#include "heat/linear/Bidiagonal.h"

#include <cmath>

namespace beamheat {

AxialModes findAxialModes(const SliceArrays &slices, const UniformCooling &cooling, double sigma)
{
    const auto planar = slices[kernels::SlicePlanar];
    const auto capacity = slices[kernels::SliceCapacity];
    const auto links = slices[kernels::SliceAxial];
    const std::size_t count = planar.size() - 1;

    std::vector<double> grounds(count);
    for (std::size_t k = 0; k < count; ++k)
        grounds[k] = sigma * capacity[k];
    grounds.front() += cooling.front;
    grounds.back() += cooling.back;

    Eigensystem found = eigensystem(factorChain(grounds, links.subspan(1), planar));
    AxialModes modes{std::move(found.vectors), std::move(found.values), std::vector<double>(count)};
    for (std::size_t mode = 0; mode < count; ++mode) {
        for (std::size_t k = 0; k < count; ++k) {
            double &value = modes.vectors[mode * count + k];
            value /= std::sqrt(planar[k]);
            modes.growth[mode] += value * value * capacity[k];
        }
    }
    return modes;
}

bool modesHoldForAnySigma(const SliceArrays &slices)
{
    const auto planar = slices[kernels::SlicePlanar];
    const auto capacity = slices[kernels::SliceCapacity];
    for (std::size_t k = 1; k + 1 < planar.size(); ++k)
        if (std::abs(capacity[k] * planar[0] / (capacity[0] * planar[k]) - 1) > 1e-14)
            return false;
    return true;
}

} // namespace beamheat
