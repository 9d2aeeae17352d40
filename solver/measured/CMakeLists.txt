find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Yaml REQUIRED IMPORTED_TARGET GLOBAL yaml-cpp)
beamheat_library(measured PUBLIC beamheat_text PRIVATE beamheat_platform fmt::fmt PkgConfig::Yaml)

set(names PNG TIFF JPEG EXIF)
set(modules libpng libtiff-4>=4.5 libjpeg libexif)
foreach(name module IN ZIP_LISTS names modules)
    pkg_check_modules(Image${name} REQUIRED IMPORTED_TARGET GLOBAL ${module})
    beamheat_on_demand(beamheat_measured PictureLibraries.cpp ${name}_LIBRARY PkgConfig::Image${name})
endforeach()
pkg_check_modules(ImageSTB IMPORTED_TARGET GLOBAL stb)
if(ImageSTB_FOUND) # conda-forge has none. BMP files are then refused.
    target_compile_definitions(beamheat_measured PRIVATE HAS_STB)
    beamheat_on_demand(beamheat_measured PictureLibraries.cpp STB_LIBRARY PkgConfig::ImageSTB)
endif()
find_library(NETPBM_LIBRARY NAMES netpbm libnetpbm.so.11 REQUIRED) # conda-forge's has no plain name.
beamheat_on_demand(beamheat_measured PictureLibraries.cpp NETPBM_LIBRARY ${NETPBM_LIBRARY})

target_compile_options(beamheat_measured PRIVATE -fopenmp-simd)
# The image libraries' headers define macros with common names.
set_source_files_properties(PictureFormats.cpp PictureJpeg.cpp PictureTiff.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
