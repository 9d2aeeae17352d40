#include "compute/Devices.h"
#include "compute/Lapack.h"
#include "platform/OnDemand.h"

#ifdef BLAS_LIBRARY

void beamheat::stopBlasThreads()
{
    [[maybe_unused]] static const bool isLoaded = [] {
        loadLibrary(BLAS_LIBRARY, "linear algebra", "Install OpenBLAS (on Debian: libopenblas0).");
        reinterpret_cast<decltype(&openblas_set_num_threads)>(
            loadedSymbol("openblas_set_num_threads"))(1);
        return true;
    }();
}

BEAMHEAT_ON_DEMAND(beamheat::stopBlasThreads, cblas_dgemm);
BEAMHEAT_ON_DEMAND(beamheat::stopBlasThreads, cblas_dgemv);
BEAMHEAT_ON_DEMAND(beamheat::stopBlasThreads, cblas_drot);
BEAMHEAT_ON_DEMAND(beamheat::stopBlasThreads, cblas_dsyrk);
BEAMHEAT_ON_DEMAND(beamheat::stopBlasThreads, cblas_dtrsm);
BEAMHEAT_ON_DEMAND(beamheat::stopBlasThreads, cblas_dtrsv);
BEAMHEAT_ON_DEMAND(beamheat::stopBlasThreads, dbdsqr_);
BEAMHEAT_ON_DEMAND(beamheat::stopBlasThreads, dgesdd_);
BEAMHEAT_ON_DEMAND(beamheat::stopBlasThreads, dgesvd_);
BEAMHEAT_ON_DEMAND(beamheat::stopBlasThreads, dlarrv_);
BEAMHEAT_ON_DEMAND(beamheat::stopBlasThreads, dpotrf_);
BEAMHEAT_ON_DEMAND(beamheat::stopBlasThreads, dpotri_);
BEAMHEAT_ON_DEMAND(beamheat::stopBlasThreads, dsyevd_);

#else

void beamheat::stopBlasThreads()
{
    openblas_set_num_threads(1);
}

#endif
