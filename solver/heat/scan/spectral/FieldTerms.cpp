#include "heat/scan/spectral/FieldTerms.h"

#include "compute/cpu/Processors.h"

#include <algorithm>
#include <array>

namespace beamheat {
namespace {

template <std::size_t Count, bool HasStart, typename Real>
FOR_EACH_PROCESSOR void addSome(const double *start, const FieldTerm<Real> *terms,
                                std::span<double> sum)
{
    std::array<FieldTerm<Real>, Count> own;
    std::copy_n(terms, Count, own.begin());
    double *out = sum.data();
#pragma omp simd
    for (std::size_t n = 0; n < sum.size(); ++n) {
        double value = HasStart ? start[n] : 0;
#pragma GCC unroll 6
        for (std::size_t term = 0; term < Count; ++term)
            value += own[term].factor * own[term].values[n];
        out[n] = value;
    }
}

template <std::size_t Most, typename Real>
void addInGroups(std::span<const double> start, std::span<const FieldTerm<Real>> terms,
                 std::span<double> sum)
{
    for (; terms.size() >= Most; terms = terms.subspan(Most), start = sum)
        (start.empty() ? addSome<Most, false, Real> : addSome<Most, true, Real>)(start.data(),
                                                                                 terms.data(), sum);
    if constexpr (Most > 1)
        addInGroups<Most - 1>(start, terms, sum);
}

} // namespace

template <typename Real>
void addTerms(std::span<const double> start, std::span<const FieldTerm<Real>> terms,
              std::span<double> sum)
{
    constexpr std::size_t inRegisters = 6;
    addInGroups<inRegisters>(start, terms, sum);
}

template void addTerms(std::span<const double>, std::span<const FieldTerm<float>>,
                       std::span<double>);
template void addTerms(std::span<const double>, std::span<const FieldTerm<double>>,
                       std::span<double>);

} // namespace beamheat
