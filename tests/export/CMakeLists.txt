find_package(VTK 9.1 REQUIRED QUIET COMPONENTS IOXML)
beamheat_tests(export GUI LIBRARIES beamheat_scene beamheat_plots VTK::IOXML)
add_dependencies(test-export beamheat)
beamheat_comma_tests(export ExportActions ExportCommand)
