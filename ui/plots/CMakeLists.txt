find_package(QCustomPlotQt6 REQUIRED)
beamheat_library(plots QT PUBLIC beamheat_display
                 PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport Qt6::OpenGL)
