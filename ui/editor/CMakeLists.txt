beamheat_library(editor QT PUBLIC beamheat_import)
