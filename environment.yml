# Builds the solver and runs the Python package without root: see docs/install.md.
name: beamheat
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - pkg-config
  - fftw
  - openblas
  - cminpack
  - tomlplusplus
  - yaml-cpp
  - nlohmann_json
  - hdf5
  - cli11
  - fmt
  - udunits2
  - zlib
  - libpng
  - libtiff >=4.5
  - libjpeg-turbo
  - libexif
  - netpbm
  - clhpp
  - ocl-icd
  - openmpi >=5
  - python >=3.11
  - numpy
  - h5py
  - tqdm
  - pip
  - setuptools
  - pytest
