beamheat_tests(layout)

# Linked and written as a user of version 0.1 would have it.
add_executable(released-program released/Program.cpp)
beamheat_configure(released-program)
target_link_libraries(released-program PRIVATE beamheat_model beamheat_store beamheat_heat)
set_target_properties(released-program PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_test(NAME layout.ReleasedProgram
         COMMAND released-program ${PROJECT_SOURCE_DIR}/resources/examples/silica-disc.toml
                 ${PROJECT_SOURCE_DIR}/tests/cli/format-1)
set_tests_properties(layout.ReleasedProgram PROPERTIES LABELS layout)
