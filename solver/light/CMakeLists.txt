beamheat_library(light PUBLIC beamheat_schema)
target_compile_options(beamheat_light PRIVATE -fopenmp-simd -fno-math-errno)
