# Never GUISupportQt: distributions build it for Qt 5.
set(modules CommonCore CommonDataModel FiltersCore IOXML RenderingCore RenderingOpenGL2)
find_package(VTK 9.1 REQUIRED QUIET COMPONENTS ${modules})
list(TRANSFORM modules PREPEND VTK::)
beamheat_library(scene QT PUBLIC beamheat_display PRIVATE ${modules})
# GLEW's header cannot stand beside Qt's for OpenGL.
set_source_files_properties(RenderWindow.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
vtk_module_autoinit(TARGETS beamheat_scene MODULES VTK::RenderingOpenGL2 VTK::RenderingCore)
