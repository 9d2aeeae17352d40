find_package(fmt REQUIRED)
# The name beamheat_model is taken: see cmake/Released.cmake.
beamheat_library(values PUBLIC beamheat_measured PRIVATE fmt::fmt)
