find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
beamheat_library(cli PUBLIC beamheat_studies
                 PRIVATE beamheat_fft CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
get_target_property(sources beamheat_cli SOURCES)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
set_target_properties(beamheat_cli PROPERTIES SOURCES "${sources}")
# CLI11 takes long to optimise, and runs once. Not -O0: the linker would take this file's copy of
# std::string's members for the whole program.
set_source_files_properties(Arguments.cpp PROPERTIES COMPILE_OPTIONS -O1)

add_executable(beamheat-solver main.cpp)
beamheat_configure(beamheat-solver)
set_target_properties(beamheat-solver PROPERTIES STATIC_HDF5 ON)
# GCC's OpenMP reads its settings as it is loaded. Only linked in does it come after main.cpp's.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libgomp.a OUTPUT_VARIABLE gomp
                OUTPUT_STRIP_TRAILING_WHITESPACE)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND IS_ABSOLUTE "${gomp}")
    target_link_libraries(beamheat-solver PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,${gomp}>" ${CMAKE_DL_LIBS})
    # An OpenBLAS that is built on OpenMP must use this copy, to see that it is in one of our threads.
    target_link_options(beamheat-solver PRIVATE
                        LINKER:--export-dynamic-symbol=omp_*,--export-dynamic-symbol=GOMP_*)
endif()
target_link_libraries(beamheat-solver PRIVATE beamheat_cli)
# A relocatable solver from before this build must not be sent to a host.
add_custom_command(TARGET beamheat-solver POST_BUILD
                   COMMAND ${CMAKE_COMMAND} -E rm -f $<TARGET_FILE:beamheat-solver>.tar.gz)
