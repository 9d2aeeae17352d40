find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

beamheat_library(elastic PUBLIC beamheat_store beamheat_heat
                 PRIVATE beamheat_lapack fmt::fmt nlohmann_json::nlohmann_json)
target_compile_options(beamheat_elastic PRIVATE -O3 -fno-math-errno)
