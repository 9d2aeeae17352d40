set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
beamheat_library(parallel PUBLIC beamheat_platform PRIVATE MPI::MPI_CXX)
