#pragma once

#include "platform/HostMemory.h"

#include <vector>

namespace beamheat {

/// Long vectors on the host, in double precision, and the dense algebra on them.
class Basis
{
public:
    Basis(int room, std::int64_t length, int threads);

    std::span<double> operator[](int vector) const;

    /// The products of the first `count` vectors with `x`, over the range [first, first + size).
    /// Those of the first `skipped` are left zero.
    std::vector<double> products(int count, std::span<const double> x, std::int64_t first,
                                 std::int64_t size, int skipped = 0) const;
    /// x += factor · Σ weights[n] · vector n.
    void addTo(std::span<double> x, double factor, std::span<const double> weights) const;
    /// Replaces vector i by Σ matrix[i][n] · vector n, numbering `count` vectors from `first`.
    void rotate(int first, int count, const std::vector<double> &matrix);

private:
    std::int64_t m_length;
    int m_threads;
    HostArray m_values;
};

/// Diagonalises a symmetric matrix by Jacobi's rotations, which keep the small eigenvalues
/// of a graded matrix accurate. Returns the eigenvectors as rows, from the lowest eigenvalue up.
std::vector<double> diagonalise(std::vector<double> matrix, int size, std::vector<double> &values);

} // namespace beamheat
