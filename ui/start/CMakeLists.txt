beamheat_library(start QT PUBLIC beamheat_widgets)
file(GLOB gallery CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/resources/examples/*.toml ${PROJECT_SOURCE_DIR}/resources/gallery/*.png)
qt_add_resources(beamheat_start gallery PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${gallery})
