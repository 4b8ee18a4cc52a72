# The CUDA toolkit, without root. It needs an older g++ than environment.yml's, so it stands apart:
#   conda env create -f environment-cuda.yml
#   export CUDACXX=$(conda run -n cuassay-cuda which nvcc)
name: cuassay-cuda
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
  - gxx >=12
