find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(TOML REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)
find_library(UDUNITS_LIBRARY udunits2 REQUIRED)
pkg_check_modules(Images REQUIRED IMPORTED_TARGET GLOBAL libpng libtiff-4>=4.5 libjpeg libexif stb)
find_library(NETPBM_LIBRARY netpbm REQUIRED)
beamheat_library(model PRIVATE fmt::fmt PkgConfig::TOML PkgConfig::Images ${NETPBM_LIBRARY}
                 ${UDUNITS_LIBRARY})
target_compile_options(beamheat_model PRIVATE -fopenmp-simd)
# The image libraries' headers define macros with common names.
set_source_files_properties(PictureFormats.cpp PictureJpeg.cpp PictureTiff.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB materials CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/materials/*.toml)
beamheat_embed(beamheat_model materials ${materials})
