beamheat_tests(scene GUI LIBRARIES beamheat_scene)
beamheat_wayland_test(scene TrueColoursTest "thePeakHasTheColourOfTheBarsTop:a broad beam")
