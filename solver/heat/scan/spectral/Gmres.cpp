#include "heat/scan/spectral/Gmres.h"

#include "compute/cpu/Processors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace beamheat {
namespace {

template <typename Real>
FOR_EACH_PROCESSOR double productOf(std::span<const Real> first, std::span<const Real> second)
{
    Real sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t n = 0; n < first.size(); ++n)
        sum += first[n] * second[n];
    return sum;
}

/// values = kept · values + added · other
template <typename Real>
FOR_EACH_PROCESSOR void mixInto(std::span<Real> values, double kept, double added,
                                std::span<const Real> other)
{
#pragma omp simd
    for (std::size_t n = 0; n < values.size(); ++n)
        values[n] = static_cast<Real>(kept) * values[n] + static_cast<Real>(added) * other[n];
}

} // namespace

template <typename Real>
double Gmres<Real>::solve(const Product &product, double reduction, std::span<Real> values)
{
    std::array<std::array<double, mostIterations + 1>, mostIterations> columns{};
    std::array<std::array<double, 2>, mostIterations> rotations{};
    std::array<double, mostIterations + 1> weights{};
    const auto normalise = [](std::span<Real> vector) {
        const double length = std::sqrt(productOf<Real>(vector, vector));
        mixInto<Real>(vector, length > 0 ? 1 / length : 0, 0, vector);
        return length;
    };
    const auto rotate = [&](int n, std::span<double> column) {
        const auto [cosine, sine] = rotations[n];
        std::tie(column[n], column[n + 1]) = std::pair(cosine * column[n] + sine * column[n + 1],
                                                       cosine * column[n + 1] - sine * column[n]);
    };
    m_basis[0].assign(values.begin(), values.end());
    const double first = weights[0] = normalise(m_basis[0]);
    const double wanted = reduction * first;
    int done = 0;
    for (; done < mostIterations && std::abs(weights[done]) > wanted; ++done) {
        std::vector<Real> &next = m_basis[done + 1];
        next.resize(values.size());
        product(m_basis[done], next);
        std::span<double> column = columns[done];
        for (int n = 0; n <= done; ++n) {
            column[n] = productOf<Real>(next, m_basis[n]);
            mixInto<Real>(next, 1, -column[n], m_basis[n]);
        }
        column[done + 1] = normalise(next);
        for (int n = 0; n < done; ++n)
            rotate(n, column);
        const double length = std::hypot(column[done], column[done + 1]);
        rotations[done] = {column[done] / length, column[done + 1] / length};
        rotate(done, column);
        rotate(done, weights);
    }
    const double left = first == 0 ? 0 : std::abs(weights[done]) / first;
    std::ranges::fill(values, 0);
    for (int n = done - 1; n >= 0; --n) {
        for (int later = n + 1; later < done; ++later)
            weights[n] -= columns[later][n] * weights[later];
        weights[n] /= columns[n][n];
        mixInto<Real>(values, 1, weights[n], m_basis[n]);
    }
    return left;
}

template class Gmres<float>;
template class Gmres<double>;

} // namespace beamheat
