#include "heat/scan/spectral/Eigenpairs.h"

#include "compute/Lapack.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace beamheat {
namespace {

/// Calls routine(work, its length, status) to learn the length that it wants, and then in earnest.
template <typename Routine>
void decompose(std::span<const double> matrix, const Routine &routine)
{
    lapack_int status = -1;
    if (std::ranges::all_of(matrix, [](double value) { return std::isfinite(value); })) {
        double length = 0;
        routine(&length, -1, &status);
        std::vector<double> work(static_cast<std::size_t>(length));
        routine(work.data(), static_cast<lapack_int>(length), &status);
    }
    if (status != 0)
        throw std::runtime_error("the modes of a spectral grid could not be found");
}

/// `vectors` are orthonormal, one after another.
Eigenpairs scaledToMasses(std::vector<double> values, std::vector<double> vectors,
                          std::span<const double> masses)
{
    const std::size_t count = masses.size();
    std::vector<double> byNode(vectors.size());
    for (std::size_t node = 0; node < count; ++node) {
        const double scale = 1 / std::sqrt(masses[node]);
        for (std::size_t mode = 0; mode < count; ++mode)
            byNode[node * count + mode] = vectors[mode * count + node] *= scale;
    }
    return {std::move(values), std::move(vectors), std::move(byNode)};
}

} // namespace

Eigenpairs eigenpairsOf(std::vector<double> stiffness, std::span<const double> masses)
{
    const auto count = static_cast<lapack_int>(masses.size());
    for (lapack_int i = 0; i < count; ++i)
        for (lapack_int j = i; j < count; ++j)
            stiffness[i * count + j] /= std::sqrt(masses[i] * masses[j]);
    std::vector<double> values(count);
    const lapack_int indexCount = 3 + 5 * count; // As dsyevd's manual asks.
    std::vector<lapack_int> indices(indexCount);
    decompose(stiffness, [&](double *work, lapack_int length, lapack_int *status) {
        LAPACK_dsyevd("V", "L", &count, stiffness.data(), &count, values.data(), work, &length,
                      indices.data(), &indexCount, status);
    });
    return scaledToMasses(std::move(values), std::move(stiffness), masses);
}

Eigenpairs eigenpairsOfFactor(std::vector<double> factor, std::span<const double> masses)
{
    const auto count = static_cast<lapack_int>(masses.size());
    for (std::size_t n = 0; n < factor.size(); ++n)
        factor[n] /= std::sqrt(masses[n % count]);
    const auto rows = static_cast<lapack_int>(factor.size() / masses.size());
    // LAPACK sees the transpose, whose left vectors these are.
    std::vector<double> values(count);
    const lapack_int one = 1;
    decompose(factor, [&](double *work, lapack_int length, lapack_int *status) {
        LAPACK_dgesvd("O", "N", &count, &rows, factor.data(), &count, values.data(), nullptr, &one,
                      nullptr, &one, work, &length, status);
    });
    for (double &value : values)
        value *= value;
    factor.resize(masses.size() * masses.size());
    return scaledToMasses(std::move(values), std::move(factor), masses);
}

} // namespace beamheat
