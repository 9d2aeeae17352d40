#include "heat/scan/spectral/Gmres.h"

#include "compute/cpu/Processors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace beamheat {
namespace {

FOR_EACH_PROCESSOR double productOf(std::span<const double> first, std::span<const double> second)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t n = 0; n < first.size(); ++n)
        sum += first[n] * second[n];
    return sum;
}

/// values = kept · values + added · other
FOR_EACH_PROCESSOR void mixInto(std::span<double> values, double kept, double added,
                                std::span<const double> other)
{
#pragma omp simd
    for (std::size_t n = 0; n < values.size(); ++n)
        values[n] = kept * values[n] + added * other[n];
}

} // namespace

double Gmres::solve(const Product &product, double reduction, std::span<double> values)
{
    std::array<std::array<double, mostIterations + 1>, mostIterations> columns{};
    std::array<std::array<double, 2>, mostIterations> rotations{};
    std::array<double, mostIterations + 1> weights{};
    const auto normalise = [](std::span<double> vector) {
        const double length = std::sqrt(productOf(vector, vector));
        mixInto(vector, length > 0 ? 1 / length : 0, 0, vector);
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
        std::vector<double> &next = m_basis[done + 1];
        next.resize(values.size());
        product(m_basis[done], next);
        std::span<double> column = columns[done];
        for (int n = 0; n <= done; ++n) {
            column[n] = productOf(next, m_basis[n]);
            mixInto(next, 1, -column[n], m_basis[n]);
        }
        column[done + 1] = normalise(next);
        for (int n = 0; n < done; ++n)
            rotate(n, column);
        const double length = std::hypot(column[done], column[done + 1]);
        rotations[done] = {column[done] / length, column[done + 1] / length};
        rotate(done, column);
        rotate(done, weights);
    }
    const double left = first > 0 ? std::abs(weights[done]) / first : 0;
    std::ranges::fill(values, 0);
    for (int n = done - 1; n >= 0; --n) {
        for (int later = n + 1; later < done; ++later)
            weights[n] -= columns[later][n] * weights[later];
        weights[n] /= columns[n][n];
        mixInto(values, 1, weights[n], m_basis[n]);
    }
    return left;
}

} // namespace beamheat
