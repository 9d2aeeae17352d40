#pragma once

// OpenBLAS's routines, for sources alone. Each one that is called needs a line in BlasLibrary.cpp.
#define LAPACK_COMPLEX_STRUCTURE
#define HAVE_LAPACK_CONFIG_H
#include <cblas.h>
#include <lapack.h> // Not LAPACKE, which would load four more libraries.

// The second half of dstemr, which lapack.h leaves out. dstemr itself would factor B Bᵀ anew, and
// lose the small eigenvalues.
extern "C" void LAPACK_GLOBAL(dlarrv, DLARRV)(
    const lapack_int *n, const double *vl, const double *vu, double *d, double *l,
    const double *pivmin, const lapack_int *isplit, const lapack_int *m, const lapack_int *dol,
    const lapack_int *dou, const double *minrgp, double *rtol1, double *rtol2, double *w,
    double *werr, double *wgap, const lapack_int *iblock, const lapack_int *indexw,
    const double *gers, double *z, const lapack_int *ldz, lapack_int *isuppz, double *work,
    lapack_int *iwork, lapack_int *info);
