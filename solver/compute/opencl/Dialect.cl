// The kernels' dialect in OpenCL C; cpu/CpuKernels.cpp defines the same words for C++.
// Dimension 1 shares out rows in consecutive runs. With WIDE, dimension 0 spreads a row over
// neighbouring work items, so that a GPU's reads coalesce; without, a work item loops over it.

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
#define KERNEL(name, ...) __kernel void name(__VA_ARGS__)
#define ITEM ((Index)(get_global_id(1) * get_global_size(0) + get_global_id(0)))
#define FOR_ROWS(row, count)                                                                       \
    for (Index row = (Index)(count) * (Index)get_global_id(1) / (Index)get_global_size(1),         \
               row##End =                                                                          \
                   (Index)(count) * (Index)(get_global_id(1) + 1) / (Index)get_global_size(1);     \
         row < row##End; ++row)
#define OWNS_LANE(k) ((k) % (int)get_global_size(0) == (int)get_global_id(0))
#ifdef WIDE
#define FOR_LANES_IN_ORDER(k, count)                                                               \
    for (int k = (int)get_global_id(0); k < (count); k += (int)get_global_size(0))
#else
#define FOR_LANES_IN_ORDER(k, count) for (int k = 0; k < (count); ++k)
#endif
#define FOR_LANES(k, count, ...) FOR_LANES_IN_ORDER (k, count)
#define UNROLLING_THIN_ROWS(shape, statement) statement
