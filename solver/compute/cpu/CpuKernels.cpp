#include "compute/cpu/CpuKernels.h"

#include "compute/cpu/Processors.h"

#include <cassert>
#include <cfloat>
#include <cmath>
#include <utility>

// The kernels' dialect in C++; opencl/Dialect.cl defines the same words for OpenCL C.
// Threads share out rows, and a row is a vector loop, built for each kind of processor.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names being declared.
#define INLINE [[gnu::always_inline]] inline
#define AFTER_TEAM(...) (Team team, __VA_ARGS__)
#define KERNEL(name, parameters) FOR_EACH_PROCESSOR void name AFTER_TEAM parameters
#define ITEM team.member
#define OWNS_LANE(k) true
#define NONE nullptr
#define REAL_MIN DBL_MIN
#define REAL_MAX DBL_MAX
#define REAL_EPSILON DBL_EPSILON
#define PRAGMA(text) _Pragma(#text)
#define FOR_ROWS(row, count)                                                                       \
    for (Index row = team.begin(count), row##End = team.end(count); row < row##End; ++row)
#define FOR_SPANS(span, shape)                                                                     \
    for (RowSpan span = spanFrom(shape, team.begin(rowCount(shape)), team.end(rowCount(shape)));   \
         span.first < span.end; span = spanFrom(shape, span.firstRow + span.end, span.limit))
#define UNROLLED PRAGMA(GCC unroll 8)
#define FOR_ITEMS FOR_ROWS
#define KEEP_RECORD(partials, kind, record) writeRecord(record, partials + ITEM * PartialRecord)
#define PREFETCH __builtin_prefetch
#define FOR_LANES_IN_ORDER(k, count) for (int k = 0; k < (count); ++k)
#define FOR_LANES(k, count) PRAGMA(omp simd) FOR_LANES_IN_ORDER (k, count)
#define FOR_LANES_REDUCING(k, count, reductions)                                                   \
    PRAGMA(omp simd reductions) FOR_LANES_IN_ORDER (k, count)
// A wafer's rows are so short that a loop's set-up outweighs it, unless its length is a constant.
#define UNROLLING_THIN_ROWS(shape, ...)                                                            \
    switch (shape.slices) {                                                                        \
    case 2:                                                                                        \
        __VA_ARGS__;                                                                               \
        break;                                                                                     \
    case 3:                                                                                        \
        __VA_ARGS__;                                                                               \
        break;                                                                                     \
    case 4:                                                                                        \
        __VA_ARGS__;                                                                               \
        break;                                                                                     \
    default:                                                                                       \
        __VA_ARGS__;                                                                               \
    }
// NOLINTEND(bugprone-macro-parentheses)

namespace beamheat::kernels {
namespace {

using real = double;
using Index = std::int64_t;
using Input = const double *;
using Output = double *;
using std::fabs;
using std::sqrt;

// clang-format off
#include "compute/kernels/Records.cl"
#include "compute/kernels/Vectors.cl"
#include "compute/kernels/Gradients.cl"
#include "compute/kernels/Cells.cl"
#include "compute/kernels/Curves.cl"
#include "compute/kernels/Contact.cl"
#include "compute/kernels/Melting.cl"
#include "compute/kernels/Medium.cl"
#include "compute/kernels/FaceBalance.cl"
#include "compute/kernels/FaceLanes.cl"
#include "compute/kernels/Faces.cl"
#include "compute/kernels/Stencil.cl"
#include "compute/kernels/Tridiagonal.cl"
#include "compute/kernels/Turning.cl"
// clang-format on

template <typename Parameter>
Parameter unpack(Arguments arguments, std::size_t position, double *partials)
{
    if constexpr (std::is_pointer_v<Parameter>)
        return position == arguments.size()
                   ? partials
                   : CpuStorage::data(std::get<Storage *>(arguments.begin()[position].value));
    else
        return std::get<Parameter>(arguments.begin()[position].value);
}

template <typename... Parameters>
void invoke(void (*kernel)(Team, Parameters...), Team team, Arguments arguments, double *partials)
{
    assert(arguments.size() + (partials ? 1 : 0) == sizeof...(Parameters));
    [&]<std::size_t... Position>(std::index_sequence<Position...>) {
        kernel(team, unpack<Parameters>(arguments, Position, partials)...);
    }(std::index_sequence_for<Parameters...>{});
}

} // namespace
} // namespace beamheat::kernels

namespace beamheat {

void runCpuKernel(Kernel kernel, Team team, Arguments arguments, double *partials)
{
#define BEAMHEAT_KERNEL_CASE(enumerator, function)                                                 \
    case Kernel::enumerator:                                                                       \
        return kernels::invoke(kernels::function, team, arguments, partials);
    switch (kernel) {
        BEAMHEAT_KERNELS(BEAMHEAT_KERNEL_CASE)
    }
}

} // namespace beamheat
