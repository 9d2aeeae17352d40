beamheat_library(results QT PUBLIC beamheat_widgets beamheat_plots PRIVATE Qt6::Concurrent)
