# `cmake --install` and the three Debian packages. Each component is a package.
include(GNUInstallDirs)
set(here ${CMAKE_CURRENT_LIST_DIR})

function(beamheat_install_manual name component)
    set(page ${PROJECT_BINARY_DIR}/man/${name}.1)
    configure_file(${here}/man/${name}.1 ${page} @ONLY)
    file(ARCHIVE_CREATE OUTPUT ${page}.gz PATHS ${page} FORMAT raw COMPRESSION GZip)
    install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
endfunction()

function(beamheat_install_link link target)
    cmake_path(GET link PARENT_PATH folder)
    cmake_path(GET link FILENAME name)
    file(RELATIVE_PATH relative /${folder} /${target})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
    file(CREATE_LINK ${relative} ${PROJECT_BINARY_DIR}/links/${name} SYMBOLIC)
    install(FILES ${PROJECT_BINARY_DIR}/links/${name} DESTINATION ${folder} COMPONENT app)
endfunction()

install(TARGETS beamheat-solver COMPONENT solver)
beamheat_install_manual(beamheat-solver solver)
install(DIRECTORY resources/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/beamheat COMPONENT solver)
# The source that is sent to other machines has no manual.
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/beamheat-solver
        COMPONENT solver OPTIONAL)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/beamheat-solver
        COMPONENT solver OPTIONAL FILES_MATCHING PATTERN *.md PATTERN *.png)

install(DIRECTORY app/python/beamheat DESTINATION lib/python3/dist-packages
        COMPONENT python OPTIONAL FILES_MATCHING PATTERN *.py PATTERN py.typed
        PATTERN __pycache__ EXCLUDE)

if(TARGET beamheat)
    # The application finds its helpers beside itself, as it does in the build folder.
    set(private lib/beamheat)
    install(TARGETS beamheat beamheat-askpass DESTINATION ${private} COMPONENT app)
    install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/beamheat-source.tar.gz DESTINATION ${private}
            COMPONENT app)
    install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/beamheat-solver.tar.gz DESTINATION ${private}
            COMPONENT app OPTIONAL)
    beamheat_install_link(${CMAKE_INSTALL_BINDIR}/beamheat ${private}/beamheat)
    beamheat_install_link(${private}/beamheat-solver ${CMAKE_INSTALL_BINDIR}/beamheat-solver)
    beamheat_install_manual(beamheat app)
    install(FILES ${here}/desktop/beamheat.desktop
            DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT app)
    install(FILES ${here}/desktop/beamheat.svg
            DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT app)
    install(FILES ${here}/desktop/org.beamheat.beamheat.metainfo.xml
            DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo COMPONENT app)
endif()

# For relocatable/make: what ldd cannot see.
get_property(libraries GLOBAL PROPERTY BEAMHEAT_ON_DEMAND)
list(JOIN libraries "\n" libraries)
file(WRITE ${PROJECT_BINARY_DIR}/on-demand.txt "${libraries}\n")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Beamheat maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "laser heating of cylindrical samples")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # The lists below add what is not linked.

set(CPACK_DEBIAN_SOLVER_PACKAGE_NAME beamheat-solver)
set(CPACK_DEBIAN_SOLVER_DESCRIPTION "The command-line solver, its examples and the manual. It runs on the CPU
or an OpenCL device, alone or under mpirun.")
set(CPACK_DEBIAN_SOLVER_PACKAGE_DEPENDS "libudunits2-data, libopenblas0, libpng16-16, libtiff6, \
libjpeg62-turbo, libexif12, libnetpbm11, libstb0")
set(CPACK_DEBIAN_SOLVER_PACKAGE_RECOMMENDS "openmpi-bin, ocl-icd-libopencl1 | libopencl1")
set(CPACK_DEBIAN_SOLVER_PACKAGE_SUGGESTS "pocl-opencl-icd | opencl-icd")

set(CPACK_DEBIAN_APP_PACKAGE_NAME beamheat)
set(CPACK_DEBIAN_APP_DESCRIPTION "The desktop application: edit a laser and a sample, and see the
temperature with its error estimate.")
set(CPACK_DEBIAN_APP_PACKAGE_DEPENDS "beamheat-solver (= ${PROJECT_VERSION}), qt6-qpa-plugins, \
qt6-wayland, libgl1-mesa-dri, fonts-dejavu-core, openmpi-bin, openssh-client")

set(CPACK_DEBIAN_PYTHON_PACKAGE_NAME python3-beamheat)
set(CPACK_DEBIAN_PYTHON_DESCRIPTION "The Python package: run, sweep and fit from a script, and read the
results as NumPy arrays.")
set(CPACK_DEBIAN_PYTHON_PACKAGE_SECTION python)
set(CPACK_DEBIAN_PYTHON_PACKAGE_ARCHITECTURE all)
set(CPACK_DEBIAN_PYTHON_PACKAGE_SHLIBDEPS OFF)
set(CPACK_DEBIAN_PYTHON_PACKAGE_DEPENDS "beamheat-solver (= ${PROJECT_VERSION}), python3 (>= 3.11), \
python3-numpy, python3-h5py, python3-tqdm")
set(CPACK_DEBIAN_PYTHON_PACKAGE_CONTROL_EXTRA ${here}/python/postinst ${here}/python/prerm)
set(CPACK_DEBIAN_PYTHON_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
