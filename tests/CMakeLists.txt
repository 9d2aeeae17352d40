add_subdirectory(support)

# beamheat_tests(NAME [GUI] [LIBRARIES libraries...])
# Makes test-NAME of every source in the calling folder, and one CTest test, NAME.Foo, of each
# FooTest.cpp. `test-NAME FooTest [function]` runs it by hand. GUI tests run under Xvfb, and
# a suite under the command in the variable FooTestWrapper, if there is one.
function(beamheat_tests name)
    cmake_parse_arguments(ARG "GUI" "" "LIBRARIES" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
    file(GLOB suites RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *Test.cpp)
    list(TRANSFORM suites REPLACE "\\.cpp$" "")
    if(ARG_GUI)
        # Xvfb would reset whenever its last client leaves, and refuse one that comes just then.
        set(display xvfb-run -a -s "-screen 0 1920x1200x24 -noreset")
    endif()
    foreach(suite ${suites})
        string(APPEND declarations "int run${suite}(int argc, char **argv);\n")
        string(APPEND entries "{\"${suite}\", run${suite}}, ")
        string(REGEX REPLACE "Test$" "" short ${suite})
        add_test(NAME ${name}.${short} COMMAND ${${suite}Wrapper} ${display} $<TARGET_FILE:test-${name}> ${suite})
        set_tests_properties(${name}.${short} PROPERTIES LABELS ${name} TIMEOUT 1200)
        # A rank that waits for a message yields its core, and a test that computes beside it keeps
        # that for a whole time slice. A job of two seconds then takes over a minute.
        file(STRINGS ${suite}.cpp startsRanks REGEX "OnRanks\\(|\"mpirun\"")
        if(startsRanks)
            set_tests_properties(${name}.${short} PROPERTIES RUN_SERIAL ON)
        endif()
    endforeach()
    configure_file(${PROJECT_SOURCE_DIR}/tests/support/main.cpp.in main.cpp @ONLY)
    add_executable(test-${name} ${sources} ${CMAKE_CURRENT_BINARY_DIR}/main.cpp)
    beamheat_configure(test-${name})
    target_compile_options(test-${name} PRIVATE -O0) # Halves the build; add -O2 to tests that compute.
    target_link_libraries(test-${name} PRIVATE beamheat_support ${ARG_LIBRARIES})
    set_target_properties(test-${name} PROPERTIES AUTOMOC ON
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endfunction()

# beamheat_comma_tests(NAME suites...)
# Runs suites of the GUI test program test-NAME again in a locale with a decimal comma, which is
# compiled into the build folder so that none need be installed.
function(beamheat_comma_tests name)
    foreach(suite ${ARGN})
        add_test(NAME ${name}.${suite}WithComma
                 COMMAND xvfb-run -a -s "-screen 0 1920x1200x24" $<TARGET_FILE:test-${name}> ${suite}Test)
        set_tests_properties(${name}.${suite}WithComma PROPERTIES
            LABELS ${name} TIMEOUT 1200 FIXTURES_REQUIRED comma
            ENVIRONMENT "LOCPATH=${locales};LC_ALL=de_DE.UTF-8;BEAMHEAT_DECIMAL_POINT=,")
    endforeach()
endfunction()

# beamheat_wayland_test(NAME suite functions...)
# Runs part of the GUI test program test-NAME again under Wayland, where neither Qt nor VTK may
# complain.
function(beamheat_wayland_test name)
    add_test(NAME ${name}.Wayland
             COMMAND ${PROJECT_SOURCE_DIR}/tests/support/in-wayland $<TARGET_FILE:test-${name}> ${ARGN})
    set_tests_properties(${name}.Wayland PROPERTIES LABELS ${name} TIMEOUT 1200
                         FAIL_REGULAR_EXPRESSION "QWARN;QCRITICAL;ERR\\|;WARN\\|")
endfunction()

set(folders layout model store parallel compute fft heat cli mpi optics stress fit measured verification
    python)
if(NOT BEAMHEAT_SOLVER_ONLY)
    set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
    file(MAKE_DIRECTORY ${locales})
    add_test(NAME locale.Compile COMMAND localedef -i de_DE -f UTF-8 ${locales}/de_DE.UTF-8)
    set_tests_properties(locale.Compile PROPERTIES FIXTURES_SETUP comma)
    list(APPEND folders driver scene plots export window decisions remote screenshots benchmarks fuzz)
endif()
foreach(folder ${folders})
    add_subdirectory(${folder})
endforeach()
