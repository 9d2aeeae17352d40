beamheat_library(jobs QT PUBLIC beamheat_store Qt6::Core)
