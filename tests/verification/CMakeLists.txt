beamheat_tests(verification LIBRARIES beamheat_model beamheat_store beamheat_heat)
# The references are complex arithmetic that never meets an infinity.
target_compile_options(test-verification PRIVATE -O2 -fcx-limited-range)

add_custom_target(verification-table
    ${CMAKE_COMMAND} -E env BEAMHEAT_TABLE=${PROJECT_SOURCE_DIR}/docs/verification.md
    $<TARGET_FILE:test-verification> ExampleTest
    DEPENDS test-verification beamheat-solver USES_TERMINAL)
