find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(OpenCL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(Fftw REQUIRED IMPORTED_TARGET fftw3)
pkg_check_modules(OpenBlas REQUIRED IMPORTED_TARGET openblas)
pkg_check_modules(Lapacke QUIET lapacke) # For lapack.h, where OpenBLAS does not bring it.

# The headers that Lapack.h needs.
add_library(beamheat_lapack INTERFACE)
target_include_directories(beamheat_lapack SYSTEM INTERFACE ${OpenBlas_INCLUDE_DIRS} ${Lapacke_INCLUDE_DIRS})

beamheat_library(compute PUBLIC beamheat_platform
    PRIVATE OpenMP::OpenMP_CXX PkgConfig::Fftw beamheat_lapack fmt::fmt)
target_include_directories(beamheat_compute SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
beamheat_on_demand(beamheat_compute opencl/OpenClLibrary.cpp OPENCL_LIBRARY ${OpenCL_LIBRARY})
beamheat_on_demand(beamheat_compute BlasLibrary.cpp BLAS_LIBRARY PkgConfig::OpenBlas)
target_compile_options(beamheat_compute PRIVATE -fno-math-errno -fno-trapping-math)
target_compile_definitions(beamheat_compute PRIVATE CL_HPP_ENABLE_EXCEPTIONS
    CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120)

# In the order of the OpenCL program.
set(kernels opencl/Dialect.cl kernels/Layout.h kernels/Records.cl opencl/Folding.cl
    kernels/Vectors.cl kernels/Gradients.cl kernels/Cells.cl
    kernels/Curves.cl kernels/Contact.cl kernels/Melting.cl kernels/Medium.cl kernels/FaceBalance.cl
    kernels/FaceLanes.cl kernels/Faces.cl kernels/Stencil.cl kernels/Tridiagonal.cl
    kernels/Turning.cl opencl/RingScan.cl opencl/Products.cl opencl/Hartley.cl)
list(TRANSFORM kernels PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
beamheat_embed(beamheat_compute kernels ${kernels})
