# All that scripts/run and scripts/test need, without root:
#   conda env create -f environment.yml && conda activate cuassay
name: cuassay
channels:
  - conda-forge
  - nodefaults
dependencies:
  # No later than the CUDA version that nvidia-smi shows for your driver.
  - cuda-version >=12.4,<14
  - cuda-nvcc
  - cuda-cudart-static
  - cuda-nvtx-dev
  - libcublas
  - gxx >=12,<14
  - cmake >=3.22
  - make
  - ninja
  - cli11 >=2.1
  - fmt >=9
  - libboost-headers >=1.74
  - nlohmann_json >=3.10
  - spdlog >=1.12
  - yaml-cpp >=0.7
  - gnuplot
  # For the tests.
  - binutils
  - doctest
  - git
  - jsonschema
  - pandas
  - pytest
  - pyyaml
