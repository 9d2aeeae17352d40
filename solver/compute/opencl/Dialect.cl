// The kernels' dialect in OpenCL C; cpu/CpuKernels.cpp defines the same words for C++.
// Dimension 1 shares out rows. With WIDE, dimension 0 spreads a row over neighbouring work items
// and neighbouring rows go to one group, so that a GPU's reads coalesce; a group has at most GROUP
// items. Without, a work item loops over consecutive rows, and a group is one item.
// OpenCL C 1.2 has no variadic macros, and some drivers refuse them.

#ifdef SINGLE
typedef float real;
typedef float8 real8;
#define REAL_MIN FLT_MIN
#define REAL_MAX FLT_MAX
#define REAL_EPSILON FLT_EPSILON
#else
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double8 real8;
#define REAL_MIN DBL_MIN
#define REAL_MAX DBL_MAX
#define REAL_EPSILON DBL_EPSILON
#endif

typedef long Index;
typedef __global const real *Input;
typedef __global real *Output;

#define NONE 0
#define INLINE static inline __attribute__((always_inline))
#define KERNEL(name, parameters) __kernel void name parameters
#define ITEM ((Index)(get_global_id(1) * get_global_size(0) + get_global_id(0)))
#define OWNS_LANE(k) ((k) % (int)get_global_size(0) == (int)get_global_id(0))
#ifdef WIDE
#define FOR_ROWS(row, count)                                                                       \
    for (Index row = (Index)get_global_id(1); row < (count); row += (Index)get_global_size(1))
#define FOR_ITEMS(n, count)                                                                        \
    for (Index n = ITEM; n < (count); n += (Index)(get_global_size(0) * get_global_size(1)))
#define FOR_LANES_IN_ORDER(k, count)                                                               \
    for (int k = (int)get_global_id(0); k < (count); k += (int)get_global_size(0))
// Local memory may be declared only in a kernel's outermost block.
#define KEEP_RECORD(partials, kind, record)                                                        \
    __local Record recordsOfGroup[GROUP];                                                          \
    keepRecordOfGroup(recordsOfGroup, kind, record, partials)
#define LANE ((int)get_local_id(0))
#define LANES ((int)get_local_size(0))
#define TIER ((int)get_local_id(1))
#define TIERS ((int)get_local_size(1))
#define FOR_GROUPS(n, count)                                                                       \
    for (Index n = (Index)get_group_id(1); n < (count); n += (Index)get_num_groups(1))
#else
#define FOR_ROWS(row, count)                                                                       \
    for (Index row = (Index)(count) * (Index)get_global_id(1) / (Index)get_global_size(1),         \
               row##End =                                                                          \
                   (Index)(count) * (Index)(get_global_id(1) + 1) / (Index)get_global_size(1);     \
         row < row##End; ++row)
#define FOR_ITEMS FOR_ROWS
#define FOR_LANES_IN_ORDER(k, count) for (int k = 0; k < (count); ++k)
#define KEEP_RECORD(partials, kind, record) writeRecord(record, partials + ITEM * PartialRecord)
#endif
#define FOR_SPANS(span, shape)                                                                     \
    FOR_ROWS (row##span, rowCount(shape))                                                          \
        for (RowSpan span = spanFrom(shape, row##span, row##span + 1); span.first < span.end;      \
             span.first = span.end)
#define UNROLLED
#define PREFETCH(address) prefetch(address, 1)
#define FOR_LANES FOR_LANES_IN_ORDER
#define FOR_LANES_REDUCING(k, count, reductions) FOR_LANES_IN_ORDER (k, count)
#define UNROLLING_THIN_ROWS(shape, statement) statement
