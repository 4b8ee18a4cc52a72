# The compiler, CMake and libraries that scripts/run and scripts/test need, without root:
#   conda env create -f environment.yml && conda activate cuassay
# environment-cuda.yml has the CUDA toolkit.
name: cuassay
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx >=16
  - cmake >=4.4
  - make
  - ninja
  - cli11 >=2.7
  - fmt >=12
  - libboost-headers >=1.91
  - nlohmann_json >=3.12
  - spdlog >=1.17
  - yaml-cpp >=0.8
  - gnuplot
  # For the tests.
  - binutils
  - doctest
  - git
  - jsonschema
  - pandas
  - pytest
  - pyyaml
