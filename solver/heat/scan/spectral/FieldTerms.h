#pragma once

#include <cmath>
#include <span>

// Sums over the nodes of whole fields, whose time is that of reading them from memory.
namespace beamheat {

template <typename Real>
struct FieldTerm {
    double factor = 0;
    const Real *values = nullptr;
};

/// sum = start + Σ factor · values, in one sweep. `start` may be `sum`, or empty for zero.
/// Unless it is `sum`, there must be a term.
template <typename Real>
void addTerms(std::span<const double> start, std::span<const FieldTerm<Real>> terms,
              std::span<double> sum);

/// Unlike std::max, it runs in vectors.
template <typename Real>
[[gnu::always_inline]] inline Real greater(Real first, Real second)
{
    return first < second ? second : first;
}

/// The greater of `size` and that of `value`.
template <typename Real>
[[gnu::always_inline]] inline Real greaterSize(Real size, Real value)
{
    return greater(size, std::abs(value));
}

} // namespace beamheat
