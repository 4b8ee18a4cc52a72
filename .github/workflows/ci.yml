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
          apt-get install -y --no-install-recommends ca-certificates curl git
          curl -fsSL -o /tmp/keyring.deb "$NVIDIA/cuda-keyring_1.1-1_all.deb"
          dpkg -i /tmp/keyring.deb
          apt-get update
          apt-get install -y --no-install-recommends "cuda-minimal-build-$CUDA" \
            "cuda-nvtx-$CUDA" "libcurand-dev-$CUDA"
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - run: .ci/run
