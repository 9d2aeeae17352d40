find_package(fmt REQUIRED)

beamheat_library(heat PUBLIC beamheat_light beamheat_compute beamheat_parallel
                 PRIVATE beamheat_lapack fmt::fmt)
target_compile_options(beamheat_heat PRIVATE -fopenmp-simd -fno-math-errno)
