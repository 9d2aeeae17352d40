find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(OpenCL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(Fftw REQUIRED IMPORTED_TARGET fftw3)
pkg_check_modules(OpenBlas REQUIRED IMPORTED_TARGET openblas)

beamheat_library(compute PUBLIC beamheat_platform
    PRIVATE OpenMP::OpenMP_CXX OpenCL::OpenCL PkgConfig::Fftw PkgConfig::OpenBlas fmt::fmt)
target_compile_options(beamheat_compute PRIVATE -fno-math-errno -fno-trapping-math)
target_compile_definitions(beamheat_compute PRIVATE CL_HPP_ENABLE_EXCEPTIONS
    CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120)

# In the order of the OpenCL program.
set(kernels opencl/Dialect.cl kernels/Layout.h kernels/Records.cl opencl/Folding.cl
    kernels/Vectors.cl kernels/Gradients.cl kernels/Cells.cl
    kernels/Curves.cl kernels/Melting.cl kernels/Medium.cl kernels/FaceBalance.cl
    kernels/FaceLanes.cl kernels/Faces.cl kernels/Stencil.cl kernels/Tridiagonal.cl
    kernels/Turning.cl opencl/RingScan.cl opencl/Products.cl opencl/Hartley.cl)
list(TRANSFORM kernels PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
beamheat_embed(beamheat_compute kernels ${kernels})
