find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
# Not FindHDF5: VTK calls that too, for the MPI build, and both would share its cache entries.
# Debian versions the symbols of the two builds apart, so one program may load both.
pkg_search_module(SERIAL_HDF5 REQUIRED IMPORTED_TARGET GLOBAL hdf5-serial>=1.10.7 hdf5>=1.10.7)
beamheat_library(store PUBLIC beamheat_light beamheat_platform
                 PRIVATE PkgConfig::SERIAL_HDF5  fmt::fmt nlohmann_json::nlohmann_json)
