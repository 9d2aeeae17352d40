find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)
beamheat_library(platform PRIVATE ZLIB::ZLIB fmt::fmt ${CMAKE_DL_LIBS})
