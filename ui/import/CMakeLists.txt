beamheat_library(import QT PUBLIC beamheat_widgets beamheat_plots)
