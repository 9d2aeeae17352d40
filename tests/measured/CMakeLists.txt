beamheat_tests(measured LIBRARIES beamheat_model PkgConfig::ImagePNG PkgConfig::ImageTIFF)
add_dependencies(test-measured beamheat-solver)
