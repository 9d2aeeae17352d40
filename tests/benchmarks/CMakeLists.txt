add_executable(bench-edit-to-picture EditToPicture.cpp)
beamheat_configure(bench-edit-to-picture)
target_compile_options(bench-edit-to-picture PRIVATE -O0) # It only drives the window.
target_link_libraries(bench-edit-to-picture PRIVATE beamheat_driver)
set_target_properties(bench-edit-to-picture PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

add_executable(bench-kernels Kernels.cpp)
beamheat_configure(bench-kernels)
target_compile_definitions(bench-kernels PRIVATE BEAMHEAT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(bench-kernels PRIVATE beamheat_run_driver beamheat_fft)
set_target_properties(bench-kernels PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
