find_package(fmt REQUIRED)
beamheat_library(schema PUBLIC beamheat_values PRIVATE fmt::fmt)

file(GLOB materials CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/materials/*.toml)
beamheat_embed(beamheat_schema materials ${materials})
