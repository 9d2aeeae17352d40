find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
beamheat_library(run_driver PUBLIC beamheat_store beamheat_elastic beamheat_optics
                 PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

set(examples offset-window film-on-silicon nafems-pipe hot-silicon melting-front spinning-wafer)
list(TRANSFORM examples REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/resources/examples/\\1.toml")
beamheat_embed(beamheat_run_driver selftest-examples ${examples})
