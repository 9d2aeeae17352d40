find_package(Qt6 6.4 REQUIRED COMPONENTS Network) # For a local socket alone.
beamheat_library(remote QT PUBLIC beamheat_jobs PRIVATE Qt6::Network)
file(GLOB scripts CONFIGURE_DEPENDS host/*.sh)
beamheat_embed(beamheat_remote host-scripts ${scripts})

# What "Install the solver there" sends. It lies beside the programs, so it relinks nothing.
file(GLOB_RECURSE sent RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/cmake/* ${PROJECT_SOURCE_DIR}/solver/*
     ${PROJECT_SOURCE_DIR}/packaging/* ${PROJECT_SOURCE_DIR}/resources/materials/*
     ${PROJECT_SOURCE_DIR}/resources/examples/*)
list(APPEND sent CMakeLists.txt)
list(TRANSFORM sent PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE sentPaths)
set(archive ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/beamheat-source.tar.gz)
add_custom_command(OUTPUT ${archive} DEPENDS ${sentPaths} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                   COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
                   COMMAND ${CMAKE_COMMAND} -E tar czf ${archive} ${sent} VERBATIM)
add_custom_target(beamheat-source DEPENDS ${archive})
add_dependencies(beamheat_remote beamheat-source beamheat-askpass)
