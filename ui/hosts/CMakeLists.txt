beamheat_library(hosts QT PUBLIC beamheat_widgets)
