beamheat_library(display QT PUBLIC beamheat_store Qt6::Widgets)
