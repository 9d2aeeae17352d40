#include "heat/linear/Bidiagonal.h"

#include "compute/Lapack.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace beamheat {
namespace {

/// The squares of the singular values, falling. Rotates `vectors`, unless it is empty.
std::vector<double> squaredSingularValues(Bidiagonal factor, std::vector<double> &vectors)
{
    std::vector<double> &values = factor.diagonal;
    const auto n = static_cast<lapack_int>(values.size());
    const lapack_int rows = vectors.empty() ? 0 : n;
    const lapack_int none = 0;
    const lapack_int one = 1;
    lapack_int failure = !std::isfinite(std::reduce(values.begin(), values.end()) +
                                        std::reduce(factor.below.begin(), factor.below.end()));
    std::vector<double> work(4 * values.size());
    if (failure == 0)
        LAPACK_dbdsqr("L", &n, &none, &rows, &none, values.data(), factor.below.data(), nullptr,
                      &one, vectors.data(), &n, nullptr, &one, work.data(), &failure);
    if (failure != 0)
        throw std::runtime_error("the modes in z could not be found");
    for (double &value : values)
        value *= value;
    return values;
}

/// The eigenvectors of B Bᵀ for its `rising` eigenvalues. Empty if LAPACK gives up.
std::vector<double> vectorsByMrrr(const Bidiagonal &factor, std::vector<double> rising)
{
    constexpr double epsilon = std::numeric_limits<double>::epsilon();
    const std::size_t count = rising.size();
    // B Bᵀ = L D Lᵀ, scaled to a largest eigenvalue of 1.
    const double scale = 1 / rising.back();
    std::vector<double> pivots(count);
    std::vector<double> multipliers(count); // The last is the shift: none.
    std::vector<double> errors(count);
    std::vector<double> gaps(count);
    std::vector<double> bounds(2 * count);
    const double leastPivot = std::numeric_limits<double>::min();
    for (std::size_t k = 0; k < count; ++k) {
        pivots[k] = scale * factor.diagonal[k] * factor.diagonal[k];
        multipliers[k] = k + 1 < count ? factor.below[k] / factor.diagonal[k] : 0;
        rising[k] *= scale;
        errors[k] = 4 * std::log(static_cast<double>(count)) * epsilon * rising[k] + leastPivot;
        bounds[2 * k + 1] = 1;
    }
    const double lowest = 0;
    const double highest = 2;
    for (std::size_t k = 0; k < count; ++k)
        gaps[k] = std::max(0.0, (k + 1 < count ? rising[k + 1] - errors[k + 1] : highest) -
                                    rising[k] - errors[k]);

    // The settings of dstemr.
    const double leastRelativeGap = 1e-3;
    double toleranceOfGap = std::sqrt(epsilon);
    double toleranceOfValue = 5e-3 * std::sqrt(epsilon);
    const auto n = static_cast<lapack_int>(count);
    const lapack_int one = 1;
    const std::vector<lapack_int> blockEnds(count, n);
    const std::vector<lapack_int> blocks(count, 1);
    std::vector<lapack_int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 1);
    std::vector<double> vectors(count * count);
    std::vector<lapack_int> supports(2 * count);
    std::vector<double> work(12 * count);
    std::vector<lapack_int> indexWork(7 * count);
    lapack_int failure = 0;
    LAPACK_GLOBAL(dlarrv, DLARRV)
    (&n, &lowest, &highest, pivots.data(), multipliers.data(), &leastPivot, blockEnds.data(), &n,
     &one, &n, &leastRelativeGap, &toleranceOfGap, &toleranceOfValue, rising.data(), errors.data(),
     gaps.data(), blocks.data(), numbers.data(), bounds.data(), vectors.data(), &n, supports.data(),
     work.data(), indexWork.data(), &failure);
    if (failure != 0)
        vectors.clear();
    return vectors;
}

/// Whether an irregular vector comes back from a transform there and back.
bool areOrthonormal(const std::vector<double> &vectors, int count)
{
    constexpr double allowed = 1e-10; // A hundred times what MRRR usually leaves.
    std::vector<double> trial(count);
    for (int k = 0; k < count; ++k)
        trial[k] = std::cos(1.0 * k * k);
    std::vector<double> weights(count);
    cblas_dgemv(CblasRowMajor, CblasNoTrans, count, count, 1, vectors.data(), count, trial.data(),
                1, 0, weights.data(), 1);
    cblas_dgemv(CblasRowMajor, CblasTrans, count, count, 1, vectors.data(), count, weights.data(),
                1, -1, trial.data(), 1);
    return std::ranges::all_of(trial, [](double left) { return std::abs(left) <= allowed; });
}

} // namespace

Bidiagonal factorChain(std::span<const double> grounds, std::span<const double> links,
                       std::span<const double> weights)
{
    const std::size_t count = grounds.size();
    Bidiagonal factor{std::vector<double>(count), std::vector<double>(count)};
    double inherited = 0;
    for (std::size_t k = 0; k < count; ++k) {
        const double ground = inherited + grounds[k];
        const double pivot = ground + links[k];
        factor.diagonal[k] = std::sqrt(pivot / weights[k]);
        if (k + 1 < count) {
            factor.below[k] = -links[k] / std::sqrt(pivot * weights[k + 1]);
            inherited = links[k] * ground / pivot;
        }
    }
    return factor;
}

Eigensystem eigensystemByQr(Bidiagonal factor)
{
    const std::size_t count = factor.diagonal.size();
    Eigensystem found{.vectors = std::vector<double>(count * count)};
    for (std::size_t k = 0; k < count; ++k)
        found.vectors[k * count + k] = 1;
    found.values = squaredSingularValues(std::move(factor), found.vectors);
    return found;
}

Eigensystem eigensystemByMrrr(const Bidiagonal &factor)
{
    Eigensystem found;
    found.values = squaredSingularValues(factor, found.vectors);
    found.vectors = vectorsByMrrr(factor, {found.values.rbegin(), found.values.rend()});
    const auto count = std::ssize(found.values);
    if (found.vectors.empty() || !areOrthonormal(found.vectors, static_cast<int>(count)))
        return {};
    for (std::ptrdiff_t n = 0; n < count / 2; ++n) {
        const auto vector = found.vectors.begin() + n * count;
        std::swap_ranges(vector, vector + count, found.vectors.end() - (n + 1) * count);
    }
    return found;
}

Eigensystem eigensystem(const Bidiagonal &factor)
{
    constexpr std::size_t mostForQr = 128; // Up to here it is as quick, and the more orthogonal.
    Eigensystem found =
        factor.diagonal.size() > mostForQr ? eigensystemByMrrr(factor) : Eigensystem{};
    return found.values.empty() ? eigensystemByQr(factor) : std::move(found);
}

} // namespace beamheat
