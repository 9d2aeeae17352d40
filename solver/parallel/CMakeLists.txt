find_package(MPI REQUIRED COMPONENTS C)
beamheat_library(parallel PUBLIC beamheat_platform)
target_compile_definitions(beamheat_parallel PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
beamheat_on_demand(beamheat_parallel MpiLibrary.cpp MPI_LIBRARY MPI::MPI_C)
