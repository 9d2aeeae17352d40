beamheat_library(document QT PUBLIC beamheat_remote Qt6::Gui) # Gui holds QUndoStack.
