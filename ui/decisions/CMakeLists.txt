beamheat_library(decisions QT PUBLIC beamheat_editor beamheat_optics beamheat_sweep
                 PRIVATE Qt6::Concurrent)
