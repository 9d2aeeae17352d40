find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(Lapack REQUIRED IMPORTED_TARGET openblas lapacke)

beamheat_library(heat PUBLIC beamheat_light beamheat_compute beamheat_parallel
                 PRIVATE PkgConfig::Lapack fmt::fmt)
target_compile_options(beamheat_heat PRIVATE -fopenmp-simd -fno-math-errno)
