name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        cuda: [12-4, 13-0]
    container:
      image: debian:12
      # The Slurm tests make a network namespace of their own.
      options: --init --cap-add SYS_ADMIN --cap-add NET_ADMIN
    steps:
      - name: Install git and the CUDA compiler
        env:
          CUDA: ${{ matrix.cuda }}
          NVIDIA: https://developer.download.nvidia.com/compute/cuda/repos/debian12/x86_64
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates curl g++ git
          curl -fsSL -o /tmp/keyring.deb "$NVIDIA/cuda-keyring_1.1-1_all.deb"
          dpkg -i /tmp/keyring.deb
          apt-get update
          apt-get install -y --no-install-recommends "cuda-minimal-build-$CUDA" \
            "cuda-nvtx-$CUDA" "libcurand-dev-$CUDA"
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-root-path: /opt/conda
          environment-name: tools
          create-args: gxx_impl_linux-64=16 cmake=4.4
      - name: Put GCC 16 and CMake 4.4 first, over Debian's libraries
        run: |
          tools=/opt/conda/envs/tools
          for name in cc c++ gcc g++; do
            printf '#!/bin/sh\nexec %s --sysroot=/ "$@"\n' \
              "$tools/bin/x86_64-conda-linux-gnu-$name" >"/usr/local/bin/$name"
            chmod +x "/usr/local/bin/$name"
          done
          ln -s "$tools/bin/cmake" "$tools/bin/cpack" "$tools/bin/ctest" /usr/local/bin
          for name in libasan.so.8 libubsan.so.1 libgcc_s.so.1 libstdc++.so.6; do
            ln -s "$tools/lib/$name" /usr/local/lib
          done
          ldconfig
      - uses: actions/checkout@v7
      - run: .ci/run
