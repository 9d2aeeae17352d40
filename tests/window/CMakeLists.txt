beamheat_tests(window GUI LIBRARIES beamheat_driver)
add_dependencies(test-window beamheat)

# The same tests on other kinds of display.
function(beamheat_window_variant name environment)
    add_test(NAME window.${name}
             COMMAND xvfb-run -a -s "-screen 0 2732x1536x24 -noreset"
                     $<TARGET_FILE:test-window> ${ARGN})
    set_tests_properties(window.${name} PROPERTIES LABELS window TIMEOUT 1200
                         ENVIRONMENT ${environment})
endfunction()
beamheat_window_variant(WithoutOpenGl QT_XCB_GL_INTEGRATION=none HabitsTest itSaysWhetherItCanDraw)
beamheat_window_variant(HighDpi QT_SCALE_FACTOR=2 LiveTest aClickAddsAProbe)
beamheat_comma_tests(window Application MainJob)
beamheat_wayland_test(window ApplicationTest theProgramStartsAndSolves)
