find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
# The application plans studies, and must not link the solver that runs them.
beamheat_library(sweep FOLDER plan PUBLIC beamheat_store PRIVATE fmt::fmt)
beamheat_library(studies FOLDER run PUBLIC beamheat_sweep beamheat_run_driver
                 PRIVATE nlohmann_json::nlohmann_json)
